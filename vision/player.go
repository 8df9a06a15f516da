package vision

import (
	"cmp"
	"errors"
	"slices"

	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/internal/hands"
	"github.com/handplay/handplay/vision/posture"
)

// What multiplies a hand's claim to be the playing one, which starts as its size: a bystander is
// further from the lens than the player.
const (
	claimMove    = 2.0  // it shows a move
	claimLively  = 1.6  // it has just appeared or moved
	claimHolder  = 1.15 // it was the playing hand a frame ago
	claimLow     = 0.5  // it is at the bottom of the frame, where hands rest
	claimHanging = 0.6  // it points straight down
)

// playerFirst orders hands by their claim to be the one that is playing.
func (s *Stream) playerFirst(f *frame.Frame, found []hands.Tracked) ([]hand.Hand, error) {
	type claimant struct {
		*hands.Tracked
		claim float32
	}
	claimants := make([]claimant, len(found))
	for i := range found {
		claimants[i].Tracked = &found[i]
		if len(found) == 1 {
			break
		}
		alone, err := s.recognizer.Classify(posture.Posture{Hands: []hand.Hand{found[i].Hand}}, s.query)
		if err != nil && !errors.Is(err, ErrNeedsFrame) { // such a model has no say in which hand plays
			return nil, err
		}
		claimants[i].claim = claim(&found[i], alone, found[i].ID == s.player, float32(f.Height))
	}
	slices.SortStableFunc(claimants, func(a, b claimant) int { return cmp.Compare(b.claim, a.claim) })

	ordered := make([]hand.Hand, len(found))
	for i, c := range claimants {
		ordered[i] = c.Hand
	}
	if len(claimants) > 0 {
		s.player = claimants[0].ID
	}
	return ordered, nil
}

func claim(h *hands.Tracked, alone Reading, holder bool, height float32) float32 {
	// by applies a factor in proportion to how far, from 0 to 1, its condition holds.
	by := func(factor, far float32) float32 { return 1 + (factor-1)*min(max(far, 0), 1) }
	knuckle := h.Landmarks[hand.MiddleMCP]
	claim := posture.PalmSize(&h.Landmarks) * h.Score *
		by(claimLively, h.Lively) *
		by(claimLow, 2*knuckle.Y/height-1) *
		by(claimHanging, knuckle.Sub(h.Landmarks[hand.Wrist]).Unit().Y)
	if alone.Label != None {
		claim *= by(claimMove, alone.Score)
	}
	if holder {
		claim *= claimHolder
	}
	return claim
}

// doubts reports whether the playing hand's move is not to be believed. A faint hand counts against
// it only in a still: in a stream every fast hand is faint, and steadying weeds out the misreadings.
func (s *Stream) doubts(r Reading, f *frame.Frame) bool {
	h := &r.Hands[0]
	return s.still && r.Score*h.Score < minScore || dangles(h, f)
}

// dangles reports whether a hand hangs at the side of someone standing back, whatever its fingers do.
func dangles(h *hand.Hand, f *frame.Frame) bool {
	const small, steep = 0.12, 0.7 // of the frame's height, and the sine of 45 degrees
	s := &h.Landmarks
	return posture.PalmSize(s) < small*float32(f.Height) && s[hand.Wrist].Y > float32(f.Height)/2 &&
		s[hand.MiddleMCP].Sub(s[hand.Wrist]).Unit().Y > steep
}
