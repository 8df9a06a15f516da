package rps

import (
	"math"
	"slices"
)

// These were chosen on the odd-numbered games of the human-play recordings.
const (
	// learningRate is how far one surprise moves a predictor.
	learningRate = 0.04
	// memory is the share of a weight that is kept each time it is used, for people change their ways.
	memory = 0.94
)

// predictor is one guess at what the player's next move depends on.
type predictor struct {
	// theirs and mine are how many of the latest moves of each side it looks at.
	theirs, mine int
	// anchor, if set, gives the weapon that it counts all others from. It then learns a pattern
	// such as "go one up after a loss" once for all weapons, and so sooner.
	anchor func(*forecaster) weapon
}

func theirLast(f *forecaster) weapon { return f.history[len(f.history)-1].theirs }

func myLast(f *forecaster) weapon { return f.history[len(f.history)-1].mine }

// overdue is the weapon that the player has gone longest without, which people feel is due.
func overdue(f *forecaster) weapon {
	thrown := f.lastThrown[:f.weapons]
	return weapon(slices.Index(thrown, slices.Min(thrown)))
}

var predictors = [...]predictor{
	{},
	{theirs: 1},
	{theirs: 2},
	{theirs: 3},
	{theirs: 4},
	{theirs: 1, anchor: theirLast},
	{theirs: 2, anchor: theirLast},
	{theirs: 3, anchor: theirLast},
	{theirs: 4, anchor: theirLast},
	{theirs: 5, anchor: theirLast},
	{theirs: 7, anchor: theirLast},
	{theirs: 1, mine: 1, anchor: theirLast},
	{theirs: 2, mine: 2, anchor: theirLast},
	{mine: 1, anchor: myLast},
	{mine: 2, anchor: myLast},
	{theirs: 1, anchor: overdue},
}

// situation is what one predictor sees before a round.
type situation struct {
	predictor uint8
	moves     uint32 // a digit for each
}

// vote is one predictor's part in a forecast. Its weights are indexed from the anchor.
type vote struct {
	situation situation
	anchor    int
}

// forecaster mixes the predictors: each has a weight for every weapon in every situation that it
// has met, and the sums of these are log odds. That is logistic regression, learnt as play goes on.
type forecaster struct {
	weapons int
	history []exchange
	// lastThrown is the round in which the player last threw each weapon.
	lastThrown [maxWeapons]int
	weights    map[situation][maxWeapons]float32
	votes      []vote
	// odds is the chance of each weapon being the player's next.
	odds [maxWeapons]float32
}

func newForecaster(weapons int) *forecaster {
	f := &forecaster{weapons: weapons, weights: map[situation][maxWeapons]float32{}}
	f.forecast()
	return f
}

func (f *forecaster) learn(e exchange) {
	surprise := f.odds
	surprise[e.theirs]--
	for _, v := range f.votes {
		weights := f.weights[v.situation]
		for w := range f.weapons {
			i := f.from(v.anchor, weapon(w))
			weights[i] = memory*weights[i] - learningRate*surprise[w]
		}
		f.weights[v.situation] = weights
	}
	f.history = append(f.history, e)
	f.lastThrown[e.theirs] = len(f.history)
	f.forecast()
}

func (f *forecaster) forecast() {
	var logOdds [maxWeapons]float32
	f.votes = f.votes[:0]
	for i, p := range predictors {
		if max(p.theirs, p.mine) > len(f.history) {
			continue
		}
		v := f.predict(i)
		f.votes = append(f.votes, v)
		weights := f.weights[v.situation]
		for w := range f.weapons {
			logOdds[w] += weights[f.from(v.anchor, weapon(w))]
		}
	}
	var sum float32
	for w := range f.weapons {
		f.odds[w] = float32(math.Exp(float64(logOdds[w])))
		sum += f.odds[w]
	}
	for w := range f.weapons {
		f.odds[w] /= sum
	}
}

func (f *forecaster) predict(i int) vote {
	p, n := predictors[i], len(f.history)
	v := vote{situation: situation{predictor: uint8(i)}}
	if p.anchor != nil {
		v.anchor = int(p.anchor(f))
	}
	note := func(w weapon) { v.situation.moves = v.situation.moves*maxWeapons + uint32(f.from(v.anchor, w)) }
	for _, e := range f.history[n-p.theirs:] {
		note(e.theirs)
	}
	for _, e := range f.history[n-p.mine:] {
		note(e.mine)
	}
	return v
}

// from counts round the circle of weapons.
func (f *forecaster) from(anchor int, w weapon) int { return (int(w) - anchor + f.weapons) % f.weapons }

// reply returns the weapon that does best against the forecast, and its expected payoff.
func (f *forecaster) reply() (best weapon, edge float32) {
	for mine := range weapon(f.weapons) {
		var payoff float32
		for theirs := range weapon(f.weapons) {
			payoff += f.odds[theirs] * float32(exchange{mine, theirs}.payoff())
		}
		if payoff > edge {
			best, edge = mine, payoff
		}
	}
	return best, edge
}
