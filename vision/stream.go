package vision

import (
	"errors"
	"image"
	"slices"

	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/internal/body"
	"github.com/handplay/handplay/vision/internal/face"
	"github.com/handplay/handplay/vision/internal/hands"
	"github.com/handplay/handplay/vision/internal/track"
	"github.com/handplay/handplay/vision/posture"
)

// MaxSide is the longest side, in pixels, at which a frame is read. A larger frame is scaled down
// first, because crops sample a few pixels each and would alias.
const MaxSide = 1920

// A Stream reads the frames of one camera or video, in order, and uses each to find its way in the
// next. It is for one goroutine at a time.
type Stream struct {
	recognizer *Recognizer
	query      Query
	finder     func() (*hands.Finder, error)
	still      bool
	hurried    bool

	size    image.Point // of the last frame
	tracker hands.Tracker
	player  int // the ID of the hand that was last the playing one
	body    body.Tracker
	face    face.Tracker
	lids    face.Lids
}

// NewStream starts a stream. It holds nothing that needs closing.
func (r *Recognizer) NewStream(q Query) *Stream {
	return &Stream{recognizer: r, query: q, finder: r.finder}
}

// Hurry says whether every frame counts, as in a throw. A hurried stream reuses no earlier hand,
// and arms only for a sixteenth of a second.
func (s *Stream) Hurry(hurried bool) { s.hurried = hurried }

// Read reads the next frame.
func (s *Stream) Read(f *frame.Frame) (Reading, error) {
	if f.Width <= 0 || f.Height <= 0 || len(f.Pix) != 3*f.Width*f.Height {
		return Reading{}, errors.New("the frame is empty, or its pixels do not match its size")
	}
	s.recognizer.turns <- struct{}{}
	defer func() { <-s.recognizer.turns }()

	// A phone that is turned changes the frame's size, and nothing is where it was.
	if size := image.Pt(f.Width, f.Height); size != s.size {
		s.size, s.tracker, s.body, s.face = size, hands.Tracker{}, body.Tracker{}, face.Tracker{}
	}
	small := f
	if max(f.Width, f.Height) > MaxSide {
		small = f.Shrunk(MaxSide)
	}
	reading, err := s.read(small)
	if err != nil {
		return Reading{}, err
	}
	reading.Time = f.Time
	if small != f {
		reading.Scale(float32(f.Width) / float32(small.Width))
	}
	return reading, nil
}

func (s *Stream) read(f *frame.Frame) (Reading, error) {
	if !s.query.wants(Hand | Arms) {
		return s.readEyes(f)
	}
	arms, err := s.findArms(f)
	if err != nil {
		return Reading{}, err
	}
	reading, err := s.readMove(f, arms)
	mayBlink := s.query.wants(Eyes) && (len(s.query.Labels) == 0 || slices.Contains(s.query.Labels, Blink))
	if err != nil || reading.Label != None || !mayBlink {
		return reading, err
	}
	eyes, err := s.readEyes(f)
	if eyes.Label == Blink {
		reading.Label, reading.Score, reading.Reason = Blink, eyes.Score, ""
	}
	return reading, err
}

// readMove reads the hands, with the arms if they are known.
func (s *Stream) readMove(f *frame.Frame, arms *posture.Arms) (Reading, error) {
	found, err := s.findHands(f)
	if err != nil {
		return Reading{}, err
	}
	p := posture.Posture{Arms: arms}
	if p.Hands, err = s.playerFirst(f, found); err != nil {
		return Reading{}, err
	}
	reading, err := s.recognizer.classify(f, p, s.query)
	if reading.Label != None && reading.Label != block && len(p.Hands) > 0 && s.doubts(reading, f) {
		reading.withdraw()
	}
	if reading.Label == None {
		reading.Reason = explain(f, p)
	}
	return reading, err
}

func (s *Stream) findHands(f *frame.Frame) ([]hands.Tracked, error) {
	finder, err := s.finder()
	if err != nil {
		return nil, err
	}
	if !s.still {
		s.tracker.Finder = finder
		return s.tracker.Track(f, s.hurried || s.recognizer.exact)
	}
	found, err := finder.Find(f)
	tracked := make([]hands.Tracked, len(found))
	for i, h := range found {
		tracked[i] = hands.Tracked{Hand: h, ID: i + 1}
	}
	return tracked, err
}

// Limits past which landmarks grow unreliable.
const (
	darkLevel = 30   // mean brightness, of 255
	farPalm   = 0.05 // of the frame's shorter side
	nearPalm  = 0.6
)

// explain says why a frame showed no move.
func explain(f *frame.Frame, p posture.Posture) Reason {
	if glance := track.Look(f, track.Whole(f)); glance.Brightness() < darkLevel {
		return TooDark
	}
	if len(p.Hands) == 0 {
		return NoHand
	}
	switch size := posture.PalmSize(&p.Hands[0].Landmarks) / float32(min(f.Width, f.Height)); {
	case size < farPalm:
		return TooFar
	case size > nearPalm:
		return TooNear
	}
	return Unsure
}

// Scale multiplies every position by k, to place a reading on a larger or smaller copy of its frame.
func (r *Reading) Scale(k float32) {
	for i := range r.Hands {
		for j, p := range r.Hands[i].Landmarks {
			r.Hands[i].Landmarks[j] = p.Mul(k)
		}
	}
	if r.Arms != nil {
		arms := *r.Arms
		for i := range arms {
			for _, joint := range []*posture.Joint{&arms[i].Shoulder, &arms[i].Elbow, &arms[i].Wrist} {
				joint.Point = joint.Mul(k)
			}
		}
		r.Arms = &arms
	}
}
