package train

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/posture"
)

const (
	drills = 12000
	// A user's gestures get this share of the training each, and together at most maxShare.
	labelShare, maxShare = 0.15, 0.5
	// A drill this near to a user's example of another label is dropped. What the model calls None
	// is no loss, and gives way further. In palms, between looks.
	moveRadius, noneRadius = 0.16, 0.3
)

// A course teaches new examples to a model, mixed with drills on what it knew.
type course struct {
	base       *models.Classifier
	remembered []example
	drills     []drill
}

// A drill is a posture, with the answer that the base model gave.
type drill struct {
	features, answer []float32
	label            string
	look             *look // nil without a hand
}

func newCourse(base *models.Classifier, puppets []example, seed uint64) (*course, error) {
	c := &course{base: base, remembered: recall(base.Info().Memory)}
	rng := rand.New(rand.NewPCG(seed, 1))
	m := moves{puppets: newPool(puppets)}
	for range drills {
		p, _ := m.draw(rng)
		if len(c.remembered) > 0 && chance(rng, 0.25) {
			p = restage(rng, oneOf(rng, c.remembered...))
		}
		d := drill{features: p.Features(nil)}
		var err error
		if d.answer, err = base.Classify(d.features); err != nil {
			return nil, err
		}
		d.label = base.Info().Labels[slices.Index(d.answer, slices.Max(d.answer))]
		if len(p.Hands) > 0 {
			d.look = lookOf(&p.Hands[0])
		}
		c.drills = append(c.drills, d)
	}
	return c, nil
}

// lesson mixes examples with the drills that do not contradict them.
func (c *course) lesson(examples []example) (models.Lesson, error) {
	taught := slices.Sorted(maps.Keys(count(examples)))
	labels := slices.Clone(c.base.Info().Labels)
	for _, label := range taught {
		if !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	memory, err := memorise(append(slices.Clone(examples), c.remembered...))
	if err != nil {
		return models.Lesson{}, err
	}

	kept := slices.DeleteFunc(slices.Clone(c.drills), contradicts(examples))
	share, p := min(labelShare*float32(len(taught)), maxShare), newPool(examples)
	return models.Lesson{
		Info:  models.Info{Labels: labels, Memory: memory},
		From:  c.base,
		Steps: adaptSteps + adaptSteps*min(len(examples), 2000)/1000,
		Draw: func(rng *rand.Rand, input, target []float32) {
			if chance(rng, share) {
				label := oneOf(rng, taught...)
				restage(rng, p.draw(rng, label)).Features(input[:0])
				aim(target, slices.Index(labels, label))
				return
			}
			d := oneOf(rng, kept...)
			copy(input, d.features)
			copy(target, d.answer)
		},
	}, nil
}

// restage returns an example as it might be seen another time, or by another game.
func restage(rng *rand.Rand, e example) posture.Posture {
	p := e.view(rng)
	if len(p.Hands) == 0 {
		return p
	}
	perturb(rng, &p.Hands[0])
	switch {
	case e.Label == block || chance(rng, 0.3):
		return p
	case chance(rng, 0.6):
		return posture.Posture{Hands: p.Hands[:1]}
	}
	return imagine(rng, showing, idle, p.Hands[0])
}

// contradicts returns a test for drills that look like one of the examples but have another label.
func contradicts(examples []example) func(drill) bool {
	const most = 300 // of each label, which bounds the time
	looks, counts := map[string][]*look{}, count(examples)
	for i, e := range examples {
		if hands := e.Views[0].Hands; len(hands) > 0 && i%(1+counts[e.Label]/most) == 0 {
			looks[e.Label] = append(looks[e.Label], lookOf(&hands[0]))
		}
	}
	return func(d drill) bool {
		radius := float32(moveRadius)
		if d.label == vision.None {
			radius = noneRadius
		}
		for label, theirs := range looks {
			if d.look != nil && label != d.label && slices.ContainsFunc(theirs, func(l *look) bool { return l.from(d.look) < radius }) {
				return true
			}
		}
		return false
	}
}

// A look is a hand's gesture in a few numbers: how far its tips are from its wrist and from each
// other, in palms, and how far up the hand and the thumb point.
type look [12]float32

func lookOf(h *hand.Hand) *look {
	var l look
	s, palm := &h.Landmarks, posture.PalmSize(&h.Landmarks)
	for i := range 5 {
		tip := hand.ThumbTip + hand.Joint(4*i)
		l[i] = s[tip].Sub(s[hand.Wrist]).Len() / palm
		l[5+i] = s[tip].Sub(s[hand.ThumbTip+hand.Joint(4*((i+1)%5))]).Len() / palm
	}
	l[10] = s[hand.MiddleMCP].Sub(s[hand.Wrist]).Unit().Y / 3
	l[11] = s[hand.ThumbTip].Sub(s[hand.ThumbMCP]).Unit().Y / 2
	return &l
}

// from returns the root of the mean squared difference of two looks.
func (l *look) from(other *look) float32 {
	var sum float32
	for i, v := range l {
		sum += (v - other[i]) * (v - other[i])
	}
	return float32(math.Sqrt(float64(sum / float32(len(l)))))
}
