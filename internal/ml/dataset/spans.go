package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/handplay/handplay/internal/userfile"
	"github.com/handplay/handplay/vision/frame"
)

const (
	spansSuffix = ".labels.csv"

	// forever ends the span of a video that has one label throughout.
	forever time.Duration = math.MaxInt64
)

// readSpansFile reads NAME.labels.csv for each video called NAME beside it.
func (t *tree) readSpansFile(path string) error {
	name := filepath.Base(path)
	name = name[:len(name)-len(spansSuffix)]
	videos := filesIn(filepath.Dir(path), func(file string) bool {
		return frame.IsVideo(file) && (strings.EqualFold(stem(file), name) || strings.EqualFold(file, name))
	})
	for _, video := range videos {
		if err := t.addVideo(video, path); err != nil {
			return err
		}
	}
	if len(videos) > 0 {
		return nil
	}
	if err := t.readListing(path); !errors.Is(err, errStray) {
		return err
	}
	t.unreadable = append(t.unreadable, fmt.Errorf("%s: no video called %s lies beside it", path, name))
	return nil
}

func (t *tree) addVideo(video, labels string) error {
	text, err := userfile.ReadText(labels, maxText)
	if err != nil {
		return err
	}
	spans, err := parseSpans(text)
	if err != nil {
		return fmt.Errorf("%s: %w", labels, err)
	}
	t.annotated[filepath.Dir(labels)] = true
	t.add(Item{Path: video, Spans: spans})
	return nil
}

var (
	startColumns = []string{"start_s", "start", "start_time", "start_sec", "start_seconds", "begin", "from"}
	endColumns   = []string{"end_s", "end", "end_time", "end_sec", "end_seconds", "stop", "to"}
)

func parseSpans(text string) ([]Span, error) {
	t := parseTable(text, func(r row) bool { return r.column(labelColumns...) >= 0 || r.column(startColumns...) >= 0 }, hasTwoTimes)
	if len(t.rows) == 0 {
		return nil, errors.New("no rows of start_s,end_s,label")
	}
	columns, headless := [3]int{0, 1, 2}, len(t.header.cells) == 0
	if headless {
		t.header.cells = make([]string, len(columns))
	} else {
		columns = [3]int{t.header.column(startColumns...), t.header.column(endColumns...), t.header.column(labelColumns...)}
	}
	if slices.Contains(columns[:], -1) {
		return nil, t.header.errorf("the columns must be start_s, end_s and label, with times in seconds")
	}

	type numbered struct {
		Span
		row
	}
	list := make([]numbered, len(t.rows))
	for i, r := range t.rows {
		span, err := parseSpan(r, columns)
		if err = cmp.Or(t.check(r), err); err != nil {
			return nil, err
		}
		list[i] = numbered{span, r}
	}
	slices.SortStableFunc(list, func(a, b numbered) int { return cmp.Compare(a.Start, b.Start) })
	list = slices.CompactFunc(list, func(a, b numbered) bool { return a.Span == b.Span })
	spans := make([]Span, len(list))
	for i, next := range list {
		if i > 0 && next.Start < list[i-1].End {
			return nil, next.errorf("starts before the span on line %d ends", list[i-1].line)
		}
		spans[i] = next.Span
	}
	return spans, nil
}

func hasTwoTimes(r row) bool {
	n := 0
	for _, cell := range r.cells {
		if _, ok := parseTime(cell); ok {
			n++
		}
	}
	return n >= 2
}

func parseSpan(r row, columns [3]int) (Span, error) {
	var times [2]time.Duration
	for i := range times {
		var ok bool
		if times[i], ok = parseTime(r.cell(columns[i])); !ok {
			return Span{}, r.errorf("%.60q is not a time in seconds, such as 1.25", r.cell(columns[i]))
		}
	}
	if times[1] <= times[0] {
		return Span{}, r.errorf("the end, %s, is not after the start, %s", r.cell(columns[1]), r.cell(columns[0]))
	}
	name, err := r.label(columns[2])
	return Span{times[0], times[1], name}, err
}

// parseTime reads seconds, or minutes and seconds as a player shows them, to the millisecond.
func parseTime(cell string) (time.Duration, bool) {
	const longest = 1e6
	seconds := 0.0
	for part := range strings.SplitSeq(strings.TrimSpace(strings.TrimSuffix(cell, "s")), ":") {
		n, ok := number(part)
		if seconds = seconds*60 + n; !ok || n < 0 || seconds > longest {
			return 0, false
		}
	}
	return time.Duration(math.Round(seconds*1000)) * time.Millisecond, true
}
