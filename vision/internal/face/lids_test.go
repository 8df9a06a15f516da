package face

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

const frameTime = time.Second / 30

// A spell is a number of frames of one face.
type spell struct {
	frames int
	face   Face
}

// The log odds of cover for an eye in plain view, and for one under a hand.
const seen, blind = -12, 6

func eyes(frames int, right, left Eye) spell { return spell{frames, Face{Eyes: [2]Eye{right, left}}} }

func bare(aspect float32) Eye { return Eye{Aspect: aspect, Light: 0.7, Cover: seen} }

func both(frames int, aspect float32) spell { return eyes(frames, bare(aspect), bare(aspect)) }

// watch returns what a stream makes of the spells, without repeats.
func watch(spells ...spell) (states []string) {
	var lids Lids
	var now time.Duration
	for _, s := range spells {
		for range s.frames {
			state := "open"
			if v := lids.Judge(now, &s.face); v.Hidden {
				state = "hidden"
			} else if v.Shut {
				state = "shut"
			}
			states, now = append(states, state), now+frameTime
		}
	}
	return slices.Compact(states)
}

func TestLids(t *testing.T) {
	open, blink := []string{"open"}, []string{"open", "shut", "open"}
	wink := eyes(10, bare(0.04), bare(0.2))
	palm, shadowed := Eye{Aspect: 0.25, Light: 1, Cover: blind}, Eye{Aspect: 0.12, Light: 0.2, Cover: seen}
	for name, c := range map[string]struct {
		spells []spell
		want   []string
	}{
		"one shut frame is a blink":         {[]spell{both(60, 0.3), both(1, 0.07), both(5, 0.3)}, blink},
		"a flutter is one blink":            {[]spell{both(60, 0.3), both(2, 0.08), both(2, 0.15), both(2, 0.08), both(5, 0.3)}, blink},
		"a wink is no blink":                {[]spell{both(60, 0.3), wink}, open},
		"a smile is no blink":               {[]spell{both(60, 0.3), both(60, 0.17)}, open},
		"narrow eyes are open":              {[]spell{both(200, 0.15)}, open},
		"narrow eyes still blink":           {[]spell{both(60, 0.15), both(3, 0.06), both(5, 0.15)}, blink},
		"eyes shut from the start are shut": {[]spell{both(600, 0.08)}, []string{"shut"}},
		"eyes that stay shut stay shut":     {[]spell{both(60, 0.33), both(1, 0.07), both(600, 0.12)}, []string{"open", "shut"}},
		"shutting them slowly is no way out": {
			[]spell{both(90, 0.3), both(90, 0.22), both(90, 0.16), both(90, 0.12), both(90, 0.07)}, []string{"open", "shut"},
		},
		"a squint behind new glasses is no blink": {[]spell{both(60, 0.36), both(90, 0.22), both(10, 0.13)}, open},

		"looking down is no blink":           {[]spell{both(60, 0.3), both(2, 0.2), both(45, 0.11), both(5, 0.3)}, open},
		"nor is a glance down":               {[]spell{both(60, 0.3), both(12, 0.11), both(5, 0.3)}, open},
		"nor are lids that waver while down": {[]spell{both(60, 0.3), both(15, 0.15), both(2, 0.12), both(2, 0.15), both(5, 0.3)}, open},
		"eyes that look down can blink":      {[]spell{both(60, 0.3), both(20, 0.12), both(3, 0.05), both(5, 0.3)}, blink},
		"lids that stay down hide the eyes":  {[]spell{both(60, 0.3), both(90, 0.12), both(5, 0.3)}, []string{"open", "hidden", "open"}},
		"a blink caught half shut counts":    {[]spell{both(60, 0.3), both(2, 0.12), both(1, 0.18), both(5, 0.3)}, blink},
		"lids in deep shadow shut less far":  {[]spell{both(60, 0.3), eyes(30, shadowed, shadowed), both(5, 0.3)}, blink},

		"a hand over the eyes hides them":   {[]spell{both(60, 0.3), eyes(900, palm, palm), both(5, 0.3)}, []string{"open", "hidden", "open"}},
		"so does one that was always there": {[]spell{eyes(900, palm, palm)}, []string{"hidden"}},
		"one eye is enough to stare with":   {[]spell{both(60, 0.3), eyes(60, palm, bare(0.3))}, open},
		"and to blink with":                 {[]spell{both(60, 0.3), eyes(3, palm, bare(0.05)), both(5, 0.3)}, blink},
	} {
		if got := watch(c.spells...); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestNoHistoryHidesPlainlyShutOrOpenEyes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var spells []spell
		for _, ratio := range rapid.SliceOfN(rapid.Float32Range(0, 0.6), 0, 8).Draw(t, "history") {
			spells = append(spells, both(rapid.IntRange(1, 40).Draw(t, "frames"), ratio))
		}
		got := watch(append(spells, both(1, 0.25), both(1, 0.06), both(1, 0.25))...)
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
		spells := []spell{both(60, usual)}
		for _, aspect := range slices.Concat(down, []float32{0.05}, up, []float32{usual, usual}) {
			spells = append(spells, both(1, aspect))
		}
		if got := watch(spells...); !slices.Equal(got, []string{"open", "shut", "open"}) {
			t.Fatalf("got %v", got)
		}
	})
}

func TestTheNearEyeSpeaksForATurnedFace(t *testing.T) {
	for yaw, shut := range map[float32]bool{0: false, 35: true, -35: false} {
		if v := Judge(&Face{Eyes: [2]Eye{bare(0.06), bare(0.3)}, Yaw: yaw}); v.Shut != shut {
			t.Errorf("right eye shut at a yaw of %v: shut is %v", yaw, v.Shut)
		}
	}
}
