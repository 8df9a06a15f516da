package standoff

import (
	"cmp"
	"math"
	"sync"
)

// discount discounts a later win a little, so that a side which cannot lose gets on with winning.
// Over a whole match it costs the equilibrium less than 1e-4.
const discount = 1 - 1e-6

// mix gives a weight to each move.
type mix [moveCount]float64

// position is a duel after so many rounds. Its value and its mix are those of side 0.
type position struct {
	duel
	played int
}

type solution struct {
	value float64 // from -1 for a sure loss to 1 for a sure win
	mix   mix
}

// equilibrium holds the solution of every position that a match can reach.
var equilibrium = sync.OnceValue(func() solved {
	s := solved{}
	s.solve(position{duel: opening})
	return s
})

type solved map[position]solution

// solve works backwards from the end: each position is a matrix game whose payoffs are the values
// of the positions that its moves lead to.
func (s solved) solve(p position) float64 {
	if p.over() || p.played >= maxRounds {
		return float64(cmp.Compare(p.health[0], p.health[1]))
	}
	if known, ok := s[p]; ok {
		return known.value
	}
	s.payoffs(p, noMove) // a player may also show nothing, and what follows must be solved too
	s[p] = maximin([moveCount]mix{s.payoffs(p, reload), s.payoffs(p, shoot), s.payoffs(p, block)})
	return s[p].value
}

// payoffs returns the value of each move of side 0, against one of side 1.
func (s solved) payoffs(p position, theirs move) (values mix) {
	for mine := range move(moveCount) {
		next, _ := p.play([2]move{mine, theirs})
		values[mine] = discount * s.solve(position{next, p.played + 1})
	}
	return values
}

// maximin solves a zero-sum game of three moves a side, given the payoffs against each reply.
//
// The worst payoff is concave and piecewise linear over the triangle of mixes, so it peaks where
// two lines cross, each being an edge of the triangle or a line on which two replies pay the same.
// Where several crossings are as good it takes their mean, which leaves an opponent most to get wrong.
func maximin(against [moveCount]mix) solution {
	const tolerance = 1e-12
	lines := []mix{
		{1, 0, 0},
		{0, 1, 0},
		{0, 0, 1},
		against[0].minus(against[1]), against[0].minus(against[2]), against[1].minus(against[2]),
	}
	best := solution{value: math.Inf(-1)}
	for i, a := range lines {
		for _, b := range lines[:i] {
			m, ok := a.cross(b).normalised()
			if !ok {
				continue
			}
			switch worst := min(m.dot(against[0]), m.dot(against[1]), m.dot(against[2])); {
			case worst > best.value+tolerance:
				best = solution{worst, m}
			case worst > best.value-tolerance:
				best.mix = best.mix.plus(m)
			}
		}
	}
	best.mix, _ = best.mix.normalised()
	return best
}

func (m mix) plus(o mix) mix { return mix{m[0] + o[0], m[1] + o[1], m[2] + o[2]} }

func (m mix) minus(o mix) mix { return mix{m[0] - o[0], m[1] - o[1], m[2] - o[2]} }

func (m mix) dot(o mix) float64 { return m[0]*o[0] + m[1]*o[1] + m[2]*o[2] }

func (m mix) cross(o mix) mix {
	return mix{m[1]*o[2] - m[2]*o[1], m[2]*o[0] - m[0]*o[2], m[0]*o[1] - m[1]*o[0]}
}

// normalised scales the weights to sum to 1, and reports whether they are then probabilities.
func (m mix) normalised() (mix, bool) {
	sum := m[0] + m[1] + m[2]
	if sum == 0 {
		return m, false
	}
	m = mix{m[0] / sum, m[1] / sum, m[2] / sum}
	return m, min(m[0], m[1], m[2]) >= 0
}
