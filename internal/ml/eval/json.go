package eval

import (
	"encoding/json"

	"github.com/handplay/handplay/internal/ml/seen"
)

type resultJSON struct {
	Model            string                      `json:"model"`
	Condition        string                      `json:"condition,omitempty"`
	figuresJSON                                  // of all frames
	AccuracyInterval [2]float64                  `json:"accuracy_interval"`
	MacroF1Interval  [2]float64                  `json:"macro_f1_interval"`
	Labels           map[string]labelJSON        `json:"labels"`
	Confusion        map[string]map[string]int   `json:"confusion"`
	Sources          map[string]figuresJSON      `json:"sources"`
	Errors           int                         `json:"errors"`
	WrongMoves       int                         `json:"wrong_moves"`
	Unseen           int                         `json:"unseen"`
	Milliseconds     float64                     `json:"ms_per_frame"`
	Events           *eventsJSON                 `json:"events,omitempty"`
	Compared         []resultJSON                `json:"compared,omitempty"`
	ByTraining       map[seen.Status]figuresJSON `json:"trained_on,omitempty"`
	Comparison       *Comparison                 `json:"comparison,omitempty"`
	Unreadable       []string                    `json:"unreadable,omitempty"`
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
	main.Comparison, main.ByTraining = e.Comparison, map[seen.Status]figuresJSON{}
	for status, c := range e.ByTraining {
		main.ByTraining[status] = c.figures()
	}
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
