// Package observation declares what the networks find in one frame. It is plain data that can be
// saved as JSON, so the later steps can be tested and tuned without a picture.
package observation

import (
	"time"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/posture"
)

// An Observation is everything found in one frame, whoever it belongs to.
type Observation struct {
	Time       time.Duration  `json:"time"`  // of capture
	Width      int            `json:"width"` // of the picture that all positions are in, in pixels
	Height     int            `json:"height"`
	Brightness float32        `json:"brightness"`         // the mean level, from 0 to 255
	Repeated   bool           `json:"repeated,omitempty"` // the pixels equal the last frame's; checked only for eyes
	Hands      []hand.Hand    `json:"hands,omitempty"`
	Faces      []Face         `json:"faces,omitempty"`
	Arms       []posture.Arms `json:"arms,omitempty"`
	Pictures   []Scores       `json:"pictures,omitempty"` // for each Part, from a gesture model that reads pixels
}

// A Face is the direction of a head, and the state of its eyes.
type Face struct {
	Eyes  [2]Eye  `json:"eyes"`  // the person's right, then left
	Yaw   float32 `json:"yaw"`   // in degrees from facing the camera, to the picture's right
	Pitch float32 `json:"pitch"` // in degrees, downward
}

// Within reports whether the head is turned by at most these angles, in degrees.
func (f *Face) Within(yaw, pitch float32) bool {
	return max(f.Yaw, -f.Yaw) <= yaw && max(f.Pitch, -f.Pitch) <= pitch
}

// An Eye is one eye of a Face.
type Eye struct {
	Centre hand.Point `json:"centre"`
	Aspect float32    `json:"aspect"` // the gap between the eyelids, divided by the eye's width
	Light  float32    `json:"light"`  // the upper eyelid's brightness, divided by the cheek's
	Cover  float32    `json:"cover"`  // the log odds that something hides the eye
}

// Scores are a gesture model's answer: a value from 0 to 1 for each label.
type Scores struct {
	Labels []string  `json:"labels"`
	Values []float32 `json:"values"`
	// Independent is true of a detector, whose labels do not compete: a frame may hold several things, or none.
	Independent bool `json:"independent,omitempty"`
	// Shapes has the shape of hand that goes with each label. It is nil for another program's model.
	Shapes []hand.Shape `json:"-"`
}

// A Part is where one player stands: a strip of the picture, counted from the left among equal ones.
// The zero Part is the whole picture.
type Part struct{ Index, Of int }

// Span returns where the part starts in a picture of some width, and how wide it is.
func (p Part) Span(width int) (left, size float32) {
	size = float32(width) / float32(max(p.Of, 1))
	return float32(p.Index) * size, size
}

// Holds reports whether a point is in the part. The outer parts reach beyond the picture.
func (p Part) Holds(point hand.Point, width int) bool {
	left, size := p.Span(width)
	return (p.Index == 0 || point.X >= left) && (p.Index >= p.Of-1 || point.X < left+size)
}
