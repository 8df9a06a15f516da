package train

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/internal/ml/eval"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
)

const (
	heldOutShare = 4 // one in this many sources, or examples
	checkTroupes = 6
)

// A Validation compares the base model with one that was taught all but some held-out examples.
type Validation struct {
	// Current and New are the two models' answers on the held-out examples.
	Current, New eval.Confusion
	// HeldOut names the sources that were held out whole.
	HeldOut []string
	// Flattered lists labels whose held-out examples share a source with those trained on.
	Flattered []string
	// Kept is the share of unseen mannequin moves, of those that the base model reads, that the
	// new one reads too.
	Kept float64
}

func (t Teacher) validate(ctx context.Context, c *course, examples []example) (v Validation, err error) {
	learn, test := v.split(examples)
	lesson, err := c.lesson(learn)
	if err != nil {
		return v, err
	}
	file, err := t.train(ctx, "Validating", lesson)
	if err != nil {
		return v, err
	}
	trial, err := try(file)
	if err != nil {
		return v, err
	}
	defer trial.Close()
	answers := func(e example) (current, taught string, err error) {
		before, beforeErr := t.recognizer.Classify(e.Views[0], vision.Query{})
		after, err := trial.Classify(e.Views[0], vision.Query{})
		return before.Label, after.Label, errors.Join(beforeErr, err)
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
	for n := range checkTroupes {
		puppets, err := t.troupe(adaptTroupes + n)
		if err != nil {
			return v, err
		}
		for _, e := range puppets {
			current, taught, err := answers(e)
			if err != nil {
				return v, err
			}
			if current == e.Label && current != vision.None {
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

// try returns a recogniser with the model in file.
func try(file []byte) (*vision.Recognizer, error) {
	r, err := modelstore.OpenBuiltin()
	if err != nil {
		return nil, err
	}
	m, err := models.NewClassifier(file)
	if err == nil {
		err = r.Use(m)
	}
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// split holds out whole sources, as long as each label keeps one to learn from. A label that this
// leaves untested gives up the end of its examples instead, and is noted as flattered.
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
			if !slices.Contains(v.Flattered, e.Label) {
				v.Flattered = append(v.Flattered, e.Label)
			}
		default:
			learn = append(learn, e)
		}
	}
	slices.Sort(v.HeldOut)
	return learn, test
}
