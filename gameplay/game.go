// Package gameplay runs matches of two-player games, and is all that a new game builds on.
//
// A [Match] is pure: it has no clock, goroutine or source of chance, so its options and timed
// inputs replay it exactly. A [Host] wraps a match and supplies the inputs that come from no
// person, which are shuffles and the moves of Kool A.I. Whoever owns a host passes it the players'
// inputs, wakes it at its deadline, and shows each player their own [View].
//
// Every time in this package is on the match's clock, which starts at zero.
package gameplay

import (
	"math/rand/v2"
	"time"
)

// Game describes one game. Apart from its two constructors it is plain data, so that a menu, a
// recogniser or a terminal can serve a game that it has never heard of.
type Game struct {
	Name    string   `json:"name"`
	Title   string   `json:"title"`
	Aliases []string `json:"aliases,omitempty"`
	// Summary gives the rules in a sentence or two.
	Summary string `json:"summary"`
	// Version must grow whenever the same inputs would play out differently.
	Version int `json:"version"`
	// OldestVersion is the oldest that the rules can still replay, by looking at [Table.Version].
	// Zero means Version alone.
	OldestVersion int `json:"-"`

	// Senses and Labels are what the recogniser must run and may answer, besides [None].
	Senses Senses   `json:"senses"`
	Labels []string `json:"labels" zero:"true"`
	// Fling is the move that a fist makes when it is thrown open, if the game has one.
	Fling string `json:"fling,omitempty"`
	// Buttons are all the moves that can be made without a camera. None means that it needs one.
	Buttons []string `json:"buttons,omitempty"`

	// Formats are those that a menu offers; the rules may take more. SoloFormat is the default
	// against Kool A.I., and DuelFormat between people.
	Formats    []string `json:"formats,omitempty"`
	SoloFormat string   `json:"solo_format,omitempty"`
	DuelFormat string   `json:"duel_format,omitempty"`
	// Paced says that [Options.Pace] applies.
	Paced bool `json:"paced,omitempty"`
	// SameScreen says that two people can play at one screen or camera.
	SameScreen bool `json:"same_screen,omitempty"`

	// NewRules sets up one match at a table, or refuses the table's format.
	NewRules func(*Table) (Rules, error) `json:"-"`
	// NewBot makes Kool A.I. for one match. It must take all its chance from the given source.
	NewBot func(Level, *rand.Rand) Bot `json:"-"`
}

// Senses says which parts of a player a game watches.
type Senses struct {
	Hand bool `json:"hand,omitempty"` // the playing hand
	Arms bool `json:"arms,omitempty"` // both hands and the arms
	Eyes bool `json:"eyes,omitempty"`
}

// Rules is the state of one match of one game. It acts through its [Table].
type Rules interface {
	// Start begins play, and begins it again after a pause, which voids the round in flight.
	Start()
	// Play takes a [Move] or [Eyes] input. If it returns an error it must have changed nothing.
	Play(Input) error
	// Show adds what the game knows to the view of v.Seat, who may be [Nobody].
	Show(v *View)
	// Leader is who would win if the match ended now, or [Nobody].
	Leader() Seat
}

// Bot is Kool A.I. at one game. It is given only what a person in its seat would be shown.
type Bot interface {
	// Plan is called once for each [Ask.Turn], with the rounds finished so far. A plan that has
	// not been carried out by the next turn is dropped. A bot can be made in mid-match.
	Plan(v View, past []Round) (Plan, bool)
}

// Observer is a [Bot] that can tell, after a match, which habit of its opponent it caught.
type Observer interface {
	// Habit returns a plain sentence, or nil if there was none.
	Habit(past []Round) Text
}

// Plan is the next move of a [Bot].
type Plan struct {
	Move  string
	After time.Duration
	// Sealed publishes a hash of the move at once, and opens it when the round is over.
	Sealed bool
}
