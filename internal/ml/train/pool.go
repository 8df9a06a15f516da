package train

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/handplay/handplay/internal/ml/seen"
	"github.com/handplay/handplay/vision/posture"
)

// An example is one labelled picture, as landmarks.
type example struct {
	Label, Source string
	// Views are the picture as it was found, then as it was varied.
	Views []posture.Posture

	name string // of its file, for the user
	hash seen.Hash
}

// view returns one of the example's views, with hands that the caller may change.
func (e example) view(rng *rand.Rand) posture.Posture {
	p := oneOf(rng, e.Views...)
	p.Hands = slices.Clone(p.Hands)
	return p
}

// A pool draws examples by label. A source's share grows as the square root of its size, so a large
// one does not outweigh the people in the small ones.
type pool map[string]*labelPool

type labelPool struct {
	examples []example
	upTo     []float64 // the running sum of their weights
}

func newPool(examples []example) pool {
	type group struct{ label, source string }
	sizes := map[group]float64{}
	for _, e := range examples {
		sizes[group{e.Label, e.Source}]++
	}
	p, totals := pool{}, map[string]float64{}
	for _, e := range examples {
		if p[e.Label] == nil {
			p[e.Label] = new(labelPool)
		}
		s := p[e.Label]
		totals[e.Label] += 1 / math.Sqrt(sizes[group{e.Label, e.Source}])
		s.examples, s.upTo = append(s.examples, e), append(s.upTo, totals[e.Label])
	}
	return p
}

func (p pool) size(label string) int {
	if s := p[label]; s != nil {
		return len(s.examples)
	}
	return 0
}

func (p pool) draw(rng *rand.Rand, label string) example {
	s := p[label]
	i, _ := slices.BinarySearch(s.upTo, rng.Float64()*s.upTo[len(s.upTo)-1])
	return s.examples[i]
}
