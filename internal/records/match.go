package records

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/handplay/handplay/gameplay"
)

// Match is the record of a finished match.
type Match struct {
	ID       string    `json:"id"`
	Finished time.Time `json:"finished"`
	Game     string    `json:"game"`
	// Level is Kool A.I.'s, or "" between people.
	Level   gameplay.Level  `json:"level"`
	Format  string          `json:"format"`
	Ending  gameplay.Ending `json:"ending"`
	Players [2]Player       `json:"players"`
	// Practice says that the match had a chosen seed, scripted moves or a video. It sets no high score.
	Practice bool `json:"practice,omitempty"`
	// Renamed counts how often the match has been given to be saved again, with a name that it lacked.
	Renamed int `json:"-"`
	// Transcript replays the match. [Store.List] leaves it out.
	Transcript *gameplay.Transcript `json:"transcript,omitempty"`
}

// Player is how a match went for one seat. The score counts rounds.
type Player struct {
	// Name is "" for a person who gave none.
	Name   string          `json:"name"`
	Result gameplay.Result `json:"result"`
	gameplay.Score
	Points int `json:"points"`
}

// NewID returns an id that no other match has.
func NewID() string { return rand.Text() }

// Of returns the record of a match that is over. It may be handed to another goroutine.
func Of(id string, m *gameplay.Match, finished time.Time) Match {
	o := m.Options()
	record := Match{
		ID: id, Finished: finished.UTC().Truncate(time.Millisecond),
		Game: m.Game().Name, Level: o.Level, Format: o.Format, Transcript: new(m.Transcript()),
	}
	for seat, name := range o.Names {
		if o.IsBot(gameplay.Seat(seat)) {
			name = gameplay.BotName
		}
		v := m.View(gameplay.Seat(seat))
		record.Ending, record.Players[seat] = v.Ending, Player{name, v.Result, v.Score, v.Points}
	}
	return record
}

// Save stores matches, all or none. Once it returns they survive the program being killed. A match
// whose id is already stored only gives names to the players who had none, so saving again is safe.
func (s *Store) Save(ctx context.Context, matches ...Match) error {
	for _, m := range matches {
		if m.ID == "" || m.Ending == "" || m.Transcript == nil {
			return fmt.Errorf("match %q cannot be recorded: it needs an id, an ending and a transcript", m.ID)
		}
	}
	err := s.write(ctx, func(tx *sql.Tx) error {
		for _, m := range matches {
			if err := insert(ctx, tx, m); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		// So that records.db alone, copied or moved without its write-ahead log, has every match.
		_ = s.checkpoint(ctx, "PASSIVE") // the matches are safe either way
	}
	return err
}

func insert(ctx context.Context, tx *sql.Tx, m Match) error {
	var number int64
	err := tx.QueryRowContext(ctx, `
		INSERT INTO matches (id, finished, game, level, format, ending, practice) VALUES (?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (id) DO NOTHING RETURNING number`,
		m.ID, m.Finished.UnixMilli(), m.Game, m.Level, m.Format, m.Ending, m.Practice).Scan(&number)
	if errors.Is(err, sql.ErrNoRows) {
		return addNames(ctx, tx, m)
	}
	if err != nil {
		return err
	}
	for seat, p := range m.Players {
		key := sql.NullString{String: NameKey(p.Name), Valid: !gameplay.Options{Level: m.Level}.IsBot(gameplay.Seat(seat))}
		if _, err := tx.ExecContext(ctx, `
			INSERT INTO players (match, seat, name, name_key, result, wins, losses, ties, points)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			number, seat, p.Name, key, p.Result, p.Wins, p.Losses, p.Ties, p.Points); err != nil {
			return err
		}
	}
	transcript, err := json.Marshal(m.Transcript)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, "INSERT INTO transcripts (match, json) VALUES (?, ?)", number, string(transcript))
	return err
}

func addNames(ctx context.Context, tx *sql.Tx, m Match) error {
	for seat, p := range m.Players {
		if _, err := tx.ExecContext(ctx, `
			UPDATE players SET name = ?, name_key = ?
			WHERE match = (SELECT number FROM matches WHERE id = ?) AND seat = ? AND name = ''`,
			p.Name, NameKey(p.Name), m.ID, seat); err != nil {
			return err
		}
	}
	return nil
}

// NameKey is the same for names that differ only in case, spacing or how accents are encoded.
func NameKey(name string) string {
	return norm.NFC.String(cases.Fold().String(strings.Join(strings.Fields(name), " ")))
}
