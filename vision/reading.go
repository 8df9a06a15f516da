package vision

import (
	"time"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/posture"
)

// Labels that do not come from the gesture model alone.
const (
	None     = "none"
	Blink    = "blink"
	EyesOpen = "open"
)

// Senses is a set of things to look at. Networks for the others do not run.
type Senses uint8

// The senses.
const (
	Hand Senses = 1 << iota // the playing hand
	Arms                    // both hands and the arms
	Eyes
)

// A Query says what to look at and which labels may come out. The zero Query asks for a hand move
// of any label if there is one, else Blink if the eyes are shut.
type Query struct {
	Senses Senses   // all of them, if empty
	Labels []string // besides None; any, if empty
}

func (q Query) wants(senses Senses) bool { return q.Senses == 0 || q.Senses&senses != 0 }

// A Reason says why a frame's label is None.
type Reason string

// The reasons.
const (
	NoHand     Reason = "no_hand"
	NoFace     Reason = "no_face"
	EyesHidden Reason = "eyes_hidden"
	TooDark    Reason = "too_dark"
	TooFar     Reason = "too_far"
	TooNear    Reason = "too_near"
	Unsure     Reason = "unsure"
)

// A Reading is what one frame shows.
type Reading struct {
	Time   time.Duration // the frame's
	Label  string
	Score  float32       // how sure the label is, from 0 to 1
	Reason Reason        // empty unless the label is None
	Hands  []hand.Hand   // the player's first
	Arms   *posture.Arms // nil unless they were asked for and found
}

// withdraw turns a move that is not believed into None, with the score that the move left over.
func (r *Reading) withdraw() { r.Label, r.Score, r.Reason = None, 1-r.Score, Unsure }
