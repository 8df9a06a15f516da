package face

import (
	_ "embed"
	"encoding/json"
	"sync"

	"gonum.org/v1/gonum/blas/gonum"
)

// A Probe tells whether an eye is covered. The mesh draws open eyes on a hand or on dark glasses
// too, but its inner features know better, and a logistic regression on them is enough.
type Probe struct {
	Bias    float32   `json:"bias"`
	Weights []float32 `json:"weights"`
}

// Odds returns the log odds that the eye with these features is covered.
func (p *Probe) Odds(features []float32) float32 {
	return p.Bias + gonum.Implementation{}.Sdot(len(p.Weights), p.Weights, 1, features, 1)
}

// probesFile is written by ./fitprobes.
//
//go:embed probes.json
var probesFile []byte

// probes are the right eye's and the left's.
var probes = sync.OnceValue(func() (both *[2]Probe) {
	if err := json.Unmarshal(probesFile, &both); err != nil {
		panic("face: probes.json: " + err.Error())
	}
	return both
})
