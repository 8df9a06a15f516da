package vision

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/posture"
)

//go:embed gestures.onnx
var builtin []byte

const (
	// block is the one move that arms alone can show.
	block = "block"
	// minScore is the least probability at which a move beats saying None.
	minScore = 0.6
	// outsideWeight discounts labels that the query rules out. A player is far likelier to be making
	// one of the game's moves: in rps, scissors seen edge-on are not a finger gun.
	outsideWeight = 0.1
	// With arms in play the other labels are what idle hands look like, and count for more.
	outsideWeightWithArms = 0.4
)

// Builtin loads the gesture model that comes with handplay.
func Builtin() (*models.Classifier, error) { return models.NewClassifier(builtin) }

// Check says why a Recognizer would refuse m, if it would.
func Check(m *models.Classifier) error {
	if m.Info().Input == models.Posture && m.InputSize() != posture.Size {
		return fmt.Errorf("the model takes %d numbers, and a posture has %d", m.InputSize(), posture.Size)
	}
	return nil
}

// Use swaps the gesture model, also under running streams, and closes the old one. The Recognizer
// then owns m. After an error the old model is still in use, and m is still the caller's.
func (r *Recognizer) Use(m *models.Classifier) error {
	if err := Check(m); err != nil {
		return err
	}
	r.mu.Lock()
	old := r.model
	r.model = m
	r.mu.Unlock()
	if old != m {
		_ = old.Close() // an error now would make the caller close m, which is in use
	}
	return nil
}

// Classify names the move in a posture that has already been found. See also [ErrNeedsFrame].
func (r *Recognizer) Classify(p posture.Posture, q Query) (Reading, error) {
	return r.classify(nil, p, q)
}

// classify is Classify with the frame, if there is one, that p was found in.
func (r *Recognizer) classify(f *frame.Frame, p posture.Posture, q Query) (_ Reading, err error) {
	reading := Reading{Hands: p.Hands, Arms: p.Arms}
	r.mu.RLock()
	defer r.mu.RUnlock()
	if r.model.Info().Input == models.Posture {
		reading.Label, reading.Score, err = classifyPosture(r.model, p, q)
	} else {
		reading.Label, reading.Score, err = classifyForeign(r.model, f, p, q)
	}
	switch {
	case err != nil:
		return Reading{}, err
	case reading.Label == None && len(p.Hands) == 0:
		reading.Reason = NoHand
	case reading.Label == None:
		reading.Reason = Unsure
	}
	return reading, nil
}

func classifyPosture(m *models.Classifier, p posture.Posture, q Query) (label string, score float32, err error) {
	if !q.wants(Arms) {
		p = posture.Posture{Hands: p.Hands[:min(len(p.Hands), 1)]}
	}
	if len(p.Hands) == 0 && p.Arms == nil {
		return None, 1, nil
	}
	probabilities, err := m.Fill(func(input []float32) error {
		p.Features(input[:0])
		return nil
	})
	if err != nil {
		return "", 0, err
	}
	label, score = decide(m.Info().Labels, probabilities, q)
	if len(p.Hands) == 0 && label != None && label != block {
		return None, 1, nil
	}
	return label, score, nil
}

// decide picks the likeliest move that the query allows, if it is likely enough.
func decide(labels []string, probabilities []float32, q Query) (string, float32) {
	var total, best float32
	move, outside := None, float32(outsideWeight)
	if q.wants(Arms) {
		outside = outsideWeightWithArms
	}
	for i, label := range labels {
		p := probabilities[i]
		switch {
		case label == None:
		case len(q.Labels) > 0 && !slices.Contains(q.Labels, label):
			p *= outside
		case p > best:
			move, best = label, p
		}
		total += p
	}
	if best > 0 {
		best /= total
	}
	if best < minScore {
		return None, 1 - best
	}
	return move, best
}
