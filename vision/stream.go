package vision

import (
	"github.com/handplay/handplay/vision/assign"
	"github.com/handplay/handplay/vision/classify"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/motion"
	"github.com/handplay/handplay/vision/observation"
	"github.com/handplay/handplay/vision/perceive"
	"github.com/handplay/handplay/vision/tuning"
)

// A Stream reads the players in the frames of one camera or video, in order. It is for one goroutine
// at a time.
type Stream struct {
	recognizer *Recognizer
	query      Query
	budget     perceive.Budget
	showsMove  bool // in the last frame, every player made a move with hands or arms

	perceiver   *perceive.Stream
	assigner    *assign.Assigner
	classifiers []*classify.Classifier // for each player
	finders     []*motion.Finder       // likewise
}

// NewStream starts a stream. It holds nothing that needs closing.
func (r *Recognizer) NewStream(q Query) *Stream {
	return r.newStream(q, perceive.Live, tuning.Default())
}

// Recognize reads a still picture, as a stream of one frame.
func (r *Recognizer) Recognize(f *frame.Frame, q Query) (Reading, error) {
	return r.newStream(q, perceive.Exact, tuning.Still()).Read(f)
}

func (r *Recognizer) newStream(q Query, budget perceive.Budget, t *tuning.Tuning) *Stream {
	players := max(q.Players, 1)
	s := &Stream{recognizer: r, query: q, budget: budget, perceiver: perceive.NewStream(r.networks.Load, players, t), assigner: assign.New(players, t)}
	for range players {
		s.classifiers = append(s.classifiers, classify.New(q, t))
		s.finders = append(s.finders, motion.NewFinder(&t.Motion))
	}
	return s
}

// SetFullRate says whether the hands must be read as well as can be, as during a throw.
func (s *Stream) SetFullRate(on bool) {
	if s.budget = perceive.Live; on {
		s.budget = perceive.FullRate
	}
}

// Read reads the next frame.
func (s *Stream) Read(f *frame.Frame) (Reading, error) {
	o, err := s.Observe(f)
	if err != nil {
		return Reading{}, err
	}
	reading, err := s.Interpret(o)
	if err == nil && reading.Width != f.Width {
		reading.Resize(f.Width, f.Height)
	}
	return reading, err
}

// Observe is the first half of Read: it runs the networks on the next frame.
func (s *Stream) Observe(f *frame.Frame) (*observation.Observation, error) {
	r := s.recognizer
	r.cores <- struct{}{}
	defer func() { <-r.cores }()
	budget, senses := s.budget, s.senses()
	if r.exact {
		budget = perceive.Exact
	}
	f = f.Shrunk(perceive.MaxSide)
	o, err := s.perceiver.Observe((*perceive.Frame)(f), senses, budget)
	if err == nil && senses != Eyes {
		o.Pictures, err = r.scorePictures(f, len(s.classifiers))
	}
	return o, err
}

// Interpret is the second half of Read: it assigns and classifies the next observation, which may
// be a saved one.
func (s *Stream) Interpret(o *observation.Observation) (Reading, error) {
	readings := make([]Reading, len(s.classifiers))
	s.showsMove = true
	for i, player := range s.assigner.Assign(o) {
		r, err := s.classifiers[i].Classify(o, player, s.recognizer.score)
		if err != nil {
			return Reading{}, err
		}
		s.labelMotion(s.finders[i], &r)
		readings[i], s.showsMove = r, s.showsMove && r.Label != gesture.None && gesture.Needs(r.Label) != Eyes
	}
	return classify.Join(readings), nil
}

// labelMotion gives a reading the label of a taught gesture that moves, in place of the hand's shape.
// A game that does not know such a gesture is not affected.
func (s *Stream) labelMotion(finder *motion.Finder, r *Reading) {
	gestures := s.recognizer.allowedMotions(s.query)
	if len(gestures) == 0 {
		return
	}
	var joints *hand.Skeleton
	if len(r.Hands) > 0 {
		joints = &r.Hands[0].Landmarks
	}
	switch m := finder.Push(r.Time, joints, gestures); {
	case m.Label != "":
		r.Label, r.Score, r.Reason, r.Lasted = m.Label, m.Score, "", r.Time-m.Since
	case m.Undecided && joints != nil:
		r.Label, r.Reason = gesture.None, classify.Moving
	}
	if joints != nil {
		r.Hands[0].Label = r.Label
	}
}

// senses returns what to look at in the next frame. A move comes before a blink, so the eyes are
// not read while a move is shown.
func (s *Stream) senses() gesture.Senses {
	senses := s.query.Senses
	if senses == 0 {
		senses = Hand | Arms | Eyes
	}
	if senses != Eyes && (s.showsMove || !s.query.Allows(gesture.Blink)) {
		senses &^= Eyes
	}
	return senses
}
