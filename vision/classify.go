package vision

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision/posture"
)

//go:embed gestures.onnx
var builtin []byte

const (
	// minScore is the least probability at which a move beats saying None.
	minScore = 0.55
	// outsideWeight discounts labels that the query rules out. A player is far likelier to be making
	// one of the game's moves: in rps, scissors seen edge-on are not a finger gun.
	outsideWeight = 0.2
)

// Builtin loads the gesture model that comes with handplay.
func Builtin() (*models.Classifier, error) { return models.NewClassifier(builtin) }

// Use swaps the gesture model, also under running streams, and closes the old one. The Recognizer
// then owns m. If m cannot be used, the old model stays and m is still the caller's.
func (r *Recognizer) Use(m *models.Classifier) error {
	if m.InputSize() != posture.Size {
		return fmt.Errorf("the model takes %d numbers, and a posture has %d", m.InputSize(), posture.Size)
	}
	r.mu.Lock()
	old := r.model
	r.model = m
	r.mu.Unlock()
	return old.Close()
}

// Labels returns the labels of the gesture model in use.
func (r *Recognizer) Labels() []string {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.model.Info().Labels
}

// Classify names the move in a posture that has already been found.
func (r *Recognizer) Classify(p posture.Posture, q Query) (Reading, error) {
	reading := Reading{Label: None, Score: 1, Reason: NoHand, Hands: p.Hands, Arms: p.Arms}
	if !q.wants(Arms) {
		p = posture.Posture{Hands: p.Hands[:min(len(p.Hands), 1)]}
	}
	if len(p.Hands) == 0 && p.Arms == nil {
		return reading, nil
	}

	r.mu.RLock()
	defer r.mu.RUnlock()
	var features [posture.Size]float32
	probabilities, err := r.model.Classify(p.Features(features[:0]))
	if err != nil {
		return Reading{}, err
	}
	reading.Label, reading.Score = decide(r.model.Info().Labels, probabilities, q)
	if reading.Label != None {
		reading.Reason = ""
	} else if len(p.Hands) > 0 {
		reading.Reason = Unsure
	}
	return reading, nil
}

// decide picks the likeliest move that the query allows, if it is likely enough.
func decide(labels []string, probabilities []float32, q Query) (string, float32) {
	var total, best float32
	move := None
	for i, label := range labels {
		p := probabilities[i]
		switch {
		case label == None:
		case len(q.Labels) > 0 && !slices.Contains(q.Labels, label):
			p *= outsideWeight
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
