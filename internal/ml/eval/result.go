package eval

import (
	"errors"
	"fmt"
	"time"

	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/gesture"
)

// scoreBins is how many equal parts the scores from 0 to 1 are counted in.
const scoreBins = 50

// A Tally is what was counted over some frames.
type Tally struct {
	Confusion
	Events Events
	// Unseen counts the errors in which no hand or face was found at all.
	Unseen int

	busy time.Duration
	// byScore has the share of right answers, by the answer and the bin of its score.
	byScore map[scored]Rate
}

func (t *Tally) count(truth string, r vision.Reading, took time.Duration) {
	t.Add(truth, r.Label)
	t.busy += took
	if r.Label == gesture.None {
		if truth != gesture.None && len(r.Hands) == 0 {
			t.Unseen++
		}
		return
	}
	rate := Rate{Of: 1}
	if r.Label == truth {
		rate.Hits = 1
	}
	t.addScored(scored{r.Label, min(max(int(r.Score*scoreBins), 0), scoreBins-1)}, rate)
}

type scored struct {
	answer string
	bin    int
}

func (t *Tally) addScored(s scored, r Rate) {
	if t.byScore == nil {
		t.byScore = map[scored]Rate{}
	}
	t.byScore[s] = Rate{t.byScore[s].Hits + r.Hits, t.byScore[s].Of + r.Of}
}

// A curvePoint is what would be left if answers under a score counted as none.
type curvePoint struct {
	Threshold float64 `json:"threshold"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
}

// curve returns the precision and recall of some gestures together, from the highest threshold down.
func (t *Tally) curve(labels ...string) (points []curvePoint) {
	const lowest = scoreBins * 2 / 5 // no answer has less
	var answers Rate
	for bin := scoreBins - 1; bin >= lowest; bin-- {
		support := 0
		for _, name := range labels {
			in := t.byScore[scored{name, bin}]
			answers, support = Rate{answers.Hits + in.Hits, answers.Of + in.Of}, support+t.Recall(name).Of
		}
		if answers.Of > 0 {
			points = append(points, curvePoint{float64(bin) / scoreBins, answers.Value(), Rate{answers.Hits, support}.Value()})
		}
	}
	return points
}

// MillisecondsAFrame returns the mean time that recognition took, without decoding.
func (t *Tally) MillisecondsAFrame() float64 {
	return t.busy.Seconds() * 1000 / float64(max(t.Frames(), 1))
}

// A Result is how one trial did.
type Result struct {
	Trial Trial
	Tally
	Sources map[string]*Confusion
}

func (r *Result) merge(source string, t *Tally) {
	if t.Frames() > 0 {
		confusionOf(r.Sources, source).Merge(&t.Confusion)
	}
	r.Merge(&t.Confusion)
	r.Events.merge(t.Events)
	r.Unseen += t.Unseen
	r.busy += t.busy
	for s, rate := range t.byScore {
		r.addScored(s, rate)
	}
}

// Floors are the least that a result may score. Zero asks for nothing.
type Floors struct{ Accuracy, MacroF1, Recall float64 }

// Check returns an error that lists each figure below its floor. Recall's holds for every label with support.
func (f Floors) Check(c *Confusion) error {
	var failures []error
	check := func(what string, got, floor float64) {
		if got < floor {
			failures = append(failures, fmt.Errorf("%s is %.4f, below %g", what, got, floor))
		}
	}
	check("accuracy", c.Accuracy().Value(), f.Accuracy)
	check("macro F1", c.MacroF1(), f.MacroF1)
	for _, name := range c.Labels() {
		if recall := c.Recall(name); recall.Of > 0 {
			check("the recall of "+name, recall.Value(), f.Recall)
		}
	}
	return errors.Join(failures...)
}
