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

func both(frames int, ratio float32) spell {
	return spell{frames, Face{Eyes: [2]float32{ratio, ratio}, Darkness: 0.4}}
}

// watch returns what a stream makes of the spells, without repeats.
func watch(spells ...spell) (states []string) {
	var lids Lids
	var now time.Duration
	for _, s := range spells {
		for range s.frames {
			state := "open"
			if v := lids.Judge(now, &s.face); v.Covered {
				state = "covered"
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
	wink := spell{10, Face{Eyes: [2]float32{0.04, 0.2}, Darkness: 0.4}}
	palm := Face{Eyes: [2]float32{0.22, 0.22}, Darkness: 0.03}
	for name, c := range map[string]struct {
		spells []spell
		want   []string
	}{
		"one shut frame is a blink":         {[]spell{both(60, 0.3), both(1, 0.07), both(5, 0.3)}, blink},
		"a flutter is one blink":            {[]spell{both(60, 0.3), both(2, 0.1), both(2, 0.15), both(2, 0.1), both(5, 0.3)}, blink},
		"a wink is no blink":                {[]spell{both(60, 0.3), wink}, open},
		"a smile is no blink":               {[]spell{both(60, 0.3), both(60, 0.17)}, open},
		"narrow eyes are open":              {[]spell{both(200, 0.15)}, open},
		"narrow eyes still blink":           {[]spell{both(60, 0.15), both(3, 0.06), both(5, 0.15)}, blink},
		"eyes shut from the start are shut": {[]spell{both(600, 0.08)}, []string{"shut"}},
		"eyes that stay shut stay shut":     {[]spell{both(60, 0.33), both(600, 0.12)}, []string{"open", "shut"}},
		"shutting them slowly is no way out": {
			[]spell{both(90, 0.3), both(90, 0.22), both(90, 0.16), both(90, 0.12), both(90, 0.07)}, []string{"open", "shut"},
		},
		"a squint behind new glasses is no blink": {[]spell{both(60, 0.36), both(90, 0.22), both(10, 0.13)}, open},
		"a hand over the eyes hides them":         {[]spell{both(60, 0.3), {150, palm}, both(5, 0.3)}, []string{"open", "covered", "open"}},
		"a new light is learnt in the end":        {[]spell{both(60, 0.3), {400, palm}}, []string{"open", "covered", "open"}},
		"eyes no darker than the skin are seen":   {[]spell{{60, palm}}, open},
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

func TestTheNearEyeSpeaksForATurnedFace(t *testing.T) {
	for yaw, shut := range map[float32]bool{0: false, 35: true, -35: false} {
		if v := Judge(&Face{Eyes: [2]float32{0.06, 0.3}, Yaw: yaw}); v.Shut != shut {
			t.Errorf("right eye shut at a yaw of %v: shut is %v", yaw, v.Shut)
		}
	}
}
