// Package train trains gesture models: the built-in one from nothing, and a user's by adapting the
// current one to their examples.
package train

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/ml/seen"
	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/internal/parallel"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/posture"
)

// How much work each kind of training does.
const (
	scratchSets, scratchSteps = 400, 8000
	adaptSets, adaptSteps     = 24, 500
)

// A Trainer trains models.
type Trainer struct {
	// Models holds the models to start from.
	Models *models.Store
	// DataDir, if set, is where landmarks are cached.
	DataDir string
	Seed    uint64
	// Replace lists the known gestures that a lesson may take the place of.
	Replace []string
	// Progress, if set, hears how far each stage has come.
	Progress func(stage string, done, total int)

	recognizer *vision.Recognizer // finds the landmarks, for the length of one training
	cache      cache
}

// A Result is a new model, and what is known about it.
type Result struct {
	Model    []byte // an ONNX file
	Base     string // the model that it was adapted from
	Examples map[string]int
	Skipped
	// These are empty for a model trained from nothing.
	Review
	Validation

	seen    seen.Set
	sources map[string]bool
}

// FromScratch trains a model of the built-in labels on items and the mannequin alone.
func (t Trainer) FromScratch(ctx context.Context, items []dataset.Item) (result Result, err error) {
	if err := t.open(); err != nil {
		return Result{}, err
	}
	defer t.recognizer.Close()
	result, examples, err := t.gather(ctx, items)
	if err != nil {
		return result, err
	}
	for _, label := range slices.Sorted(maps.Keys(result.Examples)) {
		if !slices.Contains(builtinLabels, label) {
			return result, fmt.Errorf("%s is not a built-in label: add it to a model that has been trained already", label)
		}
	}
	synthetic, err := t.syntheticExamples(ctx, scratchSets)
	if err != nil {
		return result, err
	}
	m := generator{newPool(examples), newPool(synthetic)}
	result.Model, err = t.train(ctx, "Training", models.TrainOptions{
		Info:  models.Info{Labels: builtinLabels, Provenance: result.provenance(), Seen: result.seen.Encode()},
		Steps: scratchSteps,
		Draw: func(rng *rand.Rand, input, target []float32) {
			p, label := m.draw(rng)
			p.Features(input[:0])
			setTarget(target, slices.Index(builtinLabels, label))
		},
	})
	return result, err
}

// Adapt teaches items to the model with the given name or path ("" for the one in use), or to the built-in one if that
// model is not handplay's own kind. It first measures what teaching does on some items that it
// holds out, then trains on all of them. A result that comes with an error has no model. If lessons
// are refused, the error is [Clashes].
func (t Trainer) Adapt(ctx context.Context, items []dataset.Item, name string) (Result, error) {
	return t.reviewed(ctx, items, name, func(t Trainer, base *models.Classifier, result *Result) (err error) {
		if len(result.Clashes) > 0 {
			return result.Clashes
		}
		options := models.TrainOptions{Info: base.Info(), From: base} // movements change no weights
		if len(result.shapes) > 0 {
			if options, err = t.teachShapes(ctx, base, result); err != nil {
				return err
			}
		}
		info := &options.Info
		info.Provenance, info.Seen = result.provenance(), append(seen.Decode(base.Info().Seen), result.seen...).Encode()
		if info.Motions, err = result.encodeMotions(); err == nil {
			result.Model, err = t.train(ctx, "Training", options)
		}
		return err
	})
}

// Check reviews items as Adapt would, and trains nothing.
func (t Trainer) Check(ctx context.Context, items []dataset.Item, name string) (Review, error) {
	result, err := t.reviewed(ctx, items, name, func(Trainer, *models.Classifier, *Result) error { return nil })
	return result.Review, err
}

// reviewed loads the base model, finds and reviews the examples, and then calls next.
func (t Trainer) reviewed(ctx context.Context, items []dataset.Item, name string, next func(Trainer, *models.Classifier, *Result) error) (_ Result, err error) {
	if name == "" {
		if name, err = t.Models.InUse(); err != nil {
			return Result{}, err
		}
	}
	base, err := modelstore.Load(t.Models, name)
	if err != nil {
		return Result{}, err
	}
	defer base.Close()
	if base.Info().Input != models.Posture {
		return t.reviewed(ctx, items, models.BuiltinName, next)
	}
	if err := t.open(); err != nil {
		return Result{}, err
	}
	defer t.recognizer.Close()

	result, examples, err := t.gather(ctx, items)
	if err != nil {
		return result, err
	}
	result.Base = filepath.Base(name)
	if result.Review, err = t.review(ctx, base, items, examples, &result.Skipped); err == nil {
		err = next(t, base, &result)
	}
	return result, err
}

// teachShapes validates the lessons of shapes, and returns the options for training on them all.
func (t Trainer) teachShapes(ctx context.Context, base *models.Classifier, result *Result) (none models.TrainOptions, err error) {
	synthetic, err := t.syntheticExamples(ctx, adaptSets)
	if err != nil {
		return none, err
	}
	buffer, err := newReplayBuffer(base, synthetic, result.shapes, t.Seed)
	if err != nil {
		return none, err
	}
	if result.Validation, result.Clashes, err = t.validate(ctx, buffer, result.shapes); err != nil {
		return none, err
	} else if len(result.Clashes) > 0 {
		return none, result.Clashes
	}
	return buffer.mix(result.shapes)
}

// open loads the recogniser, which the caller must close.
func (t *Trainer) open() (err error) {
	if t.recognizer, err = modelstore.OpenBuiltin(); err == nil {
		t.cache = cacheFor(t.DataDir, t.recognizer)
	}
	return err
}

// syntheticExamples returns a number of sets of the mannequin's hands.
func (t Trainer) syntheticExamples(ctx context.Context, sets int) (all []example, err error) {
	numbers := make([]int, sets)
	for i := range numbers {
		numbers[i] = i
	}
	err = parallel.Run(ctx, numbers, func(_ context.Context, n int, emit func([]example)) error {
		set, err := t.syntheticSet(n)
		emit(set)
		return err
	}, func(n int, set []example) error {
		all = append(all, set...)
		t.report("Posing the mannequin", n+1, sets)
		return nil
	})
	return all, err
}

func (t Trainer) train(ctx context.Context, stage string, options models.TrainOptions) ([]byte, error) {
	done := 0
	options.InputSize, options.Info.Provenance.Seed = posture.Size, t.Seed
	options.Progress = func() {
		done++
		t.report(stage, done, options.Steps)
	}
	return models.Train(ctx, options)
}

func (t Trainer) report(stage string, done, total int) {
	if t.Progress != nil {
		t.Progress(stage, done, total)
	}
}

func (r *Result) provenance() models.Provenance {
	p := models.Provenance{Base: r.Base, Sources: slices.Sorted(maps.Keys(r.sources)), Examples: r.Examples}
	if accuracy := r.New.Accuracy(); accuracy.Of > 0 {
		p.HeldOut = &models.HeldOut{Right: accuracy.Hits, Of: accuracy.Of, Optimistic: len(r.Optimistic) > 0}
	}
	return p
}

// setTarget sets the probabilities wanted for an example of one label. Label smoothing keeps scores from being too sure.
func setTarget(target []float32, label int) {
	const smoothing = 0.02
	for i := range target {
		target[i] = smoothing / float32(len(target))
	}
	target[label] += 1 - smoothing
}

func count(examples []example) map[string]int {
	counts := map[string]int{}
	for _, e := range examples {
		counts[e.Label]++
	}
	return counts
}
