package rps

import "math/rand/v2"

// A loss budget limits what acting on forecasts can lose. An opponent who knows this code can be
// predictable until trusted, and then switch, so no measure of confidence is safe alone. Whatever
// the opponent does, the expected loss over n rounds is at most initialBudget + n*allowance.
const (
	// initialBudget is the budget at the start, in rounds, and allowance is added to it each round.
	initialBudget = 4
	allowance     = 0.005
	// maxBudget keeps a player who changes their ways from winning back all that they lost.
	maxBudget = 20
	// lowBudget is the budget below which forecasts are followed only in proportion to it.
	lowBudget = 2.5
	// clearEdge is the expected payoff below which a forecast is followed only in proportion to it.
	clearEdge = 0.02
)

// hard answers its forecast of the player's move, and falls back on uniform play, which nobody can
// beat, as its answers lose.
type hard struct {
	forecaster *forecaster
	budget     float32
}

func newHard(weapons int) *hard {
	return &hard{forecaster: newForecaster(weapons), budget: initialBudget}
}

// bet returns the answer to the forecast, and the chance of playing it.
func (h *hard) bet() (weapon, float32) {
	reply, edge := h.forecaster.reply()
	return reply, min(h.budget/lowBudget, 1) * min(edge/clearEdge, 1)
}

func (h *hard) choose(chance *rand.Rand) weapon {
	if reply, trust := h.bet(); chance.Float32() < trust {
		return reply
	}
	return uniform(h.forecaster.weapons).choose(chance)
}

// learn adds the expected payoff of the bet to the budget, so that bad luck does not reduce it.
func (h *hard) learn(e exchange) {
	reply, trust := h.bet()
	h.budget = min(h.budget+trust*float32(exchange{reply, e.theirs}.payoff())+allowance, maxBudget)
	h.forecaster.learn(e)
}
