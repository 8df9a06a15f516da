package classify

import (
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/observation"
	"github.com/handplay/handplay/vision/tuning"
)

// withShapes combines a model's scores, which come from a hand's joints, with what the hand looks
// like. Seen from the edge or the knuckles, its joints are often misplaced while its shape is plain.
// The result is a product of the two, and does not sum to 1.
func withShapes(scores *observation.Scores, h *hand.Hand, t *tuning.Classify) *observation.Scores {
	if scores.Shapes == nil || h.Shapes[h.Shape()] == 0 {
		return scores
	}
	combined := &observation.Scores{Labels: scores.Labels, Values: make([]float32, len(scores.Values))}
	for i, shape := range scores.Shapes {
		floor := t.ShapeFloor
		switch shape {
		case hand.AnyShape:
			shape = h.Shape()
		case hand.OtherShape:
			floor = t.NoneFloor
		default:
		}
		combined.Values[i] = scores.Values[i] * (h.Shapes[shape] + floor)
	}
	return combined
}
