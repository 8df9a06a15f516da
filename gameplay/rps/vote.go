package rps

import (
	"math"

	"github.com/handplay/handplay/gameplay/internal/forecast"
)

// A vote weighs pieces of advice by what each would have won so far (the Hedge algorithm). Each is
// also tried with its weapon moved on by every number of steps, which answers a player who expects it.
type vote struct {
	weapons int
	memory  float64 // the share of a score that is kept each round
	rate    float64 // what one win adds to a score, which is the logarithm of a weight
	favour  float64 // the score that the first piece of advice starts with, and returns to

	advice []weapon // unarmed for none
	scores [][maxWeapons]float64
}

// choose returns the weapon with the most weight.
func (v *vote) choose(advice []weapon) weapon {
	if v.advice = advice; v.scores == nil {
		v.scores = make([][maxWeapons]float64, len(advice))
		v.scores[0][0] = v.favour
	}
	top := math.Inf(-1)
	for i, w := range advice {
		for _, score := range v.scores[i][:v.weapons] {
			if score > top && w != unarmed {
				top = score
			}
		}
	}
	const negligible = -3 // below the top score
	var weights forecast.Odds
	for i, w := range advice {
		for steps, score := range v.scores[i][:v.weapons] {
			if score-top > negligible && w != unarmed {
				weights[(int(w)+steps)%v.weapons] += float32(math.Exp(score - top))
			}
		}
	}
	return weapon(weights.Likeliest())
}

// learn scores the last advice against the weapon that was played.
func (v *vote) learn(played weapon) {
	var gains [2 * maxWeapons]float64
	for w := range 2 * v.weapons {
		gains[w] = v.rate * float64(exchange{weapon(w % v.weapons), played}.payoff())
	}
	for i, w := range v.advice {
		for steps := range weapon(v.weapons) {
			if v.scores[i][steps] *= v.memory; w != unarmed {
				v.scores[i][steps] += gains[w+steps]
			}
		}
	}
	v.scores[0][0] += (1 - v.memory) * v.favour
}
