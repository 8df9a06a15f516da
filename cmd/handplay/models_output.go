package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/handplay/handplay/internal/escape"
	"github.com/handplay/handplay/internal/ml/label"
	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/models"
)

// A modelPrinter shows models, as text or as JSON lines.
type modelPrinter struct {
	out    io.Writer
	asJSON bool
}

// print writes entries as JSON, or else the columns that text writes.
func (p modelPrinter) print(entries []modelstore.Entry, text func(w io.Writer)) error {
	if !p.asJSON {
		w := tabwriter.NewWriter(p.out, 0, 0, 2, ' ', 0)
		text(w)
		return w.Flush()
	}
	for _, e := range entries {
		if err := json.NewEncoder(p.out).Encode(e); err != nil {
			return err
		}
	}
	return nil
}

func (p modelPrinter) note(e modelstore.Entry, text string) error {
	return p.print([]modelstore.Entry{e}, func(w io.Writer) { fmt.Fprintln(w, text) })
}

func (p modelPrinter) table(entries []modelstore.Entry) error {
	return p.print(entries, func(w io.Writer) {
		fmt.Fprintln(w, "  NAME\tINPUT\tDATE\tPARENT\tDATA\tHELD OUT\tLABELS")
		for _, e := range entries {
			mark := map[bool]string{true: "*", false: " "}[e.InUse]
			if e.Problem != "" {
				fmt.Fprintf(w, "%s %s\tunusable\t%s\t-\t-\t-\t%s\n", mark, e.Name, e.Date, escape.Text(e.Problem))
				continue
			}
			fmt.Fprintf(w, "%s %s\t%s\t", mark, e.Name, e.Input)
			for _, cell := range []string{e.Date, cmp.Or(e.Provenance.Base, e.Provenance.ImportedFrom), describeData(e), describeHeldOut(e)} {
				fmt.Fprint(w, escape.Text(cmp.Or(cell, "-")), "\t")
			}
			fmt.Fprintln(w, escape.Text(strings.Join(slices.Concat(e.Labels, e.Moving), " ")))
		}
	})
}

func (p modelPrinter) details(e modelstore.Entry) error {
	return p.print([]modelstore.Entry{e}, func(w io.Writer) {
		row := func(name, value string) {
			if value != "" {
				fmt.Fprintf(w, "%s\t%s\n", name, escape.Text(value))
			}
		}
		row("Name", e.Name+map[bool]string{true: " (in use)"}[e.InUse])
		row("File", e.Path)
		row("Size", fmt.Sprintf("%d KB, format %d", (e.Bytes+1023)/1024, e.Format))
		row("Input", describeInput(e)+map[bool]string{true: ", mirrored"}[e.Mirrored])
		row("Labels", strings.Join(e.Labels, " "))
		row("Moving", strings.Join(e.Moving, " "))
		row("Date", e.Date)
		from := e.Provenance
		if row("Made from", from.ImportedFrom); e.Input != models.Posture {
			return
		}
		row("Based on", from.Base)
		row("Sources", strings.Join(from.Sources, ", "))
		var counts []string
		for _, name := range slices.SortedFunc(maps.Keys(from.Examples), label.Compare) {
			counts = append(counts, fmt.Sprintf("%s %d", name, from.Examples[name]))
		}
		row("Examples", strings.Join(counts, ", "))
		row("Held out", describeHeldOut(e))
		row("Seed", fmt.Sprint(from.Seed))
	})
}

func describeInput(e modelstore.Entry) string {
	switch e.Input {
	case models.Posture:
		return fmt.Sprintf("posture, %d numbers", e.Numbers)
	case models.Landmarks:
		return fmt.Sprintf("landmarks, %d numbers, encoding %s", e.Numbers, e.Encoding)
	}
	return fmt.Sprintf("%s, %d by %d pixels, encoding %s", e.Input, e.Width, e.Height, e.Encoding)
}

func describeData(e modelstore.Entry) string {
	total := 0
	for _, n := range e.Provenance.Examples {
		total += n
	}
	switch sources := e.Provenance.Sources; len(sources) {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("%d from %s", total, sources[0])
	default:
		return fmt.Sprintf("%d from %d sources", total, len(sources))
	}
}

func describeHeldOut(e modelstore.Entry) string {
	h := e.Provenance.HeldOut
	if h == nil {
		return ""
	}
	return fmt.Sprintf("%d of %d", h.Right, h.Of) + map[bool]string{true: " (same source)"}[h.Optimistic]
}
