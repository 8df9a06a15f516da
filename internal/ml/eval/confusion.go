package eval

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/handplay/handplay/internal/ml/label"
	"github.com/handplay/handplay/vision/gesture"
)

// A Rate is a share of some frames.
type Rate struct{ Hits, Of int }

// Value returns the share, which is 0 of no frames.
func (r Rate) Value() float64 { return float64(r.Hits) / float64(max(r.Of, 1)) }

// Interval returns Wilson's 95% confidence interval. It takes the frames to be independent, so it
// is too narrow for many frames of one person.
func (r Rate) Interval() [2]float64 {
	if r.Of == 0 {
		return [2]float64{0, 1}
	}
	const z = 1.959964
	n, p := float64(r.Of), r.Value()
	centre, spread := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	scale := 1 + z*z/n
	return [2]float64{max(0, (centre-spread)/scale), min(1, (centre+spread)/scale)}
}

type outcome struct{ truth, got string }

// A Confusion counts frames by their true label and the label that they got. The zero value is empty.
type Confusion struct{ counts map[outcome]int }

// Add counts one frame.
func (c *Confusion) Add(truth, got string) { c.add(outcome{truth, got}, 1) }

// Merge counts all of another's frames.
func (c *Confusion) Merge(other *Confusion) {
	for o, n := range other.counts {
		c.add(o, n)
	}
}

func (c *Confusion) add(o outcome, n int) {
	if c.counts == nil {
		c.counts = make(map[outcome]int)
	}
	c.counts[o] += n
}

// Count returns how many frames of one label got another.
func (c *Confusion) Count(truth, got string) int { return c.counts[outcome{truth, got}] }

// Labels returns those that were true of a frame or given to one, in the order of label.Compare.
func (c *Confusion) Labels() []string {
	var labels []string
	for o := range c.counts {
		labels = append(labels, o.truth, o.got)
	}
	slices.SortFunc(labels, label.Compare)
	return slices.Compact(labels)
}

// rightAmong returns the share of right answers among the frames that match.
func (c *Confusion) rightAmong(match func(outcome) bool) Rate {
	var r Rate
	for o, n := range c.counts {
		if match(o) {
			r.Of += n
			if o.truth == o.got {
				r.Hits += n
			}
		}
	}
	return r
}

// Frames returns how many frames were counted.
func (c *Confusion) Frames() int { return c.Accuracy().Of }

// Accuracy returns the share of all frames that got their label.
func (c *Confusion) Accuracy() Rate { return c.rightAmong(func(outcome) bool { return true }) }

// Precision returns the share of the frames given a label that truly had it.
func (c *Confusion) Precision(label string) Rate {
	return c.rightAmong(func(o outcome) bool { return o.got == label })
}

// Recall returns the share of a label's frames that got it. Its Of is the label's support.
func (c *Confusion) Recall(label string) Rate {
	return c.rightAmong(func(o outcome) bool { return o.truth == label })
}

// F1 returns the harmonic mean of a label's precision and recall.
func (c *Confusion) F1(label string) float64 {
	recall := c.Recall(label)
	return Rate{2 * recall.Hits, recall.Of + c.Precision(label).Of}.Value()
}

// MacroF1 returns the mean F1 of the labels that have support. An answer outside them still
// lowers the recall of the label that it was mistaken for.
func (c *Confusion) MacroF1() float64 {
	sum, n := 0.0, 0
	for _, label := range c.Labels() {
		if c.Recall(label).Of > 0 {
			sum, n = sum+c.F1(label), n+1
		}
	}
	return sum / float64(max(n, 1))
}

// MacroF1Interval returns a 95% confidence interval by the Poisson bootstrap, with a fixed seed.
func (c *Confusion) MacroF1Interval() [2]float64 {
	const rounds, tail = 400, 10
	outcomes := slices.SortedFunc(maps.Keys(c.counts), func(a, b outcome) int {
		return slices.Compare([]string{a.truth, a.got}, []string{b.truth, b.got})
	})
	source := rand.NewPCG(1, 1)
	scores := make([]float64, 0, rounds)
	for len(scores) < rounds && len(outcomes) > 0 {
		var sample Confusion
		for _, o := range outcomes {
			sample.add(o, int(distuv.Poisson{Lambda: float64(c.counts[o]), Src: source}.Rand()))
		}
		if sample.Frames() > 0 {
			scores = append(scores, sample.MacroF1())
		}
	}
	if len(scores) == 0 {
		return [2]float64{0, 1}
	}
	slices.Sort(scores)
	return [2]float64{scores[tail], scores[rounds-1-tail]}
}

// WrongMoves returns the share of the errors that named a gesture. The rest were none, which in a
// game costs only a second try.
func (c *Confusion) WrongMoves() Rate {
	all, moves := c.Accuracy(), c.rightAmong(func(o outcome) bool { return o.got != gesture.None })
	return Rate{moves.Of - moves.Hits, all.Of - all.Hits}
}
