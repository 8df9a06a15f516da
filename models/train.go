package models

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/handplay/handplay/models/internal/mlp"
	"github.com/handplay/handplay/models/internal/onnx"
)

// TrainOptions say what to train a classifier on.
type TrainOptions struct {
	// Info describes the result. Its format and input kind are set by Train.
	Info Info
	// InputSize is how many numbers an example has.
	InputSize int
	// From, if set, is a trained classifier to start from. Its labels must begin Info.Labels.
	From *Classifier
	// Draw makes up an example: an input, and the probability of each label, which start as zeros.
	Draw func(rng *rand.Rand, input, target []float32)
	// Steps is how many batches of examples to learn from.
	Steps int
	// Progress, if set, is called after each step.
	Progress func()
}

const (
	firstWidth, secondWidth = 128, 64
	freshRate, adaptRate    = 3e-3, 1e-3 // at their peaks
	warmUp                  = 0.05       // of the steps
	standardisingSample     = 4096
)

// Train returns the ONNX file of a small neural classifier. The same options and
// Info.Provenance.Seed give the same file.
func Train(ctx context.Context, l TrainOptions) ([]byte, error) {
	rng := rand.New(rand.NewPCG(l.Info.Provenance.Seed, 0))
	net, err := l.start(rng)
	if err != nil {
		return nil, err
	}
	peakRate := freshRate
	if l.From != nil {
		peakRate = adaptRate
	}
	trainer := mlp.NewTrainer(net, rng)
	for step := range l.Steps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		done := (float64(step) + 0.5) / float64(l.Steps)
		rate := peakRate * min(done/warmUp, (1+math.Cos(math.Pi*done))/2)
		trainer.Step(float32(rate), func(input, target []float32) { l.Draw(rng, input, target) })
		if l.Progress != nil {
			l.Progress()
		}
	}
	graph := net.Graph()
	l.Info.Input = Posture
	if graph.Metadata, err = l.Info.metadata(); err != nil {
		return nil, err
	}
	return withDigest(graph.Encode()), nil
}

func (l TrainOptions) start(rng *rand.Rand) (*mlp.Net, error) {
	labels := l.Info.Labels
	if l.From == nil {
		sample := make([][]float32, standardisingSample)
		for i := range sample {
			sample[i] = make([]float32, l.InputSize)
			l.Draw(rng, sample[i], make([]float32, len(labels)))
		}
		return mlp.New(rng, sample, len(labels), firstWidth, secondWidth), nil
	}
	known := l.From.info.Labels
	if l.From.InputSize() != l.InputSize || len(known) > len(labels) || !slices.Equal(known, labels[:len(known)]) {
		return nil, errors.New("the model to start from has another input or other labels")
	}
	parsed, err := onnx.Parse(l.From.file)
	if err != nil {
		return nil, err
	}
	net, err := mlp.FromConstants(parsed.Constants)
	if err != nil {
		return nil, fmt.Errorf("cannot start from this model: %w", err)
	}
	net.Grow(len(labels))
	return net, nil
}
