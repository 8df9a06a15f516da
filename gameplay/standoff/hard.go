package standoff

import (
	"math/rand/v2"
	"slices"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/internal/forecast"
)

// initialBudget is in the units of a match's value, from -1 to 1. No opponent can expect to win more
// than (1 + initialBudget) / 2 of its matches, counting a draw as half.
const initialBudget = 0.1

// hard leaves the equilibrium to answer its forecast of the player, but never risks more than its
// budget, to which the player's mistakes add (Ganzfried and Sandholm, "Safe Opponent Exploitation", 2015).
type hard struct {
	chance *rand.Rand
	at     position
	budget float64
	person *forecast.Person
	// seen counts the player's moves, by the bullets that both sides had.
	seen map[[2]int]mix
}

func newHard(chance *rand.Rand) *hard {
	return &hard{chance: chance, budget: initialBudget, at: position{duel: opening}, person: forecast.NewPerson(moveCount), seen: map[[2]int]mix{}}
}

func (h *hard) Plan(v gameplay.View, past []gameplay.Round) (gameplay.Plan, bool) {
	for _, round := range past[h.at.played:] {
		h.learn(moveOf(round.You), moveOf(round.Opponent))
	}
	if len(v.Ask.Buttons) == 0 {
		return gameplay.Plan{}, false
	}
	return gameplay.Plan{Move: labels[h.mix().draw(h.chance)], Sealed: true}, true
}

func (h *hard) learn(mine, theirs move) {
	h.budget += h.mix().dot(equilibrium().payoffs(h.at, theirs)) - equilibrium()[h.at].value
	if theirs != noMove {
		seen := h.seen[h.at.bullets]
		seen[theirs]++
		h.seen[h.at.bullets] = seen
		h.person.Learn(int(theirs))
	}
	next, _ := h.at.play([2]move{mine, theirs})
	h.at = position{next, h.at.played + 1}
}

// forecast returns a weight for each move of the player. Their habits share out one count among
// the useful moves, and the rest is what they did before with these bullets.
func (h *hard) forecast() mix {
	theirs := duel{bullets: [2]int{h.at.bullets[1], h.at.bullets[0]}}
	expected, habits := useful(theirs), h.person.Odds()
	for m := range expected {
		expected[m] = (expected[m] + 0.1) * float64(habits[m])
	}
	expected, _ = expected.normalised()
	return expected.plus(h.seen[h.at.bullets])
}

func (h *hard) mix() mix {
	safe := equilibrium()[h.at]
	expected, worst := mix{}, mix{1, 1, 1}
	for theirs, weight := range h.forecast() {
		for mine, value := range equilibrium().payoffs(h.at, move(theirs)) {
			expected[mine], worst[mine] = expected[mine]+weight*value, min(worst[mine], value)
		}
	}
	best, share := slices.Index(expected[:], slices.Max(expected[:])), 1.0
	if risk, budget := safe.value-worst[best], max(h.budget, 0); risk > budget {
		share = budget / risk
	}
	for m := range safe.mix {
		safe.mix[m] *= 1 - share
	}
	safe.mix[best] += share
	return safe.mix
}
