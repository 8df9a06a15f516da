package records

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/handplay/handplay/internal/escape"
)

// exportVersion is the version of the JSON export.
const exportVersion = 1

var csvHeader = []string{
	"id", "finished", "game", "level", "format", "ending", "player", "opponent",
	"result", "wins", "losses", "ties", "points", "opponent_points",
}

// WriteCSV writes a row for each match, newest first, from the first player's side.
func (s *Store) WriteCSV(ctx context.Context, w io.Writer, f Filter) error {
	out := bufio.NewWriter(w)
	if err := writeRow(out, csvHeader); err != nil {
		return err
	}
	err := s.matches(ctx, f, false, func(m Match) error {
		a, b := m.Players[0], m.Players[1]
		return writeRow(out, []string{
			cell(m.ID), m.Finished.Format(time.RFC3339), cell(m.Game), cell(string(m.Level)), cell(m.Format), cell(string(m.Ending)),
			cell(a.Name), cell(b.Name), cell(string(a.Result)),
			strconv.Itoa(a.Wins), strconv.Itoa(a.Losses), strconv.Itoa(a.Ties), strconv.Itoa(a.Points), strconv.Itoa(b.Points),
		})
	})
	if err != nil {
		return err
	}
	return out.Flush()
}

// writeRow is used because package csv cannot be made to quote a cell with a semicolon.
func writeRow(w io.Writer, cells []string) error {
	_, err := fmt.Fprintln(w, strings.Join(cells, ","))
	return err
}

// formulaStart finds where a spreadsheet could start a formula. One that splits at semicolons sees
// quotation marks only at the start of its own cells, so quoting alone does not stop it.
var formulaStart = regexp.MustCompile(`(^|;)([\s\pZ"]*[=+@-])`)

// cell quotes a user's text, and keeps it from being run by a spreadsheet or obeyed by a terminal.
func cell(text string) string {
	text = formulaStart.ReplaceAllString(escape.Text(text), "$1'$2")
	if strings.ContainsAny(text, `",;`) || text != strings.TrimSpace(text) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// WriteJSON writes one document that holds each match with its transcript, newest first. It keeps
// only one match in memory at a time.
func (s *Store) WriteJSON(ctx context.Context, w io.Writer, f Filter) error {
	// The opening waits for the first row, so that records which cannot be read write nothing.
	opening, comma := fmt.Sprintf(`{"version":%d,"matches":[`, exportVersion), ""
	err := s.matches(ctx, f, true, func(m Match) error {
		line, err := json.Marshal(m)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(w, "%s%s\n%s", opening, comma, line)
		opening, comma = "", ","
		return err
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s\n]}\n", opening)
	return err
}
