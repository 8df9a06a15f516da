package classify

import (
	"time"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/observation"
	"github.com/handplay/handplay/vision/posture"
)

// A Reason says why a frame's label is none.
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
	Moving     Reason = "moving" // it may be the start of a taught gesture that moves
)

// A Reading is what one frame shows of one player.
type Reading struct {
	Time          time.Duration // the frame's
	Label         string
	Score         float32          // how sure the label is, from 0 to 1
	Reason        Reason           // empty unless the label is none
	Lasted        time.Duration    // how long a gesture that moves has been under way; zero for others
	Hands         []hand.Hand      // the playing hand first
	Arms          *posture.Arms    // nil unless they were asked for and found
	Width, Height int              // of the picture that the positions are in
	Repeated      bool             // the frame was the same as the last; checked only for eyes
	Part          observation.Part // of the picture, where the player stands

	// Players has a reading for each player, from left to right, if the query is for more than one.
	// The fields above are then those of the first, but with everyone's hands.
	Players []Reading
}

// Each returns the reading of each player, of which there may be one.
func (r *Reading) Each() []Reading {
	if r.Players == nil {
		return []Reading{*r}
	}
	return r.Players
}

// Join returns one reading for a frame's players.
func Join(players []Reading) Reading {
	r := players[0]
	if len(players) == 1 {
		return r
	}
	r.Hands, r.Players = nil, players
	for _, player := range players {
		r.Hands = append(r.Hands, player.Hands...)
	}
	return r
}

// Resize moves every position to its place on a larger or smaller copy of the picture.
func (r *Reading) Resize(width, height int) {
	if r.Players != nil {
		for i := range r.Players {
			r.Players[i].Resize(width, height)
		}
		*r = Join(r.Players)
		return
	}
	k := float32(width) / float32(r.Width)
	r.Width, r.Height = width, height
	for i := range r.Hands {
		for j, p := range r.Hands[i].Landmarks {
			r.Hands[i].Landmarks[j] = p.Mul(k)
		}
	}
	if r.Arms != nil {
		for i := range r.Arms {
			for _, joint := range []*posture.Joint{&r.Arms[i].Shoulder, &r.Arms[i].Elbow, &r.Arms[i].Wrist} {
				joint.Point = joint.Mul(k)
			}
		}
	}
}
