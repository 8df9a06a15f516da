// Package gesture declares the names of the built-in gestures, and what must be seen to read each.
package gesture

import (
	"slices"

	"github.com/handplay/handplay/vision/hand"
)

// The built-in labels. A trained model may add others.
const (
	Rock     = "rock"
	Paper    = "paper"
	Scissors = "scissors"
	Lizard   = "lizard"
	Spock    = "spock"
	Reload   = "reload"
	Shoot    = "shoot"
	Block    = "block"
	Blink    = "blink"
	EyesOpen = "open"
	None     = "none"
)

// Throws returns the moves of rock-paper-scissors-lizard-Spock, which mean the same in any direction.
func Throws() []string { return []string{Rock, Paper, Scissors, Lizard, Spock} }

// Moves returns the labels that the built-in model reads from hands and arms, except None.
func Moves() []string { return append(Throws(), Reload, Shoot, Block) }

// Builtin returns every built-in label.
func Builtin() []string { return append(Moves(), Blink, EyesOpen, None) }

// IsDeliberate reports whether a label is something that a player does on purpose.
func IsDeliberate(label string) bool { return label != "" && label != None && label != EyesOpen }

// Shape returns the shape of a hand that shows a label.
func Shape(label string) hand.Shape {
	switch label {
	case Rock:
		return hand.Fist
	case Paper, Spock:
		return hand.Flat
	case Scissors:
		return hand.Vee
	case Lizard:
		return hand.Beak
	case Reload, Shoot:
		return hand.Pointing
	case None:
		return hand.OtherShape
	}
	return hand.AnyShape
}

// Senses is a set of body parts to look at. The networks for the other parts do not run.
type Senses uint8

// The senses.
const (
	Hand Senses = 1 << iota // the playing hand
	Arms                    // both hands and the arms
	Eyes
)

// Needs returns the body part that must be in view for a label to be read.
func Needs(label string) Senses {
	switch label {
	case Block:
		return Arms
	case Blink, EyesOpen:
		return Eyes
	}
	return Hand
}

// A Query says what to look at and which labels may come out. The zero Query asks for a hand move
// of any label if there is one, else Blink if the eyes are shut.
type Query struct {
	Senses Senses   // all of them, if empty
	Labels []string // besides None; any, if empty
	// Players is 2 for two people side by side. By default there is one.
	Players int
	// Fling, if set, is the label of the event that a fist makes when it is thrown open.
	Fling string
}

// Wants reports whether q looks at any of the senses.
func (q Query) Wants(senses Senses) bool { return q.Senses == 0 || q.Senses&senses != 0 }

// Allows reports whether label may come out.
func (q Query) Allows(label string) bool {
	return len(q.Labels) == 0 || label == None || slices.Contains(q.Labels, label)
}
