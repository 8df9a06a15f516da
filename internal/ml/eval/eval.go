// Package eval measures recognisers on labelled data. docs/evaluation.md defines each figure.
package eval

import (
	"context"
	"errors"
	"slices"

	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/ml/seen"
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
	// Rival, if not 0, is the index of the trial that the main one is compared with, case by case.
	Rival int
	// Pictures says to keep a picture of each mistake, for Page.
	Pictures bool
	// Done, if set, is called after each item.
	Done func()
}

// An Evaluation is the outcome of Run.
type Evaluation struct {
	Results []*Result // one a trial
	// ByTraining splits the main trial's frames by whether its model was trained on them.
	ByTraining  map[seen.Status]*Confusion
	Predictions []Prediction
	Comparison  *Comparison // nil without a rival
	Unreadable  []error

	mistakes    []mistake
	corrections []dataset.Correction
}

// Run reads every item once and gives each of its frames to every trial, on all cores.
func Run(ctx context.Context, set *dataset.Set, opts Options) (*Evaluation, error) {
	e := &Evaluation{Unreadable: slices.Clone(set.Unreadable), ByTraining: map[seen.Status]*Confusion{}, corrections: set.Corrections}
	trainedOn := seen.Decode(opts.Trials[0].Recognizer.Info().Seen)
	for _, trial := range opts.Trials {
		// Networks load on first use, which is no part of a frame's time.
		if _, err := trial.Recognizer.Recognize(frame.New(64, 64), opts.Query); err != nil {
			return nil, err
		}
		e.Results = append(e.Results, &Result{Trial: trial, Sources: make(map[string]*Confusion)})
	}
	work := func(ctx context.Context, item dataset.Item, emit func(*measurement)) error {
		m := newMeasurement(&opts, item, trainedOn)
		err := m.run(ctx)
		emit(m)
		return err
	}
	err := parallel.Run(ctx, set.Items, work, func(_ dataset.Item, m *measurement) error {
		e.add(m)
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
	if opts.Rival > 0 {
		e.Comparison = compare(opts.Trials[opts.Rival].Model, e.Predictions)
	}
	return e, nil
}

func (e *Evaluation) add(m *measurement) {
	if m.unreadable != nil {
		e.Unreadable = append(e.Unreadable, m.unreadable)
	}
	for i, r := range e.Results {
		r.merge(m.item.Source, &m.readers[i].tally)
	}
	for status, c := range m.byTraining {
		confusionOf(e.ByTraining, status).Merge(c)
	}
	e.Predictions = append(e.Predictions, m.predictions...)
	for _, wrong := range m.mistakes {
		e.mistakes = append(e.mistakes, wrong.fitted(len(e.mistakes)))
	}
}

func confusionOf[K comparable](all map[K]*Confusion, key K) *Confusion {
	if all[key] == nil {
		all[key] = new(Confusion)
	}
	return all[key]
}

// expected returns the right answer for a frame with a label. One that the query rules out should
// be read as none, and so should open eyes outside the game that asks for them.
func (o *Options) expected(name string) string {
	if len(o.Query.Labels) > 0 && !slices.Contains(o.Query.Labels, name) || len(o.Query.Labels) == 0 && name == gesture.EyesOpen {
		return gesture.None
	}
	return name
}
