// Package perceive is the first step for a frame, and the only one that sees pixels. It runs the
// networks, tracks what they find, and returns an observation. It is pure Go: the server gives it
// ONNX Runtime's networks, and the page compiles it to WebAssembly and gives it the browser's.
package perceive

import (
	"errors"
	"hash/maphash"
	"image"

	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/internal/body"
	"github.com/handplay/handplay/vision/internal/face"
	"github.com/handplay/handplay/vision/internal/hands"
	"github.com/handplay/handplay/vision/internal/track"
	"github.com/handplay/handplay/vision/observation"
	"github.com/handplay/handplay/vision/tuning"
)

// MaxSide is the longest side, in pixels, at which a frame should be read. In a larger one the
// networks' crops would alias.
const MaxSide = 1920

type (
	// A Frame is a picture. A *frame.Frame converts to a *Frame.
	Frame = track.Frame
	// A Network is one of those that NetworksFor names.
	Network = track.Network
	// A Loader returns the network of a name. If exact is false, that may compute in eight bits.
	Loader func(name string, exact bool) (Network, error)
)

// NetworksFor names the networks that some senses need. With none it names them all.
func NetworksFor(senses gesture.Senses) (names []string) {
	for name, needs := range map[string]gesture.Senses{
		"palm": gesture.Hand | gesture.Arms, "hand": gesture.Hand | gesture.Arms,
		"palm-small": gesture.Hand | gesture.Arms, "hand-small": gesture.Hand | gesture.Arms,
		"face": gesture.Arms | gesture.Eyes, "body": gesture.Arms, "mesh": gesture.Eyes, "eye": gesture.Eyes,
	} {
		if senses == 0 || senses&needs != 0 {
			names = append(names, name)
		}
	}
	return names
}

// pair returns a detector and the landmark network that follows it.
func (load Loader) pair(detector, landmarks string, budget Budget) (first, second Network, err error) {
	if first, err = load(detector, budget >= Exact); err == nil {
		second, err = load(landmarks, budget >= Exact)
	}
	return first, second, err
}

func (load Loader) handFinder(budget Budget, t *tuning.Tuning) (_ *hands.Finder, err error) {
	var n hands.Networks
	if n.Palm, n.Hand, err = load.pair("palm", "hand", budget); err != nil {
		return nil, err
	}
	if n.SmallPalm, n.SmallHand, err = load.pair("palm-small", "hand-small", budget); err != nil {
		return nil, err
	}
	return hands.NewFinder(n, t), nil
}

// A Budget says how much work a frame may cost. Each includes the work of those before it.
type Budget int

// The budgets.
const (
	Live     Budget = iota // reuses landmarks where the picture has not changed, or a hand or eyes have only moved; reads a plain shape with the small network
	FullRate               // reads a hand with the best network whenever it looks different, as a throw needs
	Exact                  // reads everything in every frame, and hands in floating point
)

// A Stream observes the frames of one camera or video, in order. It is for one goroutine at a time.
type Stream struct {
	load   Loader
	tuning *tuning.Tuning
	parts  []observation.Part // one for each player

	size   image.Point // of the last frame
	hash   uint64      // of its pixels
	hands  hands.Tracker
	bodies []body.Tracker // for each part, once they are needed, as are faces
	faces  []face.Tracker
}

// NewStream starts a stream of some players who stand side by side. It holds nothing that needs closing.
func NewStream(load Loader, players int, t *tuning.Tuning) *Stream {
	s := &Stream{load: load, tuning: t}
	for i := range players {
		s.parts = append(s.parts, observation.Part{Index: i, Of: players})
	}
	return s
}

var hashSeed = maphash.MakeSeed()

// hashOf reads every fourth row, which meets every block that a video can change.
func hashOf(f *Frame) (hash uint64) {
	for y := 0; y < f.Height; y += 4 {
		hash = 31*hash + maphash.Bytes(hashSeed, f.Pix[3*y*f.Width:][:3*f.Width])
	}
	return hash
}

// Observe returns what the senses find in the next frame.
func (s *Stream) Observe(f *Frame, senses gesture.Senses, budget Budget) (*observation.Observation, error) {
	if f.Width <= 0 || f.Height <= 0 || len(f.Pix) != 3*f.Width*f.Height {
		return nil, errors.New("the frame is empty, or its pixels do not match its size")
	}
	// A phone that is turned changes the frame's size, and nothing is where it was.
	if size := image.Pt(f.Width, f.Height); size != s.size {
		s.size, s.hands, s.bodies, s.faces = size, hands.Tracker{Players: len(s.parts), LastID: s.hands.LastID}, nil, nil
	}
	scene := track.NewThumbnail(f, track.Whole(f))
	o := &observation.Observation{Time: f.Time, Width: f.Width, Height: f.Height, Brightness: scene.Brightness()}
	var err error
	if senses&(gesture.Hand|gesture.Arms) != 0 {
		err = s.observeHands(f, budget, o)
	}
	if senses&gesture.Arms != 0 && err == nil {
		err = s.observeArms(f, budget, o)
	}
	if senses&gesture.Eyes != 0 && err == nil {
		err = s.observeFaces(f, budget, o)
	}
	return o, err
}

func (s *Stream) observeHands(f *Frame, budget Budget, o *observation.Observation) (err error) {
	if s.hands.Finder == nil {
		if s.hands.Finder, err = s.load.handFinder(budget, s.tuning); err != nil {
			return err
		}
	}
	s.hands.FullRate, s.hands.Exact = budget >= FullRate, budget >= Exact
	o.Hands, err = s.hands.Track(f)
	return err
}

func (s *Stream) observeArms(f *Frame, budget Budget, o *observation.Observation) error {
	if s.bodies == nil {
		faces, landmarks, err := s.load.pair("face", "body", budget)
		if err != nil {
			return err
		}
		finder := body.NewFinder(face.NewDetector(faces, s.tuning), landmarks, s.tuning)
		for _, part := range s.parts {
			s.bodies = append(s.bodies, body.Tracker{Finder: finder, Part: part})
		}
	}
	for i := range s.bodies {
		tracker := &s.bodies[i]
		tracker.FullRate, tracker.EveryFrame = budget >= FullRate, budget >= Exact
		if arms, err := tracker.Track(f); err != nil {
			return err
		} else if arms != nil {
			o.Arms = append(o.Arms, *arms)
		}
	}
	return nil
}

func (s *Stream) observeFaces(f *Frame, budget Budget, o *observation.Observation) error {
	if s.faces == nil {
		finder, err := face.NewFinder(s.load, s.tuning)
		if err != nil {
			return err
		}
		for _, part := range s.parts {
			s.faces = append(s.faces, face.Tracker{Finder: finder, Part: part, Exact: budget >= Exact})
		}
	}
	hash := hashOf(f)
	o.Repeated, s.hash = hash == s.hash, hash
	for i := range s.faces {
		if found, err := s.faces[i].Track(f); err != nil {
			return err
		} else if found != nil {
			o.Faces = append(o.Faces, found.Face)
		}
	}
	return nil
}

// ReadHand reads the landmarks of a hand whose place is roughly known, as a live stream would. The
// hand's score says whether one is there.
func ReadHand(load Loader, f *Frame, roughly *hand.Skeleton) (hand.Hand, error) {
	finder, err := load.handFinder(Live, tuning.Default())
	if err != nil {
		return hand.Hand{}, err
	}
	return finder.Follow(f, roughly)
}
