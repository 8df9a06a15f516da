// Package vision reads gestures from frames.
//
// A [Recognizer] answers for a still picture, a [Stream] follows one camera or video, and a
// [Steadier] turns a stream's flickering readings into gestures with a start and an end.
package vision

import (
	"errors"
	"runtime"
	"sync"

	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/internal/body"
	"github.com/handplay/handplay/vision/internal/face"
	"github.com/handplay/handplay/vision/internal/hands"
)

// Options configure a Recognizer. The zero value suits most uses.
type Options struct {
	// Networks is the folder of converted networks. By default it is $HANDPLAY_NETWORKS, or
	// share/handplay/networks beside the program's own folder.
	Networks string
	// Exact turns off the short cuts that trade a little precision for speed: eight-bit arithmetic,
	// and skipping work on parts of a stream that have not changed.
	Exact bool
}

// A Recognizer holds the networks and a gesture model. It is safe for concurrent use, and reads as
// many frames at once as there are cores.
type Recognizer struct {
	exact    bool
	networks *networks
	finder   func() (*hands.Finder, error)
	referee  func() (*hands.Finder, error) // in floating point; nil if finder is
	faces    func() (*face.Finder, error)
	bodies   func() (*body.Finder, error)
	turns    chan struct{} // a token for each frame being read

	mu    sync.RWMutex
	model *models.Classifier
}

// Open returns a Recognizer with the built-in gesture model. Each network is loaded when it is first needed.
func Open(opts Options) (*Recognizer, error) {
	if _, err := models.Runtime(); err != nil {
		return nil, err
	}
	nets, err := findNetworks(opts.Networks)
	if err != nil {
		return nil, err
	}
	model, err := Builtin()
	if err != nil {
		return nil, err
	}
	r := &Recognizer{exact: opts.Exact, networks: nets, model: model, turns: make(chan struct{}, runtime.GOMAXPROCS(0))}
	palms := sync.OnceValues(func() (*models.Network, error) { return nets.load("palm") })
	finder := func(name string) func() (*hands.Finder, error) {
		return sync.OnceValues(func() (*hands.Finder, error) {
			palm, palmErr := palms()
			landmarks, err := nets.load(name)
			return hands.NewFinder(palm, landmarks), errors.Join(palmErr, err)
		})
	}
	if r.finder = finder("hand"); !opts.Exact && fastInBytes() {
		r.finder, r.referee = finder("hand-int8"), r.finder
	}
	faceBoxes := sync.OnceValues(func() (*models.Network, error) { return nets.load("face") })
	r.faces = sync.OnceValues(func() (*face.Finder, error) {
		boxes, boxesErr := faceBoxes()
		mesh, err := nets.load("mesh")
		return face.NewFinder(face.NewDetector(boxes), mesh), errors.Join(boxesErr, err)
	})
	r.bodies = sync.OnceValues(func() (*body.Finder, error) {
		boxes, boxesErr := faceBoxes()
		landmarks, err := nets.load("body")
		return body.NewFinder(face.NewDetector(boxes), landmarks), errors.Join(boxesErr, err)
	})
	return r, nil
}

// Close frees the networks and the model. Nothing may be reading a frame.
func (r *Recognizer) Close() error {
	return errors.Join(r.networks.close(), r.model.Close())
}

// Follow reads the landmarks of a hand whose place is already known, roughly. The hand's score
// says whether one is there.
func (r *Recognizer) Follow(f *frame.Frame, roughly *hand.Skeleton) (hand.Hand, error) {
	finder, err := r.finder()
	if err != nil {
		return hand.Hand{}, err
	}
	return finder.Follow(f, roughly)
}
