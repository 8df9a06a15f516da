// Package face finds the player's face, follows it, and measures its eyes.
package face

import (
	"cmp"
	"slices"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/internal/track"
	"github.com/handplay/handplay/vision/observation"
	"github.com/handplay/handplay/vision/tuning"
)

// The networks' input sizes, and MediaPipe's constants for them.
const (
	meshSide     = 192
	regionScale  = 1.5
	minDetection = 0.5
	minPresence  = 0.5
)

// The mesh's outputs. Contours and features come in pairs, the right eye's first.
const (
	meshOutput     = 0
	contourOutputs = 1
	presenceOutput = 3
	featureOutputs = 4
)

// A Detector finds boxes around faces. It is safe for concurrent use.
type Detector struct {
	boxes  *track.Detector
	tuning *tuning.Tuning
}

// NewDetector wraps the network, which stays the caller's to close.
func NewDetector(network track.Network, t *tuning.Tuning) Detector {
	return Detector{track.NewDetector(network), t}
}

// Detect returns the faces in a part of f, largest first, since the player is nearest the lens. If it finds
// none it looks again, for a face that is too small for the network or too large.
func (d Detector) Detect(f *track.Frame, part observation.Part) ([]track.Detection, error) {
	whole := track.Around(f, part)
	upper := whole.Scaled(0.5)
	upper.Centre.Y = max(upper.Side/2, 0.3*float32(f.Height))
	far := whole.Scaled(0.3) // for the head of someone who stands across the room
	far.Centre.Y = 0.27 * float32(f.Height)
	needed := float32(minDetection)
	for _, view := range [...]track.Region{whole, upper, whole.Scaled(1.8), far} {
		found, err := d.boxes.Detect(f, view, needed)
		found = slices.DeleteFunc(found, func(d track.Detection) bool { return !part.Holds(d.Centre, f.Width) })
		if err != nil || len(found) > 0 {
			rank := func(d track.Detection) float32 { return d.Size.X * d.Score }
			slices.SortStableFunc(found, func(a, b track.Detection) int { return cmp.Compare(rank(b), rank(a)) })
			return found, err
		}
		needed = d.tuning.Face.SureDetection
	}
	return nil, nil
}

// A Finder runs the networks for faces. It is safe for concurrent use.
type Finder struct {
	detector Detector
	mesh     track.Network
	eye      track.Network

	// OnFeatures, if set, gets the features from which each eye's Cover is computed, to fit a [Probe].
	OnFeatures func(eye int, features []float32)
}

// NewFinder loads the networks, which stay the loader's to close.
func NewFinder(load func(name string, exact bool) (track.Network, error), t *tuning.Tuning) (*Finder, error) {
	boxes, boxesErr := load("face", true)
	mesh, meshErr := load("mesh", true)
	eye, eyeErr := load("eye", true)
	if err := cmp.Or(boxesErr, meshErr, eyeErr); err != nil {
		return nil, err
	}
	return &Finder{detector: NewDetector(boxes, t), mesh: mesh, eye: eye}, nil
}

// Find returns the player's face in a still picture, or nil.
func (fd *Finder) Find(f *track.Frame) (*Face, error) { return fd.findWider(f, observation.Part{}, 0) }

// findWider returns the largest face in a part whose region is more than side pixels wide, or nil.
func (fd *Finder) findWider(f *track.Frame, part observation.Part, side float32) (*Face, error) {
	boxes, err := fd.detector.Detect(f, part)
	if err != nil {
		return nil, err
	}
	for _, box := range boxes[:min(len(boxes), fd.detector.tuning.Face.MaxCandidates)] {
		const rightEye, leftEye = 0, 1
		region := track.Region{
			Centre: box.Centre,
			Side:   max(box.Size.X, box.Size.Y) * regionScale,
			Angle:  box.Keypoints[rightEye].Heading(box.Keypoints[leftEye]),
		}
		if region.Side <= side {
			continue
		}
		face, err := fd.read(f, region)
		if face != nil { // a box's region is only roughly the face's
			face, err = fd.read(f, face.Region)
		}
		if err != nil || face != nil {
			return face, err
		}
	}
	return nil, nil
}

// read returns the face in a region, or nil.
func (fd *Finder) read(f *track.Frame, region track.Region) (face *Face, err error) {
	err = region.Run(fd.mesh, f, track.Nearest, func(crop []byte, outputs [][]float32) {
		if track.Sigmoid(outputs[presenceOutput][0]) >= minPresence {
			face = fd.decode(crop, outputs, region)
		}
	})
	if face != nil {
		err = fd.checkEyes(f, face)
	}
	return face, err
}

func (fd *Finder) decode(crop []byte, outputs [][]float32, region track.Region) *Face {
	var points mesh
	for i := range points {
		p := outputs[meshOutput][3*i:]
		points[i] = region.Project(hand.Point{X: p[0], Y: p[1], Z: p[2]}, meshSide)
	}
	face := points.measure()
	for i := range face.Eyes {
		outline, features := contour(outputs[contourOutputs+i]), outputs[featureOutputs+i]
		face.Eyes[i] = observation.Eye{
			Centre: region.Project(outline.centre(), meshSide),
			Aspect: outline.aspect(),
			Light:  outline.light(crop),
			Cover:  probes()[i].Odds(features),
		}
		if fd.OnFeatures != nil {
			fd.OnFeatures(i, features)
		}
	}
	return face
}
