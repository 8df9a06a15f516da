package records

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/handplay/handplay/internal/plain"
)

// exportVersion is the version of the JSON export.
const exportVersion = 1

var csvHeader = []string{
	"id", "finished", "game", "level", "format", "ending", "player", "opponent",
	"result", "wins", "losses", "ties", "points", "opponent_points",
}

// WriteCSV writes a row for each match, newest first, from the first player's side.
func (s *Store) WriteCSV(ctx context.Context, w io.Writer, f Filter) error {
	out := csv.NewWriter(w)
	if err := out.Write(csvHeader); err != nil {
		return err
	}
	err := s.matches(ctx, f, false, func(m Match) error {
		a, b := m.Players[0], m.Players[1]
		return out.Write([]string{
			cell(m.ID), m.Finished.Format(time.RFC3339), m.Game, string(m.Level), cell(m.Format), string(m.Ending),
			cell(a.Name), cell(b.Name), string(a.Result),
			strconv.Itoa(a.Wins), strconv.Itoa(a.Losses), strconv.Itoa(a.Ties), strconv.Itoa(a.Points), strconv.Itoa(b.Points),
		})
	})
	if err != nil {
		return err
	}
	out.Flush()
	return out.Error()
}

// cell keeps a user's text from being run as a formula by a spreadsheet, or obeyed by a terminal.
func cell(text string) string {
	text = plain.Text(text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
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
