// Package body finds the player's shoulders, elbows and wrists.
package body

import (
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/internal/face"
	"github.com/handplay/handplay/vision/internal/track"
	"github.com/handplay/handplay/vision/observation"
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
	landmarks track.Network
	tuning    *tuning.Tuning
}

// NewFinder wraps the networks, which stay the caller's to close.
func NewFinder(faces face.Detector, landmarks track.Network, t *tuning.Tuning) *Finder {
	return &Finder{faces, landmarks, t}
}

// A head is the box of a face. The zero head is none.
type head struct {
	centre hand.Point
	width  float32
}

func (fd *Finder) locate(f *track.Frame, part observation.Part) (head, error) {
	faces, err := fd.faces.Detect(f, part)
	if len(faces) == 0 {
		return head{}, err
	}
	return head{faces[0].Centre, faces[0].Size.X}, nil
}

// under returns the arms of the body under a head, or nil. There is no trying without one: given
// a close-up of a hand, the network finds a body in it about every other time.
func (fd *Finder) under(f *track.Frame, h head) (arms *posture.Arms, err error) {
	if h == (head{}) {
		return nil, nil
	}
	region := track.Region{Centre: h.centre, Side: regionWidth * h.width}.Raised(-hipsBelow * h.width)
	err = region.Run(fd.landmarks, f, track.Nearest, func(_ []byte, outputs [][]float32) {
		joint := func(n int) posture.Joint {
			row := outputs[0][5*n:]
			return posture.Joint{Point: region.Project(hand.Point{X: row[0], Y: row[1]}, side), Visibility: track.Sigmoid(row[3])}
		}
		if outputs[1][0] < minPresence || joint(nose).Sub(h.centre).Len() > fd.tuning.Arms.NoseWithin*h.width {
			return
		}
		arms = new(posture.Arms)
		for i := range arms {
			arms[i] = posture.Arm{Shoulder: joint(leftShoulder + i), Elbow: joint(leftElbow + i), Wrist: joint(leftWrist + i)}
		}
	})
	return arms, err
}
