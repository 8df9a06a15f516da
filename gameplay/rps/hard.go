package rps

import "math/rand/v2"

// The purse limits what acting on forecasts can lose. An opponent who knows this code can be
// predictable until believed and then pounce, so no measure of confidence is safe alone. Whatever
// the opponent does, the expected loss over n rounds is at most stake + n*allowance.
const (
	// stake is the purse at the start, in rounds, and allowance is added to it each round.
	stake     = 4
	allowance = 0.005
	// maxPurse keeps a player who changes their ways from winning back all that they lost.
	maxPurse = 20
	// caution is the purse below which forecasts are followed only in proportion to it.
	caution = 2.5
	// clearEdge is the expected payoff below which a forecast is followed only in proportion to it.
	clearEdge = 0.02
)

// hard answers its forecast of the player's move, and falls back on uniform play, which nobody can
// beat, as its answers lose.
type hard struct {
	forecaster *forecaster
	purse      float32
}

func newHard(weapons int) *hard { return &hard{forecaster: newForecaster(weapons), purse: stake} }

// bet returns the answer to the forecast, and the chance of playing it.
func (h *hard) bet() (weapon, float32) {
	reply, edge := h.forecaster.reply()
	return reply, min(h.purse/caution, 1) * min(edge/clearEdge, 1)
}

func (h *hard) choose(chance *rand.Rand) weapon {
	if reply, trust := h.bet(); chance.Float32() < trust {
		return reply
	}
	return uniform(h.forecaster.weapons).choose(chance)
}

// learn books what the bet was worth, however the dice fell, so that bad luck does not make it wary.
func (h *hard) learn(e exchange) {
	reply, trust := h.bet()
	h.purse = min(h.purse+trust*float32(exchange{reply, e.theirs}.payoff())+allowance, maxPurse)
	h.forecaster.learn(e)
}
