package records

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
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
	if _, err := out.WriteString(escape.CSVRow(csvHeader...)); err != nil {
		return err
	}
	err := s.matches(ctx, f, false, func(m Match) error {
		a, b := m.Players[0], m.Players[1]
		_, err := out.WriteString(escape.CSVRow(
			m.ID, m.Finished.Format(time.RFC3339), m.Game, string(m.Level), m.Format, string(m.Ending),
			a.Name, b.Name, string(a.Result),
			strconv.Itoa(a.Wins), strconv.Itoa(a.Losses), strconv.Itoa(a.Ties), strconv.Itoa(a.Points), strconv.Itoa(b.Points),
		))
		return err
	})
	if err != nil {
		return err
	}
	return out.Flush()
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
