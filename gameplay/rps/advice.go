package rps

import (
	"math"
	"slices"

	"github.com/handplay/handplay/gameplay/internal/forecast"
)

// voteMemories range from a vote for a player who never changes to one for a player who changes every few rounds.
var voteMemories = [...]float64{1, 0.99, 0.95, 0.85, 0.6}

// A side predicts one of the two players.
type side struct {
	person   *forecast.Person
	patterns *forecast.Patterns
	votes    [len(voteMemories)]vote
}

func newSide(weapons int) side {
	s := side{person: forecast.NewPerson(weapons), patterns: forecast.NewPatterns(weapons)}
	for i, memory := range voteMemories {
		// Luck moves a score by about the root of the rounds that it remembers.
		s.votes[i] = vote{weapons: weapons, memory: memory, rate: math.Sqrt(1.003 - memory)}
	}
	return s
}

func (s *side) learn(own, other weapon) {
	s.person.Learn(int(own))
	s.patterns.Learn(int(own), int(other))
	for i := range s.votes {
		s.votes[i].learn(own)
	}
}

// An adviser chooses a weapon in three steps, as Dan Egnor's Iocaine Powder does. Forecasts of both
// players give advice; votes with several memories choose among it; and a last vote chooses among
// those. It starts out with the forecast that was trained on people, until another does clearly better.
type adviser struct {
	weapons int
	sides   [2]side // the player, and Kool A.I. as the player might predict it
	last    vote
	reply   weapon
}

func newAdviser(weapons int) *adviser {
	a := &adviser{
		weapons: weapons, sides: [2]side{newSide(weapons), newSide(weapons)},
		last: vote{weapons: weapons, memory: 0.995, rate: 0.5, favour: 8},
	}
	a.advise()
	return a
}

func (a *adviser) learn(e exchange) {
	if e.theirs == unarmed {
		return
	}
	a.sides[0].learn(e.theirs, e.mine)
	a.sides[1].learn(e.mine, e.theirs)
	a.last.learn(e.theirs)
	a.advise()
}

func (a *adviser) advise() {
	var advice []weapon
	for i := range a.sides {
		for _, odds := range slices.Insert(a.sides[i].patterns.Odds(), 0, a.sides[i].person.Odds()) {
			likeliest := weapon(odds.Likeliest())
			if odds[likeliest] == 0 {
				likeliest = unarmed
			}
			advice = append(advice, a.bestReply(odds), likeliest)
		}
	}
	chosen := []weapon{advice[0]}
	for i := range a.sides {
		for j := range voteMemories {
			chosen = append(chosen, a.sides[i].votes[j].choose(advice))
		}
	}
	a.reply = a.last.choose(chosen)
}

// bestReply returns the weapon that does best against the odds, or unarmed if all do alike.
func (a *adviser) bestReply(odds forecast.Odds) weapon {
	best, edge := unarmed, float32(0)
	for mine := range weapon(a.weapons) {
		var payoff float32
		for theirs := range weapon(a.weapons) {
			payoff += odds[theirs] * float32(exchange{mine, theirs}.payoff())
		}
		if payoff > edge {
			best, edge = mine, payoff
		}
	}
	return best
}
