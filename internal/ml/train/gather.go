package train

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"time"

	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/ml/seen"
	"github.com/handplay/handplay/internal/parallel"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/posture"
)

const (
	variations = 5
	// videoStep skips frames too close to the last to teach anything new.
	videoStep = 150 * time.Millisecond
)

// A Skipped says which items taught nothing.
type Skipped struct {
	Unreadable []error
	Handless   map[string]int // pictures of a gesture in which no hand was found, by label
	Eyes       int            // pictures labelled blink or open, which no gesture model reads
}

// gather finds the landmarks in items.
func (t Trainer) gather(ctx context.Context, items []dataset.Item) (Result, []example, error) {
	result := Result{Skipped: Skipped{Handless: map[string]int{}}, sources: map[string]bool{}}
	var examples []example
	done := 0
	err := parallel.Run(ctx, items, t.readItem, func(_ dataset.Item, read itemExamples) error {
		if read.unreadable != nil {
			result.Unreadable = append(result.Unreadable, read.unreadable)
		}
		for _, e := range read.examples {
			if result.seen = append(result.seen, e.hash); !result.skip(e) {
				examples = append(examples, e)
				result.sources[filepath.Base(e.Source)] = true // a shared model should not tell where its maker keeps files
			}
		}
		done++
		t.report("Finding hands", done, len(items))
		return nil
	})
	if err != nil {
		return result, nil, err
	}
	result.Examples = count(examples)
	for _, label := range slices.Sorted(maps.Keys(result.Handless)) {
		if result.Examples[label] == 0 && label != gesture.None {
			return result, nil, fmt.Errorf("no hand was found in any of the %d pictures of %s: show the whole hand, in good light", result.Handless[label], label)
		}
	}
	if len(examples) == 0 {
		return result, nil, errors.New("no picture shows a hand, so there is nothing to learn from")
	}
	return result, examples, nil
}

type itemExamples struct {
	examples   []example
	unreadable error
}

func (t Trainer) readItem(ctx context.Context, item dataset.Item, emit func(itemExamples)) error {
	var read itemExamples
	var next time.Duration
	for sample, err := range item.Samples() {
		if read.unreadable = err; err != nil || ctx.Err() != nil {
			break
		}
		if sample.Label != "" && sample.Frame.Time >= next {
			next = sample.Frame.Time + videoStep
			views, err := t.views(sample.Frame)
			if err != nil {
				return err
			}
			read.examples = append(read.examples, example{sample.Label, item.Source, views, item.Name, seen.Of(sample.Frame)})
		}
	}
	emit(read)
	return nil
}

// skip reports whether e can teach nothing, and counts why.
func (s *Skipped) skip(e example) bool {
	switch p := e.Views[0]; {
	case gesture.Needs(e.Label) == gesture.Eyes:
		s.Eyes++
	case len(p.Hands) > 0, p.Arms != nil && (e.Label == gesture.Block || e.Label == gesture.None):
		return false
	case e.Label != gesture.None:
		s.Handless[e.Label]++
	}
	return true
}

// views returns the posture in a picture, and variations of it. They depend on the pixels alone,
// not on the seed, so the cache serves every run.
func (t Trainer) views(f *frame.Frame) ([]posture.Posture, error) {
	key := pictureKey(f)
	return cached(t.cache, key, func() ([]posture.Posture, error) {
		reading, err := t.recognizer.Recognize(f, vision.Query{Senses: vision.Hand | vision.Arms})
		if err != nil {
			return nil, err
		}
		views := []posture.Posture{{Hands: reading.Hands, Arms: reading.Arms}}
		rng := rand.New(rand.NewChaCha8([sha256.Size]byte(key)))
		for range variations * min(len(reading.Hands), 1) {
			h, err := augmentImage(t.recognizer, rng, f, reading.Hands[0])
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
