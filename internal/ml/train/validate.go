package train

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/handplay/handplay/internal/ml/eval"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/posture"
)

const (
	heldOutShare = 4 // one in this many sources, or examples
	checkSets    = 12
)

// A Validation compares the base model with one that was taught all but some held-out examples.
type Validation struct {
	// Current and New are the two models' answers on the held-out examples.
	Current, New eval.Confusion
	// HeldOut names the sources that were held out whole.
	HeldOut []string
	// Optimistic lists labels whose held-out examples share a source with those trained on.
	Optimistic []string
	// Kept counts the new model's answers on held-out hands that the base model reads as a move, by that move.
	Kept eval.Confusion
}

// validate trains a trial model, and returns the lessons that cost it a known gesture.
func (t Trainer) validate(ctx context.Context, buffer *replayBuffer, examples []example) (v Validation, _ Clashes, err error) {
	learn, test := v.split(examples)
	options, err := buffer.mix(learn)
	if err != nil {
		return v, nil, err
	}
	file, err := t.train(ctx, "Validating", options)
	if err != nil {
		return v, nil, err
	}
	trial, err := models.NewClassifier(file)
	if err != nil {
		return v, nil, err
	}
	defer trial.Close()
	known, err := t.knownGestures(buffer)
	if err != nil {
		return v, nil, err
	}
	for i, e := range slices.Concat(test, known) {
		current, currentErr := read(buffer.base, e.Views[0])
		taught, err := read(trial, e.Views[0])
		switch {
		case err != nil || currentErr != nil:
			return v, nil, errors.Join(currentErr, err)
		case i < len(test):
			v.Current.Add(e.Label, current.label)
			v.New.Add(e.Label, taught.label)
		case current.label == e.Label && current.score >= plainScore && e.Label != gesture.None && !slices.Contains(t.Replace, e.Label):
			v.Kept.Add(e.Label, taught.label)
		}
	}
	return v, v.losses(examples), nil
}

// knownGestures returns hands that no training draws on. They are mannequin poses that the landmark
// network has read, with the proportions of the user's hands, and varied copies of those that the
// base model remembers.
func (t Trainer) knownGestures(buffer *replayBuffer) (known []example, err error) {
	const copies = 4
	rng := rand.New(rand.NewPCG(t.Seed, 2))
	for n := range checkSets {
		synthetic, err := t.syntheticSet(adaptSets + n)
		if err != nil {
			return nil, err
		}
		for _, e := range slices.Repeat(synthetic, copies) {
			p := e.view(rng)
			buffer.personalise(rng, &p.Hands[0])
			known = append(known, example{Label: e.Label, Views: []posture.Posture{p}})
		}
	}
	for _, e := range buffer.remembered {
		known = append(known, example{Label: e.Label, Views: []posture.Posture{augment(rng, e)}})
	}
	return known, nil
}

// losses blames each known gesture that is no longer read well on the lesson that most of its hands went to.
func (v *Validation) losses(examples []example) (clashes Clashes) {
	taught := slices.Sorted(maps.Keys(count(examples)))
	for _, known := range v.Kept.Labels() {
		kept := v.Kept.Recall(known)
		blamed := slices.DeleteFunc(slices.Clone(taught), func(label string) bool { return label == known })
		if kept.Of == 0 || kept.Value() >= minKept || len(blamed) == 0 {
			continue
		}
		label := slices.MaxFunc(blamed, func(a, b string) int { return v.Kept.Count(known, a) - v.Kept.Count(known, b) })
		why := fmt.Sprintf("after a trial training, only %d of %d held-out hands of %s were still read", kept.Hits, kept.Of, known)
		theirs := slices.DeleteFunc(slices.Clone(examples), func(e example) bool { return e.Label != label })
		clashes = append(clashes, Clash{label, known, true, why, filesOf(theirs)})
	}
	return clashes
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
