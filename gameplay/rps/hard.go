package rps

import "math/rand/v2"

// A loss budget limits what acting on forecasts can lose. An opponent who knows this code can be
// predictable until trusted, and then switch, so no measure of confidence is safe alone. Whatever
// the opponent does, the expected loss over n rounds is at most initialBudget + n*allowance: each
// round's expected loss is taken from the budget, and is never more than is left in it.
const (
	// initialBudget is the budget at the start, in rounds, and allowance is added to it each round.
	initialBudget = 6
	allowance     = 0.005
	// maxBudget keeps a player who changes their ways from winning back all that they lost.
	maxBudget = 20
	// lowBudget is the budget below which forecasts are followed only in proportion to it.
	lowBudget = 1.5
)

// hard follows its adviser, and falls back on uniform play, which nobody can beat, as the advice loses.
type hard struct {
	adviser *adviser
	budget  float32
}

func newHard(weapons int) *hard {
	return &hard{adviser: newAdviser(weapons), budget: initialBudget}
}

// bet returns the advice, and the chance of following it.
func (h *hard) bet() (weapon, float32) {
	return h.adviser.reply, min(h.budget/lowBudget, 1)
}

func (h *hard) choose(chance *rand.Rand) weapon {
	if reply, trust := h.bet(); chance.Float32() < trust {
		return reply
	}
	return uniform(h.adviser.weapons).choose(chance)
}

// learn adds the expected payoff of the bet to the budget, so that bad luck does not reduce it.
func (h *hard) learn(e exchange) {
	reply, trust := h.bet()
	h.budget = min(h.budget+trust*float32(exchange{reply, e.theirs}.payoff())+allowance, maxBudget)
	h.adviser.learn(e)
}
