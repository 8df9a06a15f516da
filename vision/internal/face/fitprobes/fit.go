package main

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"

	"github.com/handplay/handplay/vision/internal/face"
)

const (
	decay      = 3e-3 // on the weights of standardised features
	iterations = 200
	// mislabelledShare is the share of a face's bare eyes that, if they still look covered, shows that they
	// are: many of the pictures have a hand in front of the face, or a fist taken for one.
	mislabelledShare = 0.4
)

// fit returns the probe for some examples, less those of the faces that a first try doubts.
func fit(examples []example) (face.Probe, error) {
	first, err := regress(examples)
	if err != nil {
		return first, err
	}
	doubt := map[int]float64{}
	for _, e := range examples {
		if !e.covered {
			doubt[e.face] -= mislabelledShare
			if first.Odds(e.features) > 0 {
				doubt[e.face]++
			}
		}
	}
	return regress(slices.DeleteFunc(examples, func(e example) bool { return doubt[e.face] > 0 }))
}

// regress is logistic regression.
func regress(examples []example) (face.Probe, error) {
	rows, size := len(examples), len(examples[0].features)
	x, means, spreads := standardise(examples)
	var odds mat.VecDense
	misses := mat.NewVecDense(rows, nil)
	// loss also leaves each example's miss for the gradient. The last weight is the bias.
	loss := func(w []float64) (total float64) {
		odds.MulVec(x, mat.NewVecDense(size+1, w))
		for i, e := range examples {
			z, truth := odds.AtVec(i), 0.0
			if e.covered {
				truth = 1
			}
			total += max(z, 0) + math.Log1p(math.Exp(-math.Abs(z))) - truth*z
			misses.SetVec(i, (1/(1+math.Exp(-z))-truth)/float64(rows))
		}
		return total/float64(rows) + decay/2*floats.Dot(w[:size], w[:size])
	}
	gradient := func(grad, w []float64) {
		loss(w)
		mat.NewVecDense(size+1, grad).MulVec(x.T(), misses)
		floats.AddScaled(grad[:size], decay, w[:size])
	}
	best, err := optimize.Minimize(optimize.Problem{Func: loss, Grad: gradient}, make([]float64, size+1),
		&optimize.Settings{MajorIterations: iterations, GradientThreshold: 1e-5}, &optimize.LBFGS{})
	if err != nil {
		return face.Probe{}, err
	}

	probe := face.Probe{Bias: float32(best.X[size])}
	for i, w := range best.X[:size] {
		weight := math.Round(w/spreads[i]*1e5) / 1e5
		probe.Weights = append(probe.Weights, float32(weight))
		probe.Bias -= float32(weight * means[i])
	}
	return probe, nil
}

// standardise returns a row for each example, ending in a 1, and how each feature was shifted and scaled.
func standardise(examples []example) (x *mat.Dense, means, spreads []float64) {
	const leastSpread = 0.01
	size := len(examples[0].features)
	x = mat.NewDense(len(examples), size+1, nil)
	column := make([]float64, len(examples))
	for j := range size {
		for i, e := range examples {
			column[i] = float64(e.features[j])
		}
		mean, spread := stat.MeanStdDev(column, nil)
		means, spreads = append(means, mean), append(spreads, max(spread, leastSpread))
		floats.AddConst(-mean, column)
		floats.Scale(1/spreads[j], column)
		x.SetCol(j, column)
	}
	x.SetCol(size, slices.Repeat([]float64{1}, len(examples)))
	return x, means, spreads
}
