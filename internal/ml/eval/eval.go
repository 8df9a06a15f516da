// Package eval measures recognisers on labelled data. docs/evaluation.md defines each figure.
package eval

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/parallel"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/gesture"
)

// A Trial is one recogniser under one condition.
type Trial struct {
	Model      string // its name, for the reader
	Recognizer *vision.Recognizer
	Condition  Condition // the zero value leaves frames as they are
}

// Name returns what tells the trial apart from others.
func (t Trial) Name() string {
	if t.Condition.Name == "" {
		return t.Model
	}
	return t.Model + ", " + t.Condition.Name
}

// Options say what to measure.
type Options struct {
	Query  vision.Query
	Trials []Trial // the first is the main one
	// Mistakes is how many of the main trial's worst mistakes to keep, with their pictures.
	Mistakes int
	// Done, if set, is called after each item.
	Done func()
}

// An Evaluation is the outcome of Run.
type Evaluation struct {
	Results    []*Result // one a trial
	Mistakes   []Mistake // the worst first
	Unreadable []error
}

// Run reads every item once and gives each of its frames to every trial, on all cores. Its memory
// does not grow with the number of frames.
func Run(ctx context.Context, set *dataset.Set, opts Options) (*Evaluation, error) {
	e := &Evaluation{Unreadable: slices.Clone(set.Unreadable)}
	for _, trial := range opts.Trials {
		// Networks load on first use, which is no part of a frame's time.
		if _, err := trial.Recognizer.Recognize(frame.New(64, 64), opts.Query); err != nil {
			return nil, err
		}
		e.Results = append(e.Results, &Result{Trial: trial, Sources: make(map[string]*Confusion)})
	}
	err := parallel.Run(ctx, set.Items, opts.measure, func(item dataset.Item, m measurement) error {
		if m.unreadable != nil {
			e.Unreadable = append(e.Unreadable, m.unreadable)
		}
		for i, r := range e.Results {
			r.merge(item.Source, &m.tallies[i])
		}
		e.Mistakes = worst(append(e.Mistakes, m.mistakes...), opts.Mistakes)
		if opts.Done != nil {
			opts.Done()
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if e.Results[0].Frames() == 0 {
		return nil, errors.Join(append(e.Unreadable, errors.New("no labelled frame could be read"))...)
	}
	return e, nil
}

// A measurement is what one item adds to an evaluation.
type measurement struct {
	tallies    []Tally
	mistakes   []Mistake
	unreadable error
}

func (o Options) measure(ctx context.Context, item dataset.Item, emit func(measurement)) error {
	m := measurement{tallies: make([]Tally, len(o.Trials))}
	readers := make([]itemReader, len(o.Trials))
	for i, trial := range o.Trials {
		readers[i].read = func(f *frame.Frame) (vision.Reading, error) { return trial.Recognizer.Recognize(f, o.Query) }
		if item.IsVideo() {
			readers[i].read = trial.Recognizer.NewStream(o.Query).Read
		}
	}
	for sample, err := range item.Samples() {
		if m.unreadable = err; err != nil || ctx.Err() != nil {
			break
		}
		for i, trial := range o.Trials {
			reading, took, err := readers[i].readFrame(trial.Condition.apply(sample.Frame))
			if err != nil {
				return err
			}
			if sample.Label == "" {
				continue
			}
			truth := o.expected(sample.Label)
			m.tallies[i].count(truth, reading, took)
			if i == 0 && o.Mistakes > 0 && reading.Label != truth {
				m.mistakes = keepWorst(m.mistakes, Mistake{Item: item, Truth: truth, Reading: reading}, sample.Frame)
			}
		}
	}
	if item.IsVideo() && m.unreadable == nil {
		spans := slices.Clone(item.Spans)
		for i := range spans {
			spans[i].Label = o.expected(spans[i].Label)
		}
		for i := range readers {
			m.tallies[i].Events = scoreEvents(spans, readers[i].finish())
		}
	}
	emit(m)
	return nil
}

// expected returns the right answer for a frame with a label. One that the query rules out should
// be read as none, and so should open eyes outside the game that asks for them.
func (o Options) expected(name string) string {
	if len(o.Query.Labels) > 0 && !slices.Contains(o.Query.Labels, name) || len(o.Query.Labels) == 0 && name == gesture.EyesOpen {
		return gesture.None
	}
	return name
}

// An itemReader reads one item's frames for one trial, and keeps the gestures in them.
type itemReader struct {
	read     func(*frame.Frame) (vision.Reading, error)
	steadier vision.Steadier
	seen     []reportedGesture
}

func (w *itemReader) readFrame(f *frame.Frame) (vision.Reading, time.Duration, error) {
	start := time.Now()
	reading, err := w.read(f)
	took := time.Since(start)
	began, ended := w.steadier.Push(reading)
	w.end(ended)
	if began != nil {
		w.seen = append(w.seen, reportedGesture{*began, reading.Time})
	}
	return reading, took, err
}

func (w *itemReader) end(g *vision.Gesture) {
	if g != nil && len(w.seen) > 0 {
		w.seen[len(w.seen)-1].End = g.End
	}
}

func (w *itemReader) finish() []reportedGesture {
	w.end(w.steadier.Flush())
	return w.seen
}
