package eval

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/gesture"
)

// scoreBins is how many equal parts the scores from 0 to 1 are counted in.
const scoreBins = 10

// A Tally is what was counted over some frames.
type Tally struct {
	Confusion
	Events Events
	// ByScore is the share of wrong answers, other than none, at each tenth of the score.
	ByScore [scoreBins]Rate
	// Unseen counts the errors in which no hand or face was found at all.
	Unseen int

	busy time.Duration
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
	bin := &t.ByScore[min(max(int(r.Score*scoreBins), 0), scoreBins-1)]
	bin.Of++
	if r.Label != truth {
		bin.Hits++
	}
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
		if r.Sources[source] == nil {
			r.Sources[source] = new(Confusion)
		}
		r.Sources[source].Merge(&t.Confusion)
	}
	r.Merge(&t.Confusion)
	r.Events.merge(t.Events)
	r.Unseen += t.Unseen
	r.busy += t.busy
	for i, bin := range t.ByScore {
		r.ByScore[i].Hits += bin.Hits
		r.ByScore[i].Of += bin.Of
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

type resultJSON struct {
	Model            string                    `json:"model"`
	Condition        string                    `json:"condition,omitempty"`
	figuresJSON                                // of all frames
	AccuracyInterval [2]float64                `json:"accuracy_interval"`
	MacroF1Interval  [2]float64                `json:"macro_f1_interval"`
	Labels           map[string]labelJSON      `json:"labels"`
	Confusion        map[string]map[string]int `json:"confusion"`
	Sources          map[string]figuresJSON    `json:"sources"`
	Errors           int                       `json:"errors"`
	WrongMoves       int                       `json:"wrong_moves"`
	Unseen           int                       `json:"unseen"`
	Milliseconds     float64                   `json:"ms_per_frame"`
	Events           *eventsJSON               `json:"events,omitempty"`
	Compared         []resultJSON              `json:"compared,omitempty"`
	Unreadable       []string                  `json:"unreadable,omitempty"`
}

type figuresJSON struct {
	Frames   int     `json:"frames"`
	Accuracy float64 `json:"accuracy"`
	MacroF1  float64 `json:"macro_f1"`
}

type labelJSON struct {
	Precision         float64    `json:"precision"`
	Recall            float64    `json:"recall"`
	F1                float64    `json:"f1"`
	Support           int        `json:"support"`
	PrecisionInterval [2]float64 `json:"precision_interval"`
	RecallInterval    [2]float64 `json:"recall_interval"`
}

type eventsJSON struct {
	Found    int     `json:"found"`
	Missed   int     `json:"missed"`
	False    int     `json:"false"`
	Delay    float64 `json:"delay"` // in seconds
	MaxDelay float64 `json:"max_delay"`
}

// MarshalJSON writes the main result, with the others under "compared".
func (e *Evaluation) MarshalJSON() ([]byte, error) {
	main := e.Results[0].asJSON()
	for _, r := range e.Results[1:] {
		main.Compared = append(main.Compared, r.asJSON())
	}
	for _, err := range e.Unreadable {
		main.Unreadable = append(main.Unreadable, err.Error())
	}
	return json.Marshal(main)
}

func (c *Confusion) figures() figuresJSON {
	return figuresJSON{c.Frames(), c.Accuracy().Value(), c.MacroF1()}
}

func (r *Result) asJSON() resultJSON {
	j := resultJSON{
		Model: r.Trial.Model, Condition: r.Trial.Condition.Name, figuresJSON: r.figures(),
		AccuracyInterval: r.Accuracy().Interval(), MacroF1Interval: r.MacroF1Interval(),
		Labels: map[string]labelJSON{}, Confusion: map[string]map[string]int{}, Sources: map[string]figuresJSON{},
		Errors: r.WrongMoves().Of, WrongMoves: r.WrongMoves().Hits, Unseen: r.Unseen, Milliseconds: r.MillisecondsAFrame(),
	}
	for _, name := range r.Labels() {
		precision, recall := r.Precision(name), r.Recall(name)
		j.Labels[name] = labelJSON{precision.Value(), recall.Value(), r.F1(name), recall.Of, precision.Interval(), recall.Interval()}
		j.Confusion[name] = map[string]int{}
	}
	for o, n := range r.counts {
		j.Confusion[o.truth][o.got] = n
	}
	for name, source := range r.Sources {
		j.Sources[name] = source.figures()
	}
	if e := r.Events; e.Clips > 0 {
		j.Events = &eventsJSON{e.Found, e.Missed, e.False, e.MeanDelay().Seconds(), e.MaxDelay.Seconds()}
	}
	return j
}
