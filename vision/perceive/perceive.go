// Package perceive is the first step for a frame, and the only one that sees pixels. It runs the
// networks, tracks what they find, and returns an observation.
package perceive

import (
	"errors"
	"hash/maphash"
	"image"

	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/internal/body"
	"github.com/handplay/handplay/vision/internal/face"
	"github.com/handplay/handplay/vision/internal/feed"
	"github.com/handplay/handplay/vision/internal/hands"
	"github.com/handplay/handplay/vision/internal/track"
	"github.com/handplay/handplay/vision/observation"
	"github.com/handplay/handplay/vision/tuning"
)

// MaxSide is the longest side, in pixels, at which a frame is read. A larger frame is scaled down
// first, because the networks' crops would alias.
const MaxSide = 1920

// A Budget says how much work a frame may cost. Each includes the work of those before it.
type Budget int

// The budgets.
const (
	Live     Budget = iota // reuses landmarks where the picture has not changed
	FullRate               // reads the hands in every frame, as a throw needs
	Exact                  // reads the arms in every frame too, and uses no eight-bit arithmetic
)

// A Request says how to read one frame.
type Request struct {
	Senses gesture.Senses
	Budget Budget
	// Model is the gesture model. It runs in this step only if it reads pixels.
	Model *models.Classifier
}

// A Stream observes the frames of one camera or video, in order. It is for one goroutine at a time.
type Stream struct {
	networks *Networks
	tuning   *tuning.Tuning

	size  image.Point // of the last frame
	hash  uint64      // of its pixels
	hands hands.Tracker
	body  body.Tracker
	face  face.Tracker
}

// NewStream starts a stream. It holds nothing that needs closing.
func (n *Networks) NewStream(t *tuning.Tuning) *Stream { return &Stream{networks: n, tuning: t} }

var hashSeed = maphash.MakeSeed()

// Observe returns what is in the next frame.
func (s *Stream) Observe(f *frame.Frame, r Request) (*observation.Observation, error) {
	if f.Width <= 0 || f.Height <= 0 || len(f.Pix) != 3*f.Width*f.Height {
		return nil, errors.New("the frame is empty, or its pixels do not match its size")
	}
	// A phone that is turned changes the frame's size, and nothing is where it was.
	if size := image.Pt(f.Width, f.Height); size != s.size {
		s.size, s.hands, s.body, s.face = size, hands.Tracker{LastID: s.hands.LastID}, body.Tracker{}, face.Tracker{}
	}
	if s.networks.exact {
		r.Budget = max(r.Budget, Exact)
	}
	f = f.Shrunk(MaxSide)
	scene := track.NewThumbnail(f, track.Whole(f))
	o := &observation.Observation{Time: f.Time, Width: f.Width, Height: f.Height, Brightness: scene.Brightness()}
	var err error
	if r.Senses&(gesture.Hand|gesture.Arms) != 0 {
		err = errors.Join(s.observeHands(f, r.Budget, o), scorePicture(f, r.Model, o))
	}
	if r.Senses&gesture.Arms != 0 && err == nil {
		err = s.observeArms(f, r.Budget, o)
	}
	if r.Senses&gesture.Eyes != 0 && err == nil {
		err = s.observeFace(f, o)
	}
	return o, err
}

func (s *Stream) observeHands(f *frame.Frame, budget Budget, o *observation.Observation) (err error) {
	if s.hands.Finder == nil {
		if s.hands.Finder, err = s.networks.handFinder(budget, s.tuning); err != nil {
			return err
		}
	}
	s.hands.EveryFrame = budget >= FullRate
	o.Hands, err = s.hands.Track(f)
	return err
}

func (s *Stream) observeArms(f *frame.Frame, budget Budget, o *observation.Observation) error {
	if s.body.Finder == nil {
		networks, err := s.networks.pair("face", "body")
		if err != nil {
			return err
		}
		s.body.Finder = body.NewFinder(face.NewDetector(networks[0], s.tuning), networks[1], s.tuning)
	}
	s.body.FullRate, s.body.EveryFrame = budget >= FullRate, budget >= Exact
	arms, err := s.body.Track(f)
	if arms != nil {
		o.Arms = append(o.Arms, *arms)
	}
	return err
}

func (s *Stream) observeFace(f *frame.Frame, o *observation.Observation) error {
	if s.face.Finder == nil {
		networks, err := s.networks.pair("face", "mesh")
		if err != nil {
			return err
		}
		s.face.Finder = face.NewFinder(face.NewDetector(networks[0], s.tuning), networks[1])
	}
	hash := maphash.Bytes(hashSeed, f.Pix)
	o.Repeated, s.hash = hash == s.hash, hash
	found, err := s.face.Track(f)
	if found != nil {
		o.Faces = append(o.Faces, found.Face)
	}
	return err
}

// scorePicture runs a gesture model that reads pixels. It runs even when no hand was found, since
// it may see what the landmark networks miss.
func scorePicture(f *frame.Frame, m *models.Classifier, o *observation.Observation) error {
	info, fill := m.Info(), feed.Middle
	if info.Input == models.Detector {
		fill = feed.Letterbox
	} else if info.Input != models.Picture {
		return nil
	}
	if info.Mirrored {
		f = f.Mirrored()
	}
	values, err := m.Fill(func(input []float32) error { return fill(input, f, m.Raster(), info.Encoding) })
	o.Picture = &observation.Scores{Labels: info.Labels, Values: values, Independent: info.Input == models.Detector}
	return err
}

func (n *Networks) handFinder(budget Budget, t *tuning.Tuning) (*hands.Finder, error) {
	networks, err := n.pair("palm", n.handNetwork(budget))
	if err != nil {
		return nil, err
	}
	return hands.NewFinder(networks[0], networks[1], t), nil
}

// ReadHand reads the landmarks of a hand whose place is roughly known, as a live stream would. The
// hand's score says whether one is there.
func (n *Networks) ReadHand(f *frame.Frame, roughly *hand.Skeleton) (hand.Hand, error) {
	finder, err := n.handFinder(Live, tuning.Default())
	if err != nil {
		return hand.Hand{}, err
	}
	return finder.Follow(f, roughly)
}
