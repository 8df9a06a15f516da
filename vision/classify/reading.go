package classify

import (
	"time"

	"github.com/handplay/handplay/vision/hand"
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
)

// A Reading is what one frame shows of one player.
type Reading struct {
	Time          time.Duration // the frame's
	Label         string
	Score         float32       // how sure the label is, from 0 to 1
	Reason        Reason        // empty unless the label is none
	Hands         []hand.Hand   // the playing hand first
	Arms          *posture.Arms // nil unless they were asked for and found
	Width, Height int           // of the picture that the positions are in
	Repeated      bool          // the frame was the same as the last; checked only for eyes
}

// Resize moves every position to its place on a larger or smaller copy of the picture.
func (r *Reading) Resize(width, height int) {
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
