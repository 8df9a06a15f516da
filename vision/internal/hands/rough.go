package hands

import (
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/internal/track"
	"github.com/handplay/handplay/vision/posture"
	"github.com/handplay/handplay/vision/tuning"
)

func certainty(h *hand.Hand) float32 { return min(h.Score, h.Shapes[h.Shape()]) }

// isPlain reports whether the small network's reading is one that the large network would not change.
// A flat hand never is: the small one takes Spock for paper.
func isPlain(h *hand.Hand, limits *tuning.Hands) bool {
	shape := h.Shape()
	return certainty(h) >= limits.SureShape && (shape == hand.Fist || shape == hand.Vee || shape == hand.Beak)
}

// hasOnlyMoved reports whether the small network sees the fingers as it did when the hand was last read.
func (h *tracked) hasOnlyMoved(now *hand.Hand, limits *tuning.Hands) bool {
	if min(now.Score, h.rough.Score) < limits.DoubtPresence || now.Shape() != h.rough.Shape() {
		return false
	}
	if isParting(&h.rough, now, limits.SameParting) {
		return false
	}
	limit := limits.SameFingers
	if shape := now.Shape(); shape == h.Shape() && (shape == hand.Fist || shape == hand.Vee) {
		limit = limits.SamePlainFingers
	}
	move, palm := fit(&h.rough.Landmarks, &now.Landmarks), posture.PalmSize(&now.Landmarks)
	for j, p := range h.rough.Landmarks {
		if move.apply(p).ScreenDistance(now.Landmarks[j]) > limit*palm {
			return false
		}
	}
	return true
}

// isParting reports whether the gap that tells Spock from paper has opened or closed by more than a limit.
func isParting(before, now *hand.Hand, limit float32) bool {
	change := parting(&now.Landmarks) - parting(&before.Landmarks)
	return now.Shape() == hand.Flat && max(change, -change) > limit
}

// parting returns how much wider the middle gap between the fingertips is than the two beside it, in palms.
func parting(s *hand.Skeleton) float32 {
	gap := func(a, b hand.Joint) float32 { return s[a].ScreenDistance(s[b]) }
	beside := (gap(hand.IndexTip, hand.MiddleTip) + gap(hand.RingTip, hand.LittleTip)) / 2
	return (gap(hand.MiddleTip, hand.RingTip) - beside) / posture.PalmSize(s)
}

// moveBy carries the hand's landmarks to its place in f.
func (h *tracked) moveBy(f *track.Frame, move similarity) {
	angle := move.angle()
	for j := range hand.Joints {
		h.Landmarks[j], h.rough.Landmarks[j] = move.apply(h.Landmarks[j]), move.apply(h.rough.Landmarks[j])
		h.World[j] = track.Turn(h.World[j], angle)
	}
	h.thumbnail = track.NewThumbnail(f, handRegion(&h.Landmarks))
}

// followTemplate moves a hand if f shows it just as it was, but in another place. A doubtful hand is
// left to be read again, and so is any but a sure one at the full rate.
func (h *tracked) followTemplate(f *track.Frame, fullRate bool, limits *tuning.Hands) bool {
	if certainty(&h.Hand) < limits.DoubtShape || fullRate && certainty(&h.Hand) < limits.SureShape {
		return false
	}
	move, mismatch := h.template.align(f)
	if mismatch > limits.SameLook {
		return false
	}
	h.moveBy(f, move)
	h.template.carry(move)
	return true
}
