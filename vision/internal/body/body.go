// Package body finds the player's shoulders, elbows and wrists.
package body

import (
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/internal/face"
	"github.com/handplay/handplay/vision/internal/track"
	"github.com/handplay/handplay/vision/posture"
	"github.com/handplay/handplay/vision/tuning"
)

// The network's input size and landmarks. Each right joint follows its left one.
const (
	side                               = 256
	nose                               = 0
	leftShoulder, leftElbow, leftWrist = 11, 13, 15
	minPresence                        = 0.5
)

// The network wants a square centred on the hips that holds the whole person, in view or not.
// These place it from the face, in widths of the face's box, and save running a body detector.
const (
	regionWidth = 10
	hipsBelow   = 3.2
)

// A Finder runs the face detector and the body network. It is safe for concurrent use.
type Finder struct {
	faces     face.Detector
	landmarks *models.Network
	tuning    *tuning.Tuning
}

// NewFinder wraps the networks, which stay the caller's to close.
func NewFinder(faces face.Detector, landmarks *models.Network, t *tuning.Tuning) *Finder {
	return &Finder{faces, landmarks, t}
}

// A head is the box of a face. The zero head is none.
type head struct {
	centre hand.Point
	width  float32
}

func (fd *Finder) locate(f *frame.Frame) (head, error) {
	faces, err := fd.faces.Detect(f)
	if len(faces) == 0 {
		return head{}, err
	}
	return head{faces[0].Centre, faces[0].Size.X}, nil
}

// under returns the arms of the body under a head, or nil. There is no trying without one: given
// a close-up of a hand, the network finds a body in it about every other time.
func (fd *Finder) under(f *frame.Frame, h head) (*posture.Arms, error) {
	if h == (head{}) {
		return nil, nil
	}
	region := track.Region{Centre: h.centre, Side: regionWidth * h.width}.Raised(-hipsBelow * h.width)
	call, err := fd.landmarks.Begin()
	if err != nil {
		return nil, err
	}
	defer call.End()
	if err := region.Crop(f, track.Nearest, call.Bytes, side); err != nil {
		return nil, err
	}
	if err := call.Run(); err != nil {
		return nil, err
	}

	joint := func(n int) posture.Joint {
		row := call.Outputs[0][5*n:]
		at := region.Project(hand.Point{X: row[0], Y: row[1]}, side)
		return posture.Joint{Point: at, Visibility: track.Sigmoid(row[3])}
	}
	if call.Outputs[1][0] < minPresence || joint(nose).Sub(h.centre).Len() > fd.tuning.Arms.NoseWithin*h.width {
		return nil, nil
	}
	var arms posture.Arms
	for i := range arms {
		arms[i] = posture.Arm{Shoulder: joint(leftShoulder + i), Elbow: joint(leftElbow + i), Wrist: joint(leftWrist + i)}
	}
	return &arms, nil
}
