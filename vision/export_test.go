package vision_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/mannequin"
	"github.com/handplay/handplay/vision/posture"
)

func TestAnExportComputesTheFeaturesThatGoDoes(t *testing.T) {
	loaded := func(m *models.Classifier, err error) *models.Classifier {
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { m.Close() })
		return m
	}
	builtin := loaded(vision.Builtin())
	file, err := vision.Export(builtin)
	if err != nil {
		t.Fatal(err)
	}
	exported, rng := loaded(models.NewClassifier(file)), rand.New(rand.NewPCG(1, 1))
	for range 100 {
		m := mannequin.RandomMovement(rng, mannequin.Beckon, 1)
		joints := m.Hand(m.Start + (m.End-m.Start)*time.Duration(rng.IntN(50))/100)
		var input []float32
		for _, p := range joints {
			input = append(input, p.X, p.Y, p.Z)
		}
		want, wantErr := builtin.Classify(posture.Posture{Hands: []hand.Hand{{Score: 1, Landmarks: joints, World: joints}}}.Features(nil))
		got, err := exported.Classify(input)
		if err != nil || wantErr != nil || !slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) {
			t.Fatalf("got %v and %v, want %v", got, err, want)
		}
	}
}
