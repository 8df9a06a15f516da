package gameplay

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

// Seat is a place at the table.
type Seat int8

// The two seats, and the lack of one.
const (
	Nobody Seat = iota - 1 // a spectator, or the winner of a tie
	First
	Second // where Kool A.I. sits when it plays
)

// Other returns the seat opposite.
func (s Seat) Other() Seat {
	if s == Nobody {
		return Nobody
	}
	return First + Second - s
}

// Ahead returns the seat that has more of something, or [Nobody].
func Ahead(amounts [2]int) Seat {
	switch {
	case amounts[First] > amounts[Second]:
		return First
	case amounts[First] < amounts[Second]:
		return Second
	}
	return Nobody
}

// Level is how well Kool A.I. plays.
type Level string

// The levels.
const (
	Easy    Level = "easy"
	Classic Level = "classic"
	Hard    Level = "hard"
)

// Pace is what moves a game of simultaneous throws along.
type Pace string

// The paces.
const (
	OnBeat  Pace = "beat"  // both throw on "Go!"
	ByThrow Pace = "throw" // a round ends when both have thrown, and the next opens at once
	// Automatic is ByThrow while someone plays Kool A.I. with no camera, and otherwise OnBeat.
	Automatic Pace = "auto"
)

// BotName is the name of the computer's player.
const BotName = "Kool A.I."

const defaultPatience = 30 * time.Second

// Options are the choices made before a match.
type Options struct {
	// Level seats Kool A.I. in the [Second] seat. Without one, two people play.
	Level  Level  `json:"level,omitempty"`
	Format string `json:"format,omitempty"`
	// Pace is [OnBeat] by default. A game that is not paced drops it.
	Pace Pace `json:"pace,omitempty"`
	// Names appear in messages as they are given, and may be empty.
	Names [2]string `json:"names"`
	// Cameras says who plays by camera, and so has no hand free for a button, such as the one that deals.
	Cameras    [2]bool `json:"cameras"`
	SameScreen bool    `json:"same_screen,omitempty"`
	// Patience is how long a move is waited for where no beat sets the time. By default that is
	// 30 s between people who are apart, and for ever otherwise.
	Patience time.Duration `json:"patience_ns,omitempty"`
}

// Name returns what to call the player in a seat.
func (o Options) Name(s Seat) string {
	if o.IsBot(s) {
		return BotName
	}
	if o.Names[s] != "" {
		return o.Names[s]
	}
	return [2]string{"Player 1", "Player 2"}[s]
}

// CurrentPace returns the pace, with [Automatic] decided by the cameras.
func (o Options) CurrentPace() Pace {
	switch {
	case o.Pace != Automatic:
		return o.Pace
	case o.IsBot(Second) && !o.Cameras[First]:
		return ByThrow
	}
	return OnBeat
}

// IsBot reports whether Kool A.I. has the seat.
func (o Options) IsBot(s Seat) bool { return s == Second && o.Level != "" }

// Resolve fills in the game's defaults, and refuses options that it cannot be played with.
func (g *Game) Resolve(o Options) (Options, error) {
	m, err := newMatch(g, o, g.Version)
	if err != nil {
		return Options{}, err
	}
	return m.Options(), nil
}

func (g *Game) check(o Options) error {
	switch {
	case o.Level != "" && o.Level != Easy && o.Level != Classic && o.Level != Hard:
		return fmt.Errorf("there is no level %q: choose easy, classic or hard", o.Level)
	case o.Pace != "" && o.Pace != OnBeat && o.Pace != ByThrow && o.Pace != Automatic:
		return fmt.Errorf("there is no pace %q: choose beat, throw or auto", o.Pace)
	case o.Level != "" && g.NewBot == nil:
		return fmt.Errorf("%s does not play %s: play it against a person", BotName, g.Name)
	case o.Format != "" && len(g.Formats) == 0:
		return fmt.Errorf("%s has no formats: leave out %q", g.Name, o.Format)
	case o.SameScreen && !g.SameScreen:
		return fmt.Errorf("%s cannot be played at one screen: use a room", g.Name)
	case o.SameScreen && o.Level != "":
		return fmt.Errorf("two people at one screen leave no seat for %s: leave out the level", BotName)
	case o.Patience < 0:
		return fmt.Errorf("the wait for a move is %v: it cannot be negative", o.Patience)
	}
	return nil
}

func (g *Game) withDefaults(o Options) Options {
	format := g.SoloFormat
	if o.Level == "" {
		format = g.DuelFormat
		if !o.SameScreen {
			o.Patience = cmp.Or(o.Patience, defaultPatience)
		}
	}
	o.Format = cmp.Or(strings.ToLower(strings.TrimSpace(o.Format)), format)
	o.Pace = cmp.Or(o.Pace, OnBeat)
	if !g.Paced {
		o.Pace = ""
	}
	return o
}
