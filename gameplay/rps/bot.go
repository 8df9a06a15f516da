package rps

import (
	"math/rand/v2"

	"github.com/handplay/handplay/gameplay"
)

// exchange is a finished round from Kool A.I.'s side.
type exchange struct{ mine, theirs weapon }

func exchangeOf(r gameplay.Round) exchange { return exchange{weaponOf(r.You), weaponOf(r.Opponent)} }

// payoff is 1 if Kool A.I. won, -1 if it lost and 0 for a tie.
func (e exchange) payoff() int {
	switch {
	case e.mine.beats(e.theirs):
		return 1
	case e.theirs.beats(e.mine):
		return -1
	}
	return 0
}

// strategy is one way to choose weapons.
type strategy interface {
	choose(chance *rand.Rand) weapon
	learn(exchange)
}

type bot struct {
	strategy strategy
	chance   *rand.Rand
	learnt   int // rounds
}

func newBot(weapons int, level gameplay.Level, chance *rand.Rand) gameplay.Bot {
	b := &bot{chance: chance}
	switch {
	case level == gameplay.Easy:
		b.strategy = uniform(weapons)
	case level == gameplay.Hard:
		b.strategy = newHard(weapons)
		return observer{b, weapons}
	case chance.IntN(2) == 0:
		b.strategy = newWeighted(weapons)
	default:
		b.strategy = &heuristic{weapons: weapons}
	}
	return b
}

func (b *bot) Plan(v gameplay.View, past []gameplay.Round) (gameplay.Plan, bool) {
	if len(v.Ask.Buttons) == 0 {
		return gameplay.Plan{}, false
	}
	for _, round := range past[b.learnt:] {
		b.strategy.learn(exchangeOf(round))
	}
	b.learnt = len(past)
	return gameplay.Plan{Move: labels[b.strategy.choose(b.chance)], Sealed: true}, true
}

// uniform draws evenly from so many weapons.
type uniform int

func (u uniform) choose(chance *rand.Rand) weapon { return weapon(chance.IntN(int(u))) }

func (uniform) learn(exchange) {}

// weighted is a bag that starts with one of each weapon, and gains a copy of each that wins.
type weighted struct{ bag []weapon }

func newWeighted(weapons int) *weighted {
	w := &weighted{}
	for i := range weapons {
		w.bag = append(w.bag, weapon(i))
	}
	return w
}

func (w *weighted) choose(chance *rand.Rand) weapon { return w.bag[chance.IntN(len(w.bag))] }

func (w *weighted) learn(e exchange) {
	if e.payoff() > 0 {
		w.bag = append(w.bag, e.mine)
	}
}

// heuristic takes up the weapon that it has just beaten, and after a loss one that neither showed.
type heuristic struct {
	weapons int
	last    exchange // the zero value is a tie, which is how the first round is played
}

func (h *heuristic) choose(chance *rand.Rand) weapon {
	if h.last.payoff() > 0 {
		return h.last.theirs
	}
	for {
		w := uniform(h.weapons).choose(chance)
		if h.last.payoff() == 0 || w != h.last.mine && w != h.last.theirs {
			return w
		}
	}
}

func (h *heuristic) learn(e exchange) { h.last = e }
