package dataset

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/handplay/handplay/internal/userfile"

	"github.com/handplay/handplay/vision/gesture"
)

var pathColumns = []string{"path", "filename", "file_name", "filepath", "file_path", "file", "image", "image_path", "picture", "img", "photo", "name"}

// An entry is a picture in a list, with everything that the list says of it.
type entry struct {
	line   int
	path   string
	source string
	size   size   // as the list states it
	marks  []mark // with boxes in pixels
}

// readListing reads a CSV of path and label.
func (t *tree) readListing(path string) error {
	text, err := userfile.ReadText(path, maxText)
	if err != nil {
		// Whether it held labels cannot be known, so it is listed and the rest is read.
		t.unreadable = append(t.unreadable, userfile.PlainError(err))
		return nil
	}
	entries, err := parseListing(text)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return t.addEntries(path, filepath.Dir(path), entries)
}

func (t *tree) addEntries(list, dir string, entries []entry) error {
	t.annotated[dir] = true
	var found []listedPicture
	for _, e := range entries {
		path, err := t.locate(dir, e.path)
		switch {
		case err == nil:
			found = append(found, listedPicture{path, e})
		case e.line > 0:
			t.unreadable = append(t.unreadable, fmt.Errorf("%s: line %d: %w", list, e.line, err))
		default:
			t.unreadable = append(t.unreadable, fmt.Errorf("%s: %w", list, err))
		}
	}
	return t.addListed(found)
}

func parseListing(text string) ([]entry, error) {
	isData := func(r row) bool { return slices.ContainsFunc(r.cells, isMedia) }
	isHeader := func(r row) bool { return r.column(pathColumns...) >= 0 || r.column(labelColumns...) >= 0 }
	l := listing{table: parseTable(text, isHeader, isData)}
	first := slices.IndexFunc(l.rows, isData)
	// The predictions of eval and a table of landmarks list pictures too, but are not their labels.
	if first < 0 || l.header.column("trained_on", "z20") >= 0 {
		return nil, errStray
	}
	if err := l.findColumns(l.rows[first]); err != nil {
		return nil, err
	}
	var entries []entry
	seen := make(map[string]int)
	for _, r := range l.rows {
		e, err := l.entry(r)
		if err != nil {
			return nil, err
		}
		i, again := seen[e.path]
		if !again {
			seen[e.path], entries = len(entries), append(entries, e)
			continue
		}
		earlier := &entries[i]
		if m := e.marks[0]; m.box == (Box{}) && m.label != earlier.marks[0].label {
			return nil, r.errorf("%s is %s here and %s on line %d", e.path, m.label, earlier.marks[0].label, earlier.line)
		}
		earlier.marks = append(earlier.marks, e.marks...)
	}
	return entries, nil
}

// A listing is a table with its columns found; -1 is one that it lacks.
type listing struct {
	table
	path, label, source int
}

func (l *listing) findColumns(first row) error {
	l.path = slices.IndexFunc(first.cells, isMedia)
	if named := l.header.column(pathColumns...); isMedia(first.cell(named)) {
		l.path = named
	}
	l.label, l.source = l.header.column(labelColumns...), l.header.column("source", "person", "subject", "clip")
	ticked := len(l.header.cells) > 2 && !slices.ContainsFunc(first.cells, func(c string) bool { return c != "0" && c != "1" && !isMedia(c) })
	switch {
	case l.label >= 0 || ticked:
	case len(first.cells) == 2:
		l.label = 1 - l.path
	default:
		return first.errorf("which column is the label? (head the columns path and label)")
	}
	return nil
}

func (l *listing) entry(r row) (entry, error) {
	if err := l.check(r); err != nil {
		return entry{}, err
	}
	e := entry{line: r.line, path: r.cell(l.path), source: r.cell(l.source)}
	if !isMedia(e.path) {
		return e, r.errorf("%.60q is not the name of a picture or a video", e.path)
	}
	name, err := l.labelOf(r)
	// The columns of Roboflow's CSV for detectors, if the table has them.
	in := func(column string) float64 { return pixels(r.cell(l.header.column(column))) }
	e.size, e.marks = size{in("width"), in("height")}, []mark{{name, Box{in("xmin"), in("ymin"), in("xmax"), in("ymax")}}}
	return e, err
}

// labelOf reads the label's column, or else Roboflow's column of 0 or 1 for each label.
func (l *listing) labelOf(r row) (string, error) {
	if l.label >= 0 {
		return r.label(l.label)
	}
	ticked := slices.Index(r.cells, "1")
	switch {
	case ticked < 0:
		return gesture.None, nil
	case slices.Contains(r.cells[ticked+1:], "1"):
		return "", r.errorf("more than one label is ticked")
	}
	return l.header.label(ticked)
}
