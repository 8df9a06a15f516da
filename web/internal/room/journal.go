package room

import (
	"fmt"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/web/internal/party"
)

// A Journal outlives the process that runs its room. A room writes to it before it tells anyone
// anything, and ends at its first error, so what players have seen is never lost or changed.
type Journal interface {
	// Claim makes the caller the only one who can append, and returns the entries so far. Of two
	// who claim an empty journal, the first to append has it.
	Claim() ([]Entry, error)
	Append(Entry) error
	// Erase empties the journal, if it is still the caller's.
	Erase()
}

// An Entry is one change to a room.
type Entry struct {
	Fresh  bool                 `json:"fresh,omitempty"` // the entries before this one are no longer needed
	State  *state               `json:"state,omitempty"`
	Match  *gameplay.Transcript `json:"match,omitempty"`  // of a fresh entry: the match so far, if there is one
	Inputs []gameplay.Input     `json:"inputs,omitempty"` // further inputs to it
}

// HasParty reports whether the entry holds a party.
func (e Entry) HasParty() bool { return e.State != nil && e.State.Party != nil }

// state is what a room must remember besides its match's inputs.
type state struct {
	Settings protocol.Settings `json:"settings"`
	Opponent protocol.Opponent `json:"opponent"`
	Players  [2]player         `json:"players"`
	Matches  int               `json:"matches"`
	MatchID  string            `json:"match_id,omitempty"`
	Recorded bool              `json:"recorded,omitempty"`
	Link     int               `json:"link"`
	Practice bool              `json:"practice,omitempty"` // the match sets no high score
	// LateNames were given after the match, by players who began it with none.
	LateNames [2]string `json:"late_names,omitzero"`
	// Party is replaced by a changed copy, never changed in place.
	Party *party.Party `json:"party,omitempty"`
	// EmptySince is when the last player left a room that is kept for its invitation, in Unix milliseconds.
	EmptySince int64 `json:"empty_since,omitempty"`
}

// A player holds a seat. The zero player is an empty seat, or Kool A.I.'s.
type player struct {
	Key      string `json:"key,omitempty"`
	Since    int64  `json:"since,omitempty"` // of the last member to hold it
	Name     string `json:"name,omitempty"`
	Ready    bool   `json:"ready,omitempty"`
	Video    bool   `json:"video,omitempty"`
	Practice bool   `json:"practice,omitempty"`
}

// noJournal is the journal of a server that keeps no records.
type noJournal struct{}

func (noJournal) Claim() ([]Entry, error) { return nil, nil }
func (noJournal) Append(Entry) error      { return nil }
func (noJournal) Erase()                  {}

const (
	// maxUnsaved bounds an entry's size. Inputs that change no view, such as open eyes, otherwise
	// wait for one that does.
	maxUnsaved = 1000
	// A journal is read entry by entry, so after foldEvery it is folded into one, to keep a fail-over
	// quick. A match of more than maxFolded inputs would make that entry too large.
	foldEvery = 24
	maxFolded = 4000
)

// save writes down whatever the members are about to learn.
func (r *room) save() error {
	var log []gameplay.Input
	if r.match != nil {
		log = r.match.Log()
	}
	var e Entry
	if r.state != r.saved {
		e.State = new(r.state)
	}
	switch unsaved := len(log) - r.savedInputs; {
	case e.State == nil && (unsaved == 0 || unsaved < maxUnsaved && !r.viewsStale()):
		return nil
	case r.MatchID != r.saved.MatchID, r.Party != r.saved.Party && len(log) <= maxFolded, r.EmptySince != r.saved.EmptySince, r.entries >= max(foldEvery, len(log)/foldEvery) && len(log) <= maxFolded:
		e.Fresh, e.State, r.entries = true, new(r.state), 0
		if r.match != nil {
			e.Match = new(r.match.Transcript())
		}
	default:
		e.Inputs = log[r.savedInputs:]
	}
	r.saved, r.savedInputs = r.state, len(log)
	r.entries++
	return r.journal.Append(e)
}

// restore rebuilds the room from its journal, paused and with every player away.
func (r *room) restore(past []Entry) error {
	r.entries = len(past)
	var saved state
	var transcript *gameplay.Transcript
	for _, e := range past {
		if e.State != nil {
			saved = *e.State
		}
		if e.Fresh {
			transcript = e.Match
		} else if transcript != nil {
			transcript.Inputs = append(transcript.Inputs, e.Inputs...)
		}
	}
	if saved.Settings.Game == "" {
		return nil
	}
	game, err := r.manager.Games.Find(saved.Settings.Game)
	if err != nil {
		return err
	}
	if transcript != nil {
		match, err := gameplay.Replay(game, *transcript)
		if err != nil {
			return fmt.Errorf("replaying match %s: %w", saved.MatchID, err)
		}
		r.match, r.savedInputs = gameplay.NewHost(match, nil), len(transcript.Inputs)
		r.epoch = r.now.Add(-match.Now())
		r.pause()
	}
	r.game, r.state, r.saved = game, saved, saved
	for _, seat := range r.seats() {
		if r.Players[seat].Key != "" {
			r.awaySince[seat] = time.Now()
		}
	}
	return nil
}
