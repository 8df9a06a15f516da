package dataset

import (
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/handplay/handplay/internal/ml/label"
)

// A row is a line of a CSV file that has something on it.
type row struct {
	line  int
	cells []string
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r row) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", r.line, fmt.Errorf(format, args...))
}

func (r row) label(column int) (string, error) {
	if r.cell(column) == "" {
		return "", r.errorf("no label (write none for no gesture)")
	}
	if strings.ContainsFunc(r.cell(column), unicode.IsControl) {
		return "", r.errorf("the label %.60q has a line break or a control character in it", r.cell(column))
	}
	name, err := label.Normalize(r.cell(column))
	if err != nil {
		return "", r.errorf("%w", err)
	}
	return name, nil
}

// column returns the first column of a header that has one of the names, by their order, or -1.
func (r row) column(names ...string) int {
	for _, name := range names {
		if i := slices.IndexFunc(r.cells, func(cell string) bool { return normalName(cell) == name }); i >= 0 {
			return i
		}
	}
	return -1
}

var labelColumns = []string{"label", "labels", "class_name", "class", "gesture", "category", "move", "tag"}

// A table is a CSV file without its title.
type table struct {
	header row // has no cells if the file has none
	rows   []row
}

// parseTable splits text by the separator that makes the most rows look like data. The header is the
// last row that looks like one before the data; whatever is above both is a title.
func parseTable(text string, isHeader, isData func(row) bool) table {
	var rows []row
	best := -1
	for _, separator := range ",;\t|" {
		candidate, score := split(text, separator), 0
		for _, r := range candidate {
			if len(r.cells) > 1 && (isData(r) || isHeader(r)) {
				score++
			}
		}
		if score > best {
			rows, best = candidate, score
		}
	}
	first := slices.IndexFunc(rows, func(r row) bool { return len(r.cells) > 1 && isData(r) })
	if first < 0 {
		first = len(rows)
	}
	for i := first - 1; i >= 0; i-- {
		if header := rows[i]; len(header.cells) > 1 && isHeader(header) {
			repeated := func(r row) bool { return slices.Equal(r.cells, header.cells) }
			return table{header, slices.DeleteFunc(rows[i+1:], repeated)}
		}
	}
	return table{rows: rows[first:]}
}

func split(text string, separator rune) []row {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
	var rows []row
	for {
		cells, err := reader.Read()
		if err != nil { // with lazy quotes, only the end
			return rows
		}
		line, _ := reader.FieldPos(0)
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		for len(cells) > 0 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		// A spreadsheet's #N/A is a mistake to report, and "# a remark" is not.
		if len(cells) > 0 && !strings.HasPrefix(cells[0], "# ") {
			rows = append(rows, row{line, cells})
		}
	}
}

// check refuses a row whose cells have run together or come apart.
func (t table) check(r row) error {
	if slices.ContainsFunc(r.cells, func(cell string) bool { return strings.Count(cell, "\n") > 0 && strings.ContainsAny(cell, ",;\t") }) {
		return r.errorf("a quotation mark is never closed")
	}
	if len(t.header.cells) > 0 && len(r.cells) > len(t.header.cells) {
		return r.errorf("%d values under %d headings (put quotation marks round a value with a comma in it)", len(r.cells), len(t.header.cells))
	}
	return nil
}

// number reads a finite number with a decimal point or a decimal comma.
func number(cell string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return n, err == nil && !math.IsNaN(n) && !math.IsInf(n, 0)
}
