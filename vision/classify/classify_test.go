package classify

import (
	"cmp"
	"strings"
	"testing"

	"github.com/handplay/handplay/vision/assign"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/observation"
	"github.com/handplay/handplay/vision/posture"
	"github.com/handplay/handplay/vision/tuning"
)

var (
	labels = []string{"none", "rock", "scissors", "shoot", "block"}
	rps    = gesture.Query{Senses: gesture.Hand, Labels: []string{"rock", "scissors"}}
	arms   = gesture.Query{Senses: gesture.Arms, Labels: []string{"shoot", "block"}}
)

// answers is a model that gives each hand, by its ID, some probabilities. ID 0 is for no hand.
func answers(byID ...[]float32) Model {
	return func(p posture.Posture, _, _ int) (*observation.Scores, error) {
		id := 0
		if len(p.Hands) > 0 {
			id = p.Hands[0].ID
		}
		return &observation.Scores{Labels: labels, Values: byID[id]}, nil
	}
}

// handOf returns a hand of some size in pixels, of which the landmark network is so sure.
func handOf(id int, size, presence float32) hand.Hand {
	h := hand.Hand{ID: id, Score: presence}
	h.Landmarks[hand.Wrist].Y = size
	return h
}

func classifyOnce(t *testing.T, q gesture.Query, o observation.Observation, model Model) Reading {
	t.Helper()
	o.Width, o.Height, o.Brightness = 640, 480, cmp.Or(o.Brightness, 120)
	r, err := New(q, tuning.Default()).Classify(&o, assign.New(1, tuning.Default()).Assign(&o)[0], model)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAMoveOrTheReasonForNone(t *testing.T) {
	sure, crossed := []hand.Hand{handOf(1, 100, 1)}, make([]posture.Arms, 1)
	rock, unsure := []float32{0.1, 0.9, 0, 0, 0}, []float32{0.5, 0.5, 0, 0, 0}
	for name, c := range map[string]struct {
		query  gesture.Query
		o      observation.Observation
		values []float32
		want   string
	}{
		"a clear move":                 {rps, observation.Observation{Hands: sure}, rock, "rock"},
		"a doubtful one":               {rps, observation.Observation{Hands: sure}, unsure, "none unsure"},
		"a faint hand":                 {rps, observation.Observation{Hands: []hand.Hand{handOf(1, 100, 0.6)}}, rock, "none unsure"},
		"another game's move is close": {rps, observation.Observation{Hands: sure}, []float32{0, 0, 0.3, 0.7, 0}, "scissors"},
		"another game's move is sure":  {rps, observation.Observation{Hands: sure}, []float32{0, 0, 0.02, 0.98, 0}, "none unsure"},
		"an idle fist in 007":          {arms, observation.Observation{Hands: sure}, []float32{0, 0.7, 0, 0.3, 0}, "none unsure"},
		"no hand":                      {rps, observation.Observation{}, rock, "none no_hand"},
		"a dark room":                  {rps, observation.Observation{Brightness: 10}, rock, "none too_dark"},
		"a tiny hand":                  {rps, observation.Observation{Hands: []hand.Hand{handOf(1, 20, 1)}}, unsure, "none too_far"},
		"a huge hand":                  {rps, observation.Observation{Hands: []hand.Hand{handOf(1, 400, 1)}}, unsure, "none too_near"},
		"arms alone can block":         {arms, observation.Observation{Arms: crossed}, []float32{0, 0, 0, 0, 1}, "block"},
		"arms alone cannot shoot":      {arms, observation.Observation{Arms: crossed}, []float32{0, 0, 0, 1, 0}, "none no_hand"},
		"a detector needs no hand": {
			rps, observation.Observation{Pictures: []observation.Scores{{Labels: labels, Values: []float32{0, 0.45, 0, 0.9, 0}, Independent: true}}}, nil, "rock",
		},
	} {
		r := classifyOnce(t, c.query, c.o, answers(c.values, c.values))
		if got := strings.TrimSpace(r.Label + " " + string(r.Reason)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestEachHandHasItsOwnLabel(t *testing.T) {
	o := observation.Observation{Hands: []hand.Hand{handOf(1, 50, 1), handOf(2, 100, 1)}}
	r := classifyOnce(t, rps, o, answers(nil, []float32{0, 1, 0, 0, 0}, []float32{0, 0, 1, 0, 0}))
	if r.Label != "scissors" || r.Hands[0].Label != "scissors" || r.Hands[1].Label != "rock" {
		t.Errorf("got %s, from %s and %s", r.Label, r.Hands[0].Label, r.Hands[1].Label)
	}
}

func TestAHandsShapeSettlesWhatItsJointsLeaveInDoubt(t *testing.T) {
	builtin := []hand.Shape{hand.OtherShape, hand.Fist, hand.Vee, hand.Pointing, hand.AnyShape}
	taughtRock := []hand.Shape{hand.OtherShape, hand.AnyShape, hand.Vee, hand.Pointing, hand.AnyShape}
	for name, c := range map[string]struct {
		shapes []hand.Shape
		values []float32
		looks  hand.Shape
		want   string
	}{
		"joints that say little":          {builtin, []float32{0.5, 0.3, 0.2, 0, 0}, hand.Fist, "rock"},
		"joints that lean the wrong way":  {builtin, []float32{0.2, 0.1, 0.7, 0, 0}, hand.OtherShape, "none"},
		"a user's own way of making rock": {taughtRock, []float32{0.1, 0.9, 0, 0, 0}, hand.OtherShape, "rock"},
		"another program's model":         {nil, []float32{0.2, 0.1, 0.7, 0, 0}, hand.Fist, "scissors"},
	} {
		h := handOf(1, 100, 1)
		h.Shapes[c.looks] = 1
		model := func(posture.Posture, int, int) (*observation.Scores, error) {
			return &observation.Scores{Labels: labels, Values: c.values, Shapes: c.shapes}, nil
		}
		if got := classifyOnce(t, rps, observation.Observation{Hands: []hand.Hand{h}}, model).Label; got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
