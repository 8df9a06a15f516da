package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/handplay/handplay/internal/escape"
	"github.com/handplay/handplay/internal/ml/eval"
)

// evaluationText lays an evaluation out as tables, which blank lines keep apart.
func evaluationText(e *eval.Evaluation) string {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	row := func(cells ...any) {
		texts := make([]string, len(cells))
		for i, cell := range cells {
			texts[i] = cellText(cell)
		}
		fmt.Fprintln(w, strings.Join(texts, "\t"))
	}
	heading := func(cells ...any) { row(); row(cells...) }

	r := e.Results[0]
	row("model", r.Trial.Model)
	row("frames", r.Frames())
	row("accuracy", r.Accuracy())
	row("macro F1", withInterval(r.MacroF1(), r.MacroF1Interval()))
	row("errors", fmt.Sprintf("%d (wrong moves %d, nothing found %d)", r.WrongMoves().Of, r.WrongMoves().Hits, r.Unseen))
	row("time a frame", fmt.Sprintf("%.1f ms", r.MillisecondsAFrame()))

	labels := r.Labels()
	heading("label", "precision", "recall", "F1", "support")
	for _, name := range labels {
		row(name, r.Precision(name), r.Recall(name), r.F1(name), r.Recall(name).Of)
	}

	across := func(first any, cell func(label string) any) []any {
		cells := []any{first}
		for _, name := range labels {
			cells = append(cells, cell(name))
		}
		return cells
	}
	heading(across("confusion: true \\ read", func(name string) any { return name })...)
	for _, truth := range labels {
		row(across(truth, func(got string) any { return r.Count(truth, got) })...)
	}

	heading("source", "frames", "accuracy", "macro F1")
	for _, name := range slices.Sorted(maps.Keys(r.Sources)) {
		row(name, r.Sources[name].Frames(), r.Sources[name].Accuracy(), r.Sources[name].MacroF1())
	}

	if len(e.Results) > 1 {
		heading("compared", "accuracy", "macro F1", "change", "errors", "wrong moves")
		for _, o := range e.Results {
			row(o.Trial.Name(), o.Accuracy(), o.MacroF1(), fmt.Sprintf("%+.3f", o.MacroF1()-r.MacroF1()), o.WrongMoves().Of, o.WrongMoves().Hits)
		}
		heading(across("recall", func(name string) any { return name })...)
		for _, o := range e.Results {
			row(across(o.Trial.Name(), func(name string) any { return o.Recall(name).Value() })...)
		}
	}
	if r.Events.Clips > 0 {
		heading("events", "found", "missed", "false", "mean delay", "longest")
		for _, o := range e.Results {
			row(o.Trial.Name(), o.Events.Found, o.Events.Missed, o.Events.False,
				fmt.Sprint(o.Events.MeanDelay().Milliseconds(), " ms"), fmt.Sprint(o.Events.MaxDelay.Milliseconds(), " ms"))
		}
	}
	heading("Ranges are 95% confidence intervals, too narrow where many frames show one person.")
	w.Flush()
	return b.String()
}

func cellText(cell any) string {
	switch v := cell.(type) {
	case float64:
		return fmt.Sprintf("%.3f", v)
	case eval.Rate:
		if v.Of == 0 {
			return "-"
		}
		return withInterval(v.Value(), v.Interval())
	}
	return escape.Text(fmt.Sprint(cell))
}

func withInterval(value float64, interval [2]float64) string {
	return fmt.Sprintf("%.3f (%.2f-%.2f)", value, interval[0], interval[1])
}
