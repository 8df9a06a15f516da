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
	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/internal/parallel"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/posture"
)

// How much work each kind of training does.
const (
	scratchTroupes, scratchSteps = 400, 8000
	adaptTroupes, adaptSteps     = 24, 500
)

// A Teacher trains models.
type Teacher struct {
	// Models holds the models to start from.
	Models *models.Store
	// DataDir, if set, is where landmarks are cached.
	DataDir string
	Seed    uint64
	// Progress, if set, hears how far each stage has come.
	Progress func(stage string, done, total int)

	recognizer *vision.Recognizer // with the base model, for the length of one training
	cache      cache
}

// A Result is a new model, and what is known about it.
type Result struct {
	Model    []byte // an ONNX file
	Base     string // the model that it was adapted from
	Examples map[string]int
	Survey
	Validation // empty for a model trained from nothing
}

// FromScratch trains a model of the built-in labels on items and the mannequin alone.
func (t Teacher) FromScratch(ctx context.Context, items []dataset.Item) (result Result, err error) {
	if t.recognizer, err = modelstore.OpenBuiltin(); err != nil {
		return Result{}, err
	}
	defer t.recognizer.Close()
	t.cache = cacheFor(t.DataDir, t.recognizer)
	result, examples, err := t.gather(ctx, items)
	if err != nil {
		return result, err
	}
	for _, label := range slices.Sorted(maps.Keys(result.Examples)) {
		if !slices.Contains(builtinLabels, label) {
			return result, fmt.Errorf("%s is not a built-in label: add it to a model that has been trained already", label)
		}
	}
	puppets, err := t.puppets(ctx, scratchTroupes)
	if err != nil {
		return result, err
	}
	m := moves{newPool(examples), newPool(puppets)}
	result.Model, err = t.train(ctx, "Training", models.Lesson{
		Info:  models.Info{Labels: builtinLabels, Provenance: t.provenance("", examples)},
		Steps: scratchSteps,
		Draw: func(rng *rand.Rand, input, target []float32) {
			p, label := m.draw(rng)
			p.Features(input[:0])
			aim(target, slices.Index(builtinLabels, label))
		},
	})
	return result, err
}

// Adapt teaches items to the model with the given name or path ("" for the one in use), or to the built-in one if that
// model is not handplay's own kind. It first measures what teaching does on some items that it
// holds out, then trains on all of them. A result that comes with an error has only its Survey.
func (t Teacher) Adapt(ctx context.Context, items []dataset.Item, name string) (Result, error) {
	if name == "" {
		var err error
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
		return t.Adapt(ctx, items, models.BuiltinName)
	}
	if t.recognizer, err = modelstore.Open(t.Models, name); err != nil {
		return Result{}, err
	}
	defer t.recognizer.Close()
	t.cache = cacheFor(t.DataDir, t.recognizer)

	result, examples, err := t.gather(ctx, items)
	if err != nil {
		return result, err
	}
	result.Base = filepath.Base(name)
	puppets, err := t.puppets(ctx, adaptTroupes)
	if err != nil {
		return result, err
	}
	c, err := newCourse(base, puppets, t.Seed)
	if err != nil {
		return result, err
	}
	if result.Validation, err = t.validate(ctx, c, examples); err != nil {
		return result, err
	}
	lesson, err := c.lesson(examples)
	if err != nil {
		return result, err
	}
	lesson.Info.Provenance = t.provenance(result.Base, examples)
	result.Model, err = t.train(ctx, "Training", lesson)
	return result, err
}

func (t Teacher) puppets(ctx context.Context, troupes int) ([]example, error) {
	type cast struct {
		examples []example
		err      error
	}
	numbers := make([]int, troupes)
	for i := range numbers {
		numbers[i] = i
	}
	var all []example
	for n, c := range parallel.Map(ctx, numbers, func(n int) (c cast) {
		c.examples, c.err = t.troupe(n)
		return c
	}) {
		if c.err != nil {
			return nil, c.err
		}
		all = append(all, c.examples...)
		t.report("Posing the mannequin", n+1, troupes)
	}
	return all, ctx.Err()
}

func (t Teacher) train(ctx context.Context, stage string, lesson models.Lesson) ([]byte, error) {
	done := 0
	lesson.InputSize, lesson.Info.Provenance.Seed = posture.Size, t.Seed
	lesson.Progress = func() {
		done++
		t.report(stage, done, lesson.Steps)
	}
	return models.Train(ctx, lesson)
}

func (t Teacher) report(stage string, done, total int) {
	if t.Progress != nil {
		t.Progress(stage, done, total)
	}
}

func (t Teacher) provenance(base string, examples []example) models.Provenance {
	sources := map[string]bool{}
	for _, e := range examples {
		sources[filepath.Base(e.Source)] = true // a shared model should not tell where its maker keeps files
	}
	return models.Provenance{Base: base, Sources: slices.Sorted(maps.Keys(sources)), Examples: count(examples), Seed: t.Seed}
}

// aim sets the probabilities wanted for an example of one label. A little doubt keeps scores honest.
func aim(target []float32, label int) {
	const doubt = 0.02
	for i := range target {
		target[i] = doubt / float32(len(target))
	}
	target[label] += 1 - doubt
}

func count(examples []example) map[string]int {
	counts := map[string]int{}
	for _, e := range examples {
		counts[e.Label]++
	}
	return counts
}
