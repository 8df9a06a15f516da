package classify

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/handplay/handplay/vision/observation"
	"github.com/handplay/handplay/vision/tuning"
)

const frameTime = time.Second / 30

// A span is a number of frames of one face.
type span struct {
	frames int
	face   observation.Face
}

// The log odds of cover for an eye in plain view, and for one under a hand.
const seen, covered = -12, 6

func eyes(frames int, right, left observation.Eye) span {
	return span{frames, observation.Face{Eyes: [2]observation.Eye{right, left}}}
}

func bare(aspect float32) observation.Eye {
	return observation.Eye{Aspect: aspect, Light: 0.7, Cover: seen}
}

func both(frames int, aspect float32) span { return eyes(frames, bare(aspect), bare(aspect)) }

// statesOf returns what a stream makes of the spans, without repeats.
func statesOf(spans ...span) (states []string) {
	lids := eyelids{tuning: &tuning.Default().Eyes}
	var now time.Duration
	for _, s := range spans {
		for range s.frames {
			label, _, _ := lids.classify(now, &s.face)
			states, now = append(states, map[string]string{"open": "open", "blink": "shut", "none": "hidden"}[label]), now+frameTime
		}
	}
	return slices.Compact(states)
}

func TestLids(t *testing.T) {
	open, blink := []string{"open"}, []string{"open", "shut", "open"}
	wink := eyes(10, bare(0.04), bare(0.2))
	palm, shadowed := observation.Eye{Aspect: 0.25, Light: 1, Cover: covered}, observation.Eye{Aspect: 0.12, Light: 0.2, Cover: seen}
	for name, c := range map[string]struct {
		spans []span
		want  []string
	}{
		"one shut frame is a blink":         {[]span{both(60, 0.3), both(1, 0.07), both(5, 0.3)}, blink},
		"a flutter is one blink":            {[]span{both(60, 0.3), both(2, 0.08), both(2, 0.15), both(2, 0.08), both(5, 0.3)}, blink},
		"a wink is no blink":                {[]span{both(60, 0.3), wink}, open},
		"a smile is no blink":               {[]span{both(60, 0.3), both(60, 0.17)}, open},
		"narrow eyes are open":              {[]span{both(200, 0.15)}, open},
		"narrow eyes still blink":           {[]span{both(60, 0.15), both(3, 0.06), both(5, 0.15)}, blink},
		"eyes shut from the start are shut": {[]span{both(600, 0.08)}, []string{"shut"}},
		"eyes that stay shut stay shut":     {[]span{both(60, 0.33), both(1, 0.07), both(600, 0.12)}, []string{"open", "shut"}},
		"shutting them slowly is no way out": {
			[]span{both(90, 0.3), both(90, 0.22), both(90, 0.16), both(90, 0.12), both(90, 0.07)}, []string{"open", "shut"},
		},
		"a squint behind new glasses is no blink": {[]span{both(60, 0.36), both(90, 0.22), both(10, 0.13)}, open},

		"looking down is no blink":           {[]span{both(60, 0.3), both(2, 0.2), both(45, 0.11), both(5, 0.3)}, open},
		"nor is a glance down":               {[]span{both(60, 0.3), both(12, 0.11), both(5, 0.3)}, open},
		"nor are lids that waver while down": {[]span{both(60, 0.3), both(15, 0.15), both(2, 0.12), both(2, 0.15), both(5, 0.3)}, open},
		"eyes that look down can blink":      {[]span{both(60, 0.3), both(20, 0.12), both(3, 0.05), both(5, 0.3)}, blink},
		"lids that stay down hide the eyes":  {[]span{both(60, 0.3), both(90, 0.12), both(5, 0.3)}, []string{"open", "hidden", "open"}},
		"a blink caught half shut counts":    {[]span{both(60, 0.3), both(2, 0.12), both(1, 0.18), both(5, 0.3)}, blink},
		"lids in deep shadow shut less far":  {[]span{both(60, 0.3), eyes(30, shadowed, shadowed), both(5, 0.3)}, blink},

		"a hand over the eyes hides them":   {[]span{both(60, 0.3), eyes(900, palm, palm), both(5, 0.3)}, []string{"open", "hidden", "open"}},
		"so does one that was always there": {[]span{eyes(900, palm, palm)}, []string{"hidden"}},
		"one eye is enough to stare with":   {[]span{both(60, 0.3), eyes(60, palm, bare(0.3))}, open},
		"and to blink with":                 {[]span{both(60, 0.3), eyes(3, palm, bare(0.05)), both(5, 0.3)}, blink},
	} {
		if got := statesOf(c.spans...); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestNoHistoryHidesPlainlyShutOrOpenEyes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var spans []span
		for _, ratio := range rapid.SliceOfN(rapid.Float32Range(0, 0.6), 0, 8).Draw(t, "history") {
			spans = append(spans, both(rapid.IntRange(1, 40).Draw(t, "frames"), ratio))
		}
		got := statesOf(append(spans, both(1, 0.25), both(1, 0.06), both(1, 0.25))...)
		if want := []string{"open", "shut", "open"}; !slices.Equal(got[max(len(got)-3, 0):], want) {
			t.Fatalf("got %v, want it to end %v", got, want)
		}
	})
}

func TestLidsThatShutAndOpenAtAnySpeedBlinkOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		usual := rapid.Float32Range(0.16, 0.6).Draw(t, "usual")
		way := rapid.SliceOfN(rapid.Float32Range(0.05, usual), 0, 6)
		down, up := way.Draw(t, "down"), way.Draw(t, "up")
		slices.Sort(down)
		slices.Reverse(down)
		slices.Sort(up)
		spans := []span{both(60, usual)}
		for _, aspect := range slices.Concat(down, []float32{0.05}, up, []float32{usual, usual}) {
			spans = append(spans, both(1, aspect))
		}
		if got := statesOf(spans...); !slices.Equal(got, []string{"open", "shut", "open"}) {
			t.Fatalf("got %v", got)
		}
	})
}

func TestTheNearEyeDecidesForATurnedFace(t *testing.T) {
	for yaw, shut := range map[float32]bool{0: false, 35: true, -35: false} {
		lids := eyelids{tuning: &tuning.Still().Eyes}
		if label, _, _ := lids.classify(0, &observation.Face{Eyes: [2]observation.Eye{bare(0.06), bare(0.3)}, Yaw: yaw}); (label == "blink") != shut {
			t.Errorf("right eye shut at a yaw of %v: got %s", yaw, label)
		}
	}
}
