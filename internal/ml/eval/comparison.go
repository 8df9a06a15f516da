package eval

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// A Comparison lists the pictures and events that only one of two models got right.
type Comparison struct {
	With   string       `json:"with"`
	Fixed  []Prediction `json:"fixed"` // by the main model
	Broken []Prediction `json:"broken"`
	// PValue is the chance of so uneven a split between two models that are equally good (McNemar's exact test).
	PValue float64 `json:"p_value"`
}

func compare(rival string, predictions []Prediction) *Comparison {
	c := &Comparison{With: rival, Fixed: []Prediction{}, Broken: []Prediction{}, PValue: 1}
	for _, p := range predictions {
		if p.isFixed() {
			c.Fixed = append(c.Fixed, p)
		} else if p.isBroken() {
			c.Broken = append(c.Broken, p)
		}
	}
	if n := len(c.Fixed) + len(c.Broken); n > 0 {
		c.PValue = min(1, 2*distuv.Binomial{N: float64(n), P: 0.5}.CDF(float64(min(len(c.Fixed), len(c.Broken)))))
	}
	return c
}

// Verdict says in a sentence what changed, and whether chance explains it.
func (c *Comparison) Verdict() string {
	const significant = 0.05
	verdict := "The difference could be chance"
	switch {
	case c.PValue >= significant:
	case len(c.Fixed) > len(c.Broken):
		verdict = "It is better by more than chance"
	default:
		verdict = "It is worse by more than chance"
	}
	return fmt.Sprintf("Compared with %s, it fixed %d and broke %d. %s (p = %.2g).", c.With, len(c.Fixed), len(c.Broken), verdict, c.PValue)
}

// Regressions returns an error that lists each true label with more broken than fixed.
func (c *Comparison) Regressions() error {
	fixed, broken := map[string]int{}, map[string]int{}
	for _, p := range c.Fixed {
		fixed[p.Truth]++
	}
	for _, p := range c.Broken {
		broken[p.Truth]++
	}
	var failures []error
	for _, truth := range slices.Sorted(maps.Keys(broken)) {
		if broken[truth] > fixed[truth] {
			failures = append(failures, fmt.Errorf("a regression in %s: %d broken and %d fixed", truth, broken[truth], fixed[truth]))
		}
	}
	return errors.Join(failures...)
}
