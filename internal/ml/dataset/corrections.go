package dataset

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/handplay/handplay/internal/escape"
	"github.com/handplay/handplay/internal/userfile"
)

// CorrectionsFile is the name under which corrections are read unasked, at the top of a folder of data.
const CorrectionsFile = "handplay-corrections.csv"

// Exclude is the label of a correction that leaves its item out.
const Exclude = "exclude"

// A Correction gives another label to a picture, or to a span of a video.
type Correction struct {
	File  string // the end of its path
	Label string
	// The rest are optional.
	Was    string         // only a box or a span with this label is changed
	Time   *time.Duration // only the span that holds it
	Digest string         // finds the file in place of its path, also after it is moved
}

// Digest returns the start of a file's SHA-256, or "" if it cannot be read.
func Digest(path string) string {
	var sum [sha256.Size]byte
	if digest(path, &sum) != nil {
		return ""
	}
	return hex.EncodeToString(sum[:12])
}

// ReadCorrections reads a CSV of file, label, was, time and sha256.
func ReadCorrections(path string) ([]Correction, error) {
	text, err := userfile.ReadText(path, maxText)
	if err != nil {
		return nil, userfile.PlainError(err)
	}
	corrections, err := parseCorrections(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return corrections, nil
}

func parseCorrections(text string) (corrections []Correction, err error) {
	isHeader := func(r row) bool { return r.column(pathColumns...) >= 0 && r.column(labelColumns...) >= 0 }
	t := parseTable(text, isHeader, func(r row) bool { return !isHeader(r) && slices.ContainsFunc(r.cells, isMedia) })
	if !isHeader(t.header) {
		return nil, errors.New("corrections need the headings file and label")
	}
	for _, r := range t.rows {
		in := func(column string) string { return r.cell(t.header.column(column)) }
		c := Correction{File: strings.ReplaceAll(r.cell(t.header.column(pathColumns...)), `\`, "/"), Was: normalName(in("was"))}
		c.Digest = strings.ToLower(strings.TrimPrefix(in("sha256"), digestMark))
		if c.Label, err = r.label(t.header.column(labelColumns...)); err != nil {
			return nil, err
		}
		if at, ok := parseTime(in("time")); ok {
			c.Time = &at
		} else if in("time") != "" {
			return nil, r.errorf("%.60q is not a time in seconds, such as 1.25", in("time"))
		}
		if err := t.check(r); err != nil {
			return nil, err
		}
		corrections = append(corrections, c)
	}
	return corrections, nil
}

// digestMark keeps a spreadsheet from taking a digest for a number.
const digestMark = "x"

// FormatCorrections returns the file that ReadCorrections reads.
func FormatCorrections(corrections []Correction) string {
	lines := []string{escape.CSVRow("file", "label", "was", "time", "sha256")}
	for _, c := range corrections {
		row := c.Row()
		lines = append(lines, row[0]+c.Label+row[1])
	}
	return strings.Join(lines, "")
}

// Row returns the correction's line of that file, in two parts: before and after its label, which needs no quoting.
func (c Correction) Row() [2]string {
	var at, digest string
	if c.Time != nil {
		at = fmt.Sprint(c.Time.Seconds())
	}
	if c.Digest != "" {
		digest = digestMark + c.Digest
	}
	return [2]string{strings.TrimSuffix(escape.CSVRow(c.File, ""), "\n"), escape.CSVRow("", c.Was, at, digest)}
}

// correct applies corrections to the items, and changes no file. Of two for one item, the later holds.
func (s *Set) correct(corrections []Correction) error {
	byDigest, byName := map[string][]int{}, map[string][]int{}
	hashed := slices.ContainsFunc(corrections, func(c Correction) bool { return c.Digest != "" })
	for i, item := range s.Items {
		if byName[filepath.Base(item.Name)] = append(byName[filepath.Base(item.Name)], i); hashed {
			digest := Digest(item.Path)
			byDigest[digest] = append(byDigest[digest], i)
		}
	}
	corrected := slices.Clone(s.Items)
	for _, c := range corrections {
		found := byDigest[c.Digest]
		if c.Digest == "" {
			found = slices.DeleteFunc(slices.Clone(byName[filepath.Base(c.File)]), func(i int) bool { return !c.names(s.Items[i]) })
			if i := slices.IndexFunc(found, func(i int) bool { return s.Items[i].Path != s.Items[found[0]].Path }); i >= 0 {
				return fmt.Errorf("the correction of %s fits both %s and %s: give more of its path", c.File, s.Items[found[0]].Name, s.Items[found[i]].Name)
			}
		}
		applied := false
		for _, i := range found {
			applied = c.apply(s.Items[i], &corrected[i]) || applied
		}
		if !applied {
			s.Unmatched = append(s.Unmatched, c.File)
		}
	}
	for i := range corrected {
		if item := &corrected[i]; item.IsVideo() {
			if item.Spans = slices.DeleteFunc(slices.Clone(item.Spans), func(s Span) bool { return s.Label == Exclude }); !item.IsVideo() {
				item.Label = Exclude
			}
		}
	}
	s.Items = slices.DeleteFunc(corrected, func(item Item) bool { return item.Label == Exclude })
	return nil
}

func (c Correction) names(item Item) bool {
	end := "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Clean(c.File)), "/")
	return strings.HasSuffix("/"+filepath.ToSlash(item.Name), end) || strings.HasSuffix(filepath.ToSlash(item.Path), end)
}

// apply writes the correction of an item to its copy, and reports whether it had any.
func (c Correction) apply(item Item, to *Item) (applied bool) {
	if !item.IsVideo() && (c.Was == "" || c.Was == item.Label) {
		to.Label, applied = c.Label, true
	}
	to.Spans = slices.Clone(to.Spans)
	for i, span := range item.Spans {
		if (c.Was == "" || c.Was == span.Label) && (c.Time == nil || span.Start <= *c.Time && *c.Time < span.End) {
			to.Spans[i].Label, applied = c.Label, true
		}
	}
	return applied
}
