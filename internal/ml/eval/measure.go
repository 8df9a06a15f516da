package eval

import (
	"context"
	"slices"
	"time"

	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/ml/seen"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
)

// A measurement is what one item adds to an evaluation.
type measurement struct {
	*Options
	item      dataset.Item
	trainedOn seen.Set
	digest    string // of the item's file, once it is needed

	readers     []itemReader // one a trial
	byTraining  map[seen.Status]*Confusion
	predictions []Prediction
	mistakes    []mistake
	unreadable  error
}

func newMeasurement(o *Options, item dataset.Item, trainedOn seen.Set) *measurement {
	m := &measurement{Options: o, item: item, trainedOn: trainedOn, byTraining: map[seen.Status]*Confusion{}}
	for _, trial := range o.Trials {
		read := func(f *frame.Frame) (vision.Reading, error) { return trial.Recognizer.Recognize(f, o.Query) }
		if item.IsVideo() {
			read = trial.Recognizer.NewStream(o.Query).Read
		}
		m.readers = append(m.readers, itemReader{read: read})
	}
	return m
}

func (m *measurement) run(ctx context.Context) error {
	for sample, err := range m.item.Samples() {
		if m.unreadable = err; err != nil || ctx.Err() != nil {
			return nil // the other items are still measured
		}
		for i, trial := range m.Trials {
			took, err := m.readers[i].readFrame(trial.Condition.apply(sample.Frame))
			if err != nil {
				return err
			}
			if sample.Label != "" {
				m.readers[i].tally.count(m.expected(sample.Label), m.readers[i].last, took)
			}
		}
		if sample.Label != "" {
			m.addFrame(sample)
		}
	}
	if m.item.IsVideo() {
		m.addEvents()
	}
	return nil
}

func (m *measurement) addFrame(sample dataset.Sample) {
	r := m.readers[0].last
	p := Prediction{
		File: m.item.Name, Source: m.item.Source, Kind: picture, Time: seconds(r.Time), End: seconds(r.Time),
		Truth: m.expected(sample.Label), Answer: r.Label, Score: rounded(r.Score), Reason: string(r.Reason), Trained: m.trainedOn.Find(sample.Frame),
	}
	if m.Rival > 0 {
		p.Rival = m.readers[m.Rival].last.Label
	}
	if confusionOf(m.byTraining, p.Trained).Add(p.Truth, p.Answer); !m.item.IsVideo() {
		m.predictions = append(m.predictions, p)
	}
	if m.Pictures && (p.Answer != p.Truth || p.isFixed()) {
		m.addMistake(p, r, sample.Frame)
	}
}

func (m *measurement) addEvents() {
	spans := slices.Clone(m.item.Spans)
	for i := range spans {
		spans[i].Label = m.expected(spans[i].Label)
	}
	events := make([][]Prediction, len(m.readers))
	for i := range m.readers {
		m.readers[i].tally.Events, events[i] = scoreEvents(spans, m.readers[i].finish())
	}
	if m.Rival > 0 {
		events[0] = pairEvents(events[0], events[m.Rival])
	}
	trained := seen.Unknown
	for _, status := range []seen.Status{seen.No, seen.Near, seen.Yes} {
		if m.byTraining[status] != nil {
			trained = status
		}
	}
	for _, p := range events[0] {
		p.File, p.Source, p.Trained = m.item.Name, m.item.Source, trained
		p.End = min(p.End, seconds(m.readers[0].last.Time)) // a video with one label has a span without end
		m.predictions = append(m.predictions, p)
	}
}

// An itemReader reads one item's frames for one trial, and keeps the gestures in them.
type itemReader struct {
	read     func(*frame.Frame) (vision.Reading, error)
	last     vision.Reading
	tally    Tally
	steadier vision.Steadier
	gestures []reportedGesture
}

func (w *itemReader) readFrame(f *frame.Frame) (took time.Duration, err error) {
	start := time.Now()
	w.last, err = w.read(f)
	took = time.Since(start)
	began, ended := w.steadier.Push(w.last)
	w.end(ended)
	if began != nil {
		w.gestures = append(w.gestures, reportedGesture{*began, w.last.Time, w.last.Score})
	}
	return took, err
}

func (w *itemReader) end(g *vision.Gesture) {
	if g != nil && len(w.gestures) > 0 {
		w.gestures[len(w.gestures)-1].End = g.End
	}
}

func (w *itemReader) finish() []reportedGesture {
	w.end(w.steadier.Flush())
	return w.gestures
}
