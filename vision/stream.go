package vision

import (
	"github.com/handplay/handplay/vision/assign"
	"github.com/handplay/handplay/vision/classify"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/observation"
	"github.com/handplay/handplay/vision/perceive"
	"github.com/handplay/handplay/vision/tuning"
)

// A Stream reads one player in the frames of one camera or video, in order. It is for one goroutine
// at a time.
type Stream struct {
	recognizer *Recognizer
	query      Query
	budget     perceive.Budget
	showsMove  bool // the last reading was a move of the hands or arms

	perceiver  *perceive.Stream
	assigner   *assign.Assigner
	classifier *classify.Classifier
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
	return &Stream{
		recognizer: r, query: q, budget: budget,
		perceiver: r.networks.NewStream(t), assigner: assign.New(1, t), classifier: classify.New(q, t),
	}
}

// SetFullRate says whether the hands must be read in every frame, as during a throw.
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
	r.mu.RLock()
	defer r.mu.RUnlock()
	return s.perceiver.Observe(f, perceive.Request{Senses: s.senses(), Budget: s.budget, Model: r.model})
}

// Interpret is the second half of Read: it assigns and classifies the next observation, which may
// be a saved one.
func (s *Stream) Interpret(o *observation.Observation) (Reading, error) {
	player := s.assigner.Assign(o)[0]
	reading, err := s.classifier.Classify(o, player, s.recognizer.score)
	s.showsMove = reading.Label != gesture.None && gesture.Needs(reading.Label) != Eyes
	return reading, err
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
