package detect

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/handplay/handplay/vision/classify"
	"github.com/handplay/handplay/vision/gesture"
)

// steady plays one letter a frame, at 20 frames a second.
func steady(script string) (began, ended []Gesture) {
	labels := map[rune]string{'r': "rock", 'p': "paper", 's': "scissors", '.': gesture.None, 'o': gesture.EyesOpen, 'b': gesture.Blink}
	var s Steadier
	note := func(list *[]Gesture, g *Gesture) {
		if g != nil {
			*list = append(*list, *g)
		}
	}
	for i, letter := range script {
		r := classify.Reading{Time: time.Duration(i) * 50 * time.Millisecond, Label: labels[letter], Score: 0.9}
		if r.Label == gesture.None {
			r.Reason = classify.NoFace
		}
		b, e := s.Push(r)
		note(&began, b)
		note(&ended, e)
	}
	note(&ended, s.Flush())
	return began, ended
}

func TestSteadying(t *testing.T) {
	for name, c := range map[string]struct{ script, want string }{
		"flicker does not split a gesture":          {"rrrrrr.rrprr..rrr", "rock"},
		"a shape on the way to another is not one":  {"rrrrrrsspppppp", "rock paper"},
		"a stray frame is nothing":                  {"...r....p...", ""},
		"the same move counts again after a drop":   {"rrrrrr.......rrrrrr", "rock rock"},
		"the same move counts again after a change": {"rrrrrrpppppprrrrrr", "rock paper rock"},
		"one shut frame is a blink":                 {"oooboooo", "blink"},
		"a long blink is one":                       {"oobbbbbbbbbbbboo", "blink"},
		"eyes must open between blinks":             {"oobb.bbobboo", "blink blink"},
	} {
		t.Run(name, func(t *testing.T) {
			_, ended := steady(c.script)
			var got []string
			for _, g := range ended {
				got = append(got, g.Label)
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("%s gives %v, want %q", c.script, got, c.want)
			}
		})
	}
}

func TestAGestureSpansItsFirstAndLastFrames(t *testing.T) {
	_, got := steady("..rrrrrrr.......")
	if want := []Gesture{{"rock", 100 * time.Millisecond, 400 * time.Millisecond}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEveryGestureThatBeginsEndsBeforeTheNextStarts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		began, ended := steady(rapid.StringMatching(`(r{1,7}|p{1,7}|s|\.{1,7}|b{1,2}|o){0,30}`).Draw(t, "script"))
		if len(began) != len(ended) {
			t.Fatalf("%v began and %v ended", began, ended)
		}
		for i, g := range ended {
			if g.Label != began[i].Label || g.Start != began[i].Start || g.End < g.Start || i > 0 && g.Start <= ended[i-1].End {
				t.Fatalf("gesture %d of %v is out of order", i, ended)
			}
		}
	})
}
