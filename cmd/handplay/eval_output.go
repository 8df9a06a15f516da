package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/handplay/handplay/internal/escape"
	"github.com/handplay/handplay/internal/ml/eval"
	"github.com/handplay/handplay/internal/ml/seen"
)

// A table writes rows of cells in columns. A blank line starts new columns.
type table struct{ *tabwriter.Writer }

func (t table) row(cells ...any) {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = cellText(cell)
	}
	fmt.Fprintln(t, strings.Join(texts, "\t"))
}

func (t table) heading(cells ...any) {
	t.row()
	t.row(cells...)
}

func (t table) predictions(title string, all []eval.Prediction) {
	const most = 20
	for i, p := range all[:min(len(all), most)] {
		if i == 0 {
			t.heading(title, "time", "truth", "answer", map[bool]string{true: "before"}[p.Rival != ""])
		}
		t.row(p.File, fmt.Sprintf("%.2f s", p.Time), p.Truth, p.Answer, p.Rival)
	}
	if len(all) > most {
		t.row(fmt.Sprintf("and %d more, which --predictions and --report list", len(all)-most))
	}
}

func evaluationText(e *eval.Evaluation) string {
	var b strings.Builder
	w := table{tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)}
	row, heading := w.row, w.heading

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

	if e.Warning() != "" {
		heading("training", "frames", "accuracy", "macro F1")
		for _, status := range []seen.Status{seen.Yes, seen.Near, seen.No} {
			c := cmp.Or(e.ByTraining[status], new(eval.Confusion))
			row(eval.Training(status), c.Frames(), c.Accuracy(), c.MacroF1())
		}
		heading(e.Warning())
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
	w.predictions("missed and false events", slices.DeleteFunc(slices.Clone(e.Predictions), func(p eval.Prediction) bool { return !p.IsWrongEvent() }))
	if c := e.Comparison; c != nil {
		w.predictions("broken", c.Broken)
		w.predictions("fixed", c.Fixed)
		heading(c.Verdict())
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
