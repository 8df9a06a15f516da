package train

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/handplay/handplay/internal/ml/eval"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/classify"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/tuning"
)

const (
	heldOutShare = 4 // one in this many sources, or examples
	checkSets    = 6
)

// A Validation compares the base model with one that was taught all but some held-out examples.
type Validation struct {
	// Current and New are the two models' answers on the held-out examples.
	Current, New eval.Confusion
	// HeldOut names the sources that were held out whole.
	HeldOut []string
	// Optimistic lists labels whose held-out examples share a source with those trained on.
	Optimistic []string
	// Kept is the share of unseen mannequin moves, of those that the base model reads, that the
	// new one reads too.
	Kept float64
}

func (t Trainer) validate(ctx context.Context, buffer *replayBuffer, examples []example) (v Validation, err error) {
	learn, test := v.split(examples)
	options, err := buffer.mix(learn)
	if err != nil {
		return v, err
	}
	file, err := t.train(ctx, "Validating", options)
	if err != nil {
		return v, err
	}
	trial, err := models.NewClassifier(file)
	if err != nil {
		return v, err
	}
	defer trial.Close()
	classifier := classify.New(vision.Query{}, tuning.Still())
	answers := func(e example) (current, taught string, err error) {
		current, _, currentErr := classifier.Move(e.Views[0], 0, 0, vision.Scorer(buffer.base))
		taught, _, err = classifier.Move(e.Views[0], 0, 0, vision.Scorer(trial))
		return current, taught, errors.Join(currentErr, err)
	}
	for _, e := range test {
		current, taught, err := answers(e)
		if err != nil {
			return v, err
		}
		v.Current.Add(e.Label, current)
		v.New.Add(e.Label, taught)
	}

	var known, kept float64
	for n := range checkSets {
		synthetic, err := t.syntheticSet(adaptSets + n)
		if err != nil {
			return v, err
		}
		for _, e := range synthetic {
			current, taught, err := answers(e)
			if err != nil {
				return v, err
			}
			if current == e.Label && current != gesture.None {
				known++
				if taught == current {
					kept++
				}
			}
		}
	}
	v.Kept = kept / max(known, 1)
	return v, nil
}

// split holds out whole sources, as long as each label keeps one to learn from. A label that this
// leaves untested gives up the end of its examples instead, and is listed as optimistic.
func (v *Validation) split(examples []example) (learn, test []example) {
	bySource := map[string]map[string]int{}
	for _, e := range examples {
		if bySource[e.Source] == nil {
			bySource[e.Source] = map[string]int{}
		}
		bySource[e.Source][e.Label]++
	}
	totals, out := count(examples), map[string]int{}
	for _, source := range slices.Backward(slices.Sorted(maps.Keys(bySource))) {
		wanted, spare := false, true
		for label, n := range bySource[source] {
			wanted = wanted || out[label]*heldOutShare < totals[label]-n
			spare = spare && (out[label]+n)*3 <= totals[label]*2
		}
		if wanted && spare {
			v.HeldOut = append(v.HeldOut, source)
			for label, n := range bySource[source] {
				out[label] += n
			}
		}
	}

	met := map[string]int{}
	for _, e := range examples {
		met[e.Label]++
		switch total := totals[e.Label]; {
		case slices.Contains(v.HeldOut, e.Source):
			test = append(test, e)
		case out[e.Label] == 0 && met[e.Label] > total-total/heldOutShare:
			test = append(test, e)
			if !slices.Contains(v.Optimistic, e.Label) {
				v.Optimistic = append(v.Optimistic, e.Label)
			}
		default:
			learn = append(learn, e)
		}
	}
	slices.Sort(v.HeldOut)
	return learn, test
}
