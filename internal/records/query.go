package records

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/handplay/handplay/gameplay"
)

// People is the [Filter.Level] of matches between two people.
const People gameplay.Level = "people"

// Filter picks records. The zero value picks them all.
type Filter struct {
	Game  string
	Level gameplay.Level
	// Name is a person's, in any case.
	Name string
	// Before picks matches that finished earlier, and Since those that finished then or later.
	Before, Since time.Time
	// Limit is the most rows to return; of high scores, for each game and level. Delete ignores it.
	Limit int
}

// where returns the filter as a condition on matches m. If Name is set it adds named, a condition
// that takes the name's key.
func (f Filter) where(named string) (string, []any) {
	conditions, args := []string{"true"}, []any(nil)
	add := func(condition string, arg any) { conditions, args = append(conditions, condition), append(args, arg) }
	if f.Game != "" {
		add("m.game = ?", f.Game)
	}
	if f.Level == People {
		add("m.level = ?", "")
	} else if f.Level != "" {
		add("m.level = ?", f.Level)
	}
	if f.Name != "" {
		add(named, NameKey(f.Name))
	}
	if !f.Before.IsZero() {
		add("m.finished < ?", f.Before.UnixMilli())
	}
	if !f.Since.IsZero() {
		add("m.finished >= ?", f.Since.UnixMilli())
	}
	return strings.Join(conditions, " AND "), args
}

const (
	eitherPlayer = "m.number IN (SELECT match FROM players WHERE name_key = ?)"
	thisPlayer   = "p.name_key = ?"
)

func (f Filter) limit() int64 {
	if f.Limit <= 0 {
		return 1<<63 - 1
	}
	return int64(f.Limit)
}

// List returns matches without their transcripts, newest first.
func (s *Store) List(ctx context.Context, f Filter) ([]Match, error) {
	matches := []Match{}
	err := s.matches(ctx, f, false, func(m Match) error {
		matches = append(matches, m)
		return nil
	})
	return matches, err
}

// matches calls each for one match at a time, newest first.
func (s *Store) matches(ctx context.Context, f Filter, withTranscripts bool, each func(Match) error) error {
	where, args := f.where(eitherPlayer)
	column := "NULL"
	if withTranscripts {
		column = "(SELECT json FROM transcripts t WHERE t.match = m.number)"
	}
	return s.query(ctx, func(rows *sql.Rows) error {
		var (
			m          Match
			finished   int64
			transcript []byte
		)
		fields := []any{&m.ID, &finished, &m.Game, &m.Level, &m.Format, &m.Ending, &m.Practice, &transcript}
		for seat := range m.Players {
			p := &m.Players[seat]
			fields = append(fields, &p.Name, &p.Result, &p.Wins, &p.Losses, &p.Ties, &p.Points)
		}
		if err := rows.Scan(fields...); err != nil {
			return s.explain(err)
		}
		if withTranscripts && json.Unmarshal(transcript, &m.Transcript) != nil {
			return s.explain(fmt.Errorf("match %s: %w", m.ID, ErrCorrupt))
		}
		m.Finished = time.UnixMilli(finished).UTC()
		return each(m)
	}, `
		SELECT m.id, m.finished, m.game, m.level, m.format, m.ending, m.practice, `+column+`,
			a.name, a.result, a.wins, a.losses, a.ties, a.points,
			b.name, b.result, b.wins, b.losses, b.ties, b.points
		FROM matches m
			JOIN players a ON a.match = m.number AND a.seat = 0
			JOIN players b ON b.match = m.number AND b.seat = 1
		WHERE `+where+` ORDER BY m.finished DESC, m.number DESC LIMIT ?`, append(args, f.limit())...)
}

// Standing counts one person's matches of one game. Those who gave no name share one.
type Standing struct {
	Game string `json:"game"`
	Name string `json:"name"`
	gameplay.Score
}

// Standings returns the win counts, by game and then most wins first.
func (s *Store) Standings(ctx context.Context, f Filter) ([]Standing, error) {
	where, args := f.where(thisPlayer)
	standings := []Standing{}
	err := s.query(ctx, func(rows *sql.Rows) error {
		var row Standing
		err := rows.Scan(&row.Game, &row.Name, &row.Wins, &row.Losses, &row.Ties)
		standings = append(standings, row)
		return s.explain(err)
	}, `
		SELECT m.game, min(p.name), sum(p.result = 'win') AS won, sum(p.result = 'loss') AS lost, sum(p.result = 'tie')
		FROM matches m JOIN players p ON p.match = m.number
		WHERE p.name_key NOT NULL AND `+where+`
		GROUP BY m.game, p.name_key ORDER BY m.game, won DESC, lost, p.name_key LIMIT ?`, append(args, f.limit())...)
	return standings, err
}

// HighScore is one person's best match of one game at one level.
type HighScore struct {
	Game string `json:"game"`
	// Level is Kool A.I.'s, or "" between people.
	Level gameplay.Level `json:"level"`
	Player
	Finished time.Time `json:"finished"`
}

// HighScores returns the best scores by game and level, best first, and of equals the earliest.
// Only a match that was played out counts, so that stopping while ahead gains nothing. Practice does not,
// nor does a match with no points.
func (s *Store) HighScores(ctx context.Context, f Filter) ([]HighScore, error) {
	where, args := f.where(thisPlayer)
	scores := []HighScore{}
	err := s.query(ctx, func(rows *sql.Rows) error {
		var (
			h        HighScore
			finished int64
		)
		err := rows.Scan(&h.Game, &h.Level, &h.Name, &h.Result, &h.Wins, &h.Losses, &h.Ties, &h.Points, &finished)
		h.Finished = time.UnixMilli(finished).UTC()
		scores = append(scores, h)
		return s.explain(err)
	}, `
		WITH tries AS (
			SELECT m.game, m.level, m.finished, p.*,
				row_number() OVER (PARTITION BY m.game, m.level, p.name_key ORDER BY p.points DESC, m.finished) AS try
			FROM matches m JOIN players p ON p.match = m.number
			WHERE m.ending = 'played' AND NOT m.practice AND p.points > 0 AND p.name_key NOT NULL AND `+where+`
		), bests AS (
			SELECT *, row_number() OVER (PARTITION BY game, level ORDER BY points DESC, finished, seat) AS place
			FROM tries WHERE try = 1
		)
		SELECT game, level, name, result, wins, losses, ties, points, finished
		FROM bests WHERE place <= ? ORDER BY game, level, place`, append(args, f.limit())...)
	return scores, err
}

// Delete erases matches, with both players' results and the transcripts, and returns how many.
func (s *Store) Delete(ctx context.Context, f Filter) (int, error) {
	if !s.exists() {
		return 0, nil
	}
	where, args := f.where(eitherPlayer)
	var deleted int64
	err := s.write(ctx, func(tx *sql.Tx) error {
		result, err := tx.ExecContext(ctx, "DELETE FROM matches AS m WHERE "+where, args...)
		if err == nil {
			deleted, err = result.RowsAffected()
		}
		return err
	})
	if err != nil {
		return 0, err
	}
	// The write-ahead log holds old copies of the pages that were just wiped.
	return int(deleted), s.checkpoint(ctx, "TRUNCATE")
}
