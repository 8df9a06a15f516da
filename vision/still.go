package vision

import (
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision/frame"
)

const (
	// Under these scores, eight-bit rounding may have decided the label, or that there is a hand at all.
	closeLabel, closeHand = 0.8, 0.9
	// beyondDoubt is the score of a move, times its hand's, that four pictures in five reach.
	beyondDoubt = 0.97
	// firmNone is the score at which None contradicts a move, and does not merely fall short of it.
	firmNone = 0.75
)

// Recognize reads a still picture. With no other frames to steady it, a close call is read again in
// floating point, and a doubtful move is None if the mirror image contradicts it: a misplaced
// finger, or a hand seen in a face, seldom shows both ways round.
func (r *Recognizer) Recognize(f *frame.Frame, q Query) (Reading, error) {
	s := Stream{recognizer: r, query: q, finder: r.finder, still: true}
	reading, err := s.Read(f)
	if err == nil && r.referee != nil && closeCall(reading) {
		s.finder = r.referee
		reading, err = s.Read(f)
	}
	if err != nil || !r.doubtful(reading) {
		return reading, err
	}
	mirror, err := s.Read(f.Mirrored())
	if err != nil {
		return Reading{}, err
	}
	if mirror.Label != reading.Label && (mirror.Label != None || mirror.Score > firmNone) {
		reading.withdraw()
	}
	return reading, nil
}

func closeCall(reading Reading) bool {
	return len(reading.Hands) > 0 && (reading.Score < closeLabel || reading.Hands[0].Score < closeHand)
}

// doubtful reports whether a reading is of a hand's move that a mirror should confirm. Another
// program's model may tell left from right, and is taken at its word.
func (r *Recognizer) doubtful(reading Reading) bool {
	r.mu.RLock()
	defer r.mu.RUnlock()
	if r.model.Info().Input != models.Posture || len(reading.Hands) == 0 {
		return false
	}
	return reading.Label != None && reading.Label != Blink && reading.Label != block &&
		reading.Score*reading.Hands[0].Score < beyondDoubt
}
