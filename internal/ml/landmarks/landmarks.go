// Package landmarks writes the hands in labelled data as a table, for other programs to learn from.
package landmarks

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/handplay/handplay/internal/escape"
	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/parallel"
	"github.com/handplay/handplay/internal/protocol/report"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/hand"
)

type line struct {
	text       string // empty for a frame with no hand
	unreadable error
}

// Write writes CSV with a row for the playing hand of each labelled frame, and returns how many
// frames had none. Files that cannot be read are named in the error, after the others are written.
func Write(ctx context.Context, w io.Writer, r *vision.Recognizer, items []dataset.Item) (handless int, err error) {
	header := []string{"file", "time", "source", "label", "side", "width", "height"}
	for joint := range hand.Joints {
		header = append(header, fmt.Sprint("x", joint), fmt.Sprint("y", joint), fmt.Sprint("z", joint))
	}
	if _, err := io.WriteString(w, escape.CSVRow(header...)); err != nil {
		return 0, err
	}
	var unreadable []error
	err = parallel.Run(ctx, items, func(ctx context.Context, item dataset.Item, emit func(line)) error {
		return read(ctx, r, item, emit)
	}, func(_ dataset.Item, l line) error {
		if l.unreadable != nil {
			unreadable = append(unreadable, l.unreadable)
		} else if l.text == "" {
			handless++
		}
		_, err := io.WriteString(w, l.text)
		return err
	})
	return handless, errors.Join(append(unreadable, err)...)
}

func read(ctx context.Context, r *vision.Recognizer, item dataset.Item, emit func(line)) error {
	query := vision.Query{Senses: vision.Hand}
	next := func(f *frame.Frame) (vision.Reading, error) { return r.Recognize(f, query) }
	if item.IsVideo() {
		next = r.NewStream(query).Read
	}
	for sample, unreadable := range item.Samples() {
		if unreadable != nil || ctx.Err() != nil {
			emit(line{unreadable: unreadable})
			break
		}
		reading, err := next(sample.Frame)
		if err != nil {
			return err
		}
		if sample.Label != "" {
			emit(line{text: row(item, sample, report.NewFrame(item.Name, reading))})
		}
	}
	return nil
}

func row(item dataset.Item, sample dataset.Sample, f report.Frame) string {
	if len(f.Hands) == 0 {
		return ""
	}
	words := escape.CSVRow(f.Source, fmt.Sprint(f.Time), item.Source, sample.Label, string(f.Hands[0].Side))
	// The numbers are not escaped, or the negative ones would become text.
	b := fmt.Appendf([]byte(strings.TrimSuffix(words, "\n")), ",%d,%d", sample.Frame.Width, sample.Frame.Height)
	for _, p := range f.Hands[0].Landmarks {
		b = fmt.Appendf(b, ",%g,%g,%g", p[0], p[1], p[2])
	}
	return string(b) + "\n"
}
