package train

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/posture"
)

const (
	replayed = 12000
	// A user's gestures get this share of the training each, and together at most maxShare.
	labelShare, maxShare = 0.15, 0.5
	// A replayed example is dropped if its descriptor is this near to that of a user's example with
	// another label. An example of none is dropped from further away, as no move is lost with it.
	moveRadius, noneRadius = 0.16, 0.3
)

// A replayBuffer holds what a model already knows. Mixing it with new examples (rehearsal, with the
// old model's answers as targets) keeps the model from forgetting.
type replayBuffer struct {
	base       *models.Classifier
	remembered []example
	replayed   []replayedExample
	userHands  []hand.Hand
}

// A replayedExample is a posture, with the answer that the base model gave.
type replayedExample struct {
	features, answer []float32
	label            string
	descriptor       *descriptor // nil without a hand
}

func newReplayBuffer(base *models.Classifier, synthetic, examples []example, seed uint64) (*replayBuffer, error) {
	buffer := &replayBuffer{base: base, remembered: decodeMemory(base.Info().Memory)}
	for _, e := range examples {
		buffer.userHands = append(buffer.userHands, e.Views[0].Hands...)
	}
	rng := rand.New(rand.NewPCG(seed, 1))
	m := generator{synthetic: newPool(synthetic)}
	for range replayed {
		p, _ := m.draw(rng)
		if len(p.Hands) > 0 && chance(rng, 0.5) {
			buffer.personalise(rng, &p.Hands[0])
		}
		if len(buffer.remembered) > 0 && chance(rng, 0.25) {
			p = augment(rng, oneOf(rng, buffer.remembered...))
		}
		d := replayedExample{features: p.Features(nil)}
		var err error
		if d.answer, err = base.Classify(d.features); err != nil {
			return nil, err
		}
		d.label = base.Info().Labels[slices.Index(d.answer, slices.Max(d.answer))]
		if len(p.Hands) > 0 {
			d.descriptor = describe(&p.Hands[0])
		}
		buffer.replayed = append(buffer.replayed, d)
	}
	return buffer, nil
}

// personalise gives a hand the proportions of one of the user's. Otherwise a model can tell a lesson
// from the mannequin's gestures by the hand alone, and then takes every real hand for the lesson.
func (buffer *replayBuffer) personalise(rng *rand.Rand, h *hand.Hand) {
	if len(buffer.userHands) > 0 {
		theirs := &buffer.userHands[rng.IntN(len(buffer.userHands))]
		copyProportions(&h.Landmarks, &theirs.Landmarks)
		copyProportions(&h.World, &theirs.World)
	}
}

// mix returns the options for training on the examples, and on the replayed ones that do not contradict them.
func (buffer *replayBuffer) mix(examples []example) (models.TrainOptions, error) {
	taught := slices.Sorted(maps.Keys(count(examples)))
	labels := slices.Clone(buffer.base.Info().Labels)
	for _, label := range taught {
		if !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	memory, err := encodeMemory(append(slices.Clone(examples), buffer.remembered...))
	if err != nil {
		return models.TrainOptions{}, err
	}

	kept := slices.DeleteFunc(slices.Clone(buffer.replayed), contradicts(examples))
	share, p := min(labelShare*float32(len(taught)), maxShare), newPool(examples)
	return models.TrainOptions{
		Info:  models.Info{Labels: labels, Memory: memory},
		From:  buffer.base,
		Steps: adaptSteps + adaptSteps*min(len(examples), 2000)/1000,
		Draw: func(rng *rand.Rand, input, target []float32) {
			if chance(rng, share) {
				label := oneOf(rng, taught...)
				augment(rng, p.draw(rng, label)).Features(input[:0])
				setTarget(target, slices.Index(labels, label))
				return
			}
			d := oneOf(rng, kept...)
			copy(input, d.features)
			copy(target, d.answer)
		},
	}, nil
}

// augment returns an example as it might be seen another time, or by another game.
func augment(rng *rand.Rand, e example) posture.Posture {
	p := e.view(rng)
	if len(p.Hands) == 0 {
		return p
	}
	perturb(rng, &p.Hands[0])
	switch {
	case e.Label == gesture.Block || chance(rng, 0.3):
		return p
	case chance(rng, 0.6):
		return posture.Posture{Hands: p.Hands[:1]}
	}
	return augmentArms(rng, showing, idle, p.Hands[0])
}

// contradicts returns a test for replayed examples that look like one of the examples but have another label.
func contradicts(examples []example) func(replayedExample) bool {
	const most = 300 // of each label, which bounds the time
	descriptors, counts := map[string][]*descriptor{}, count(examples)
	for i, e := range examples {
		if hands := e.Views[0].Hands; len(hands) > 0 && i%(1+counts[e.Label]/most) == 0 {
			descriptors[e.Label] = append(descriptors[e.Label], describe(&hands[0]))
		}
	}
	return func(d replayedExample) bool {
		radius := float32(moveRadius)
		if d.label == gesture.None {
			radius = noneRadius
		}
		for label, theirs := range descriptors {
			if d.descriptor != nil && label != d.label && slices.ContainsFunc(theirs, func(l *descriptor) bool { return l.from(d.descriptor) < radius }) {
				return true
			}
		}
		return false
	}
}

// A descriptor is a hand's gesture in a few numbers: how far its tips are from its wrist and from each
// other, in palms, and how far up the hand and the thumb point.
type descriptor [12]float32

func describe(h *hand.Hand) *descriptor {
	var l descriptor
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

// from returns the root of the mean squared difference of two descriptors.
func (l *descriptor) from(other *descriptor) float32 {
	var sum float32
	for i, v := range l {
		sum += (v - other[i]) * (v - other[i])
	}
	return float32(math.Sqrt(float64(sum / float32(len(l)))))
}
