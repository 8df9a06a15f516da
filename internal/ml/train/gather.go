package train

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/parallel"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/posture"
)

const (
	variations = 5
	// videoStep skips frames too close to the last to teach anything new.
	videoStep = 150 * time.Millisecond
)

// A Survey says which items taught nothing.
type Survey struct {
	Unreadable []error
	Handless   map[string]int // pictures of a gesture in which no hand was found, by label
	Eyes       int            // pictures labelled blink or open, which no gesture model reads
}

// gather finds the landmarks in items.
func (t Teacher) gather(ctx context.Context, items []dataset.Item) (Result, []example, error) {
	type haul struct {
		examples           []example
		unreadable, failed error
	}
	result := Result{Survey: Survey{Handless: map[string]int{}}}
	var examples []example
	done := 0
	for _, h := range parallel.Map(ctx, items, func(item dataset.Item) (h haul) {
		next := time.Duration(0)
		for sample, err := range item.Samples() {
			if h.unreadable = err; err != nil || h.failed != nil || ctx.Err() != nil {
				break
			}
			if sample.Label != "" && sample.Frame.Time >= next {
				next = sample.Frame.Time + videoStep
				e := example{Label: sample.Label, Source: item.Source}
				e.Views, h.failed = t.views(sample.Frame)
				h.examples = append(h.examples, e)
			}
		}
		return h
	}) {
		if h.failed != nil {
			return result, nil, h.failed
		}
		if h.unreadable != nil {
			result.Unreadable = append(result.Unreadable, h.unreadable)
		}
		examples = append(examples, slices.DeleteFunc(h.examples, result.useless)...)
		done++
		t.report("Finding hands", done, len(items))
	}
	if err := ctx.Err(); err != nil {
		return result, nil, err
	}

	result.Examples = count(examples)
	for _, label := range slices.Sorted(maps.Keys(result.Handless)) {
		if result.Examples[label] == 0 && label != vision.None {
			return result, nil, fmt.Errorf("no hand was found in any of the %d pictures of %s: show the whole hand, in good light", result.Handless[label], label)
		}
	}
	if len(examples) == 0 {
		return result, nil, errors.New("no picture shows a hand, so there is nothing to learn from")
	}
	return result, examples, nil
}

// useless reports whether e can teach nothing, and counts why.
func (s *Survey) useless(e example) bool {
	switch p := e.Views[0]; {
	case e.Label == vision.Blink || e.Label == vision.EyesOpen:
		s.Eyes++
	case len(p.Hands) > 0, p.Arms != nil && (e.Label == block || e.Label == vision.None):
		return false
	case e.Label != vision.None:
		s.Handless[e.Label]++
	}
	return true
}

// views returns the posture in a picture, and variations of it. They depend on the pixels alone,
// not on the seed, so the cache serves every run.
func (t Teacher) views(f *frame.Frame) ([]posture.Posture, error) {
	key := pictureKey(f)
	return cached(t.cache, key, func() ([]posture.Posture, error) {
		// With no move allowed, the choice of the playing hand owes nothing to the base model.
		reading, err := t.recognizer.Recognize(f, vision.Query{Senses: vision.Hand | vision.Arms, Labels: []string{vision.None}})
		if err != nil {
			return nil, err
		}
		views := []posture.Posture{{Hands: reading.Hands, Arms: reading.Arms}}
		rng := rand.New(rand.NewChaCha8([sha256.Size]byte(key)))
		for range variations * min(len(reading.Hands), 1) {
			h, err := vary(t.recognizer, rng, f, reading.Hands[0])
			if err != nil {
				return nil, err
			}
			const maxDrift = 0.3 // palms; further off, the network has lost the hand
			if truth := &reading.Hands[0].Landmarks; h.Score >= minPresence && distance(&h.Landmarks, truth) < maxDrift*posture.PalmSize(truth) {
				hands := slices.Clone(reading.Hands)
				hands[0] = h
				views = append(views, posture.Posture{Hands: hands, Arms: reading.Arms})
			}
		}
		return views, nil
	})
}
