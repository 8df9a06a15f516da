// Package rps is rock-paper-scissors, with or without lizard and Spock.
package rps

import (
	"math/rand/v2"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/internal/series"
	"github.com/handplay/handplay/gameplay/internal/throw"
)

// maxTies in a row end a best-of match with the score as it stands.
const maxTies = 10

var formats = []string{"best-of:5", "rounds:15", "rounds:10", "rounds:5", "rounds:random", "health:3"}

// Game is rock-paper-scissors.
var Game = withWeapons(gameplay.Game{
	Name:       "rps",
	Title:      "Rock Paper Scissors",
	Summary:    "Throw on \"Go!\". Rock crushes scissors, scissors cuts paper, and paper covers rock.",
	SoloFormat: "best-of:5",
}, "rock", "paper", "scissors")

// LizardSpock is rock-paper-scissors-lizard-Spock.
var LizardSpock = withWeapons(gameplay.Game{
	Name:       "rpsls",
	Title:      "Rock Paper Scissors Lizard Spock",
	Summary:    "Throw on \"Go!\". Each of the five weapons beats two of the others, and loses to two.",
	SoloFormat: "rounds:15",
}, "rock", "paper", "scissors", "lizard", "spock")

func withWeapons(g gameplay.Game, moves ...string) *gameplay.Game {
	g.Version, g.OldestVersion = 2, 1
	g.Senses = gameplay.Senses{Hand: true}
	g.Labels, g.Buttons = moves, moves
	g.Formats, g.DuelFormat = formats, "health:3"
	g.Paced, g.SameScreen = true, true
	g.NewRules = func(t *gameplay.Table) (gameplay.Rules, error) {
		s, err := series.New(t, maxTies)
		if err != nil {
			return nil, err
		}
		return rules{throw.New(t, moves, judge{s}), s}, nil
	}
	g.NewBot = func(level gameplay.Level, chance *rand.Rand) gameplay.Bot {
		return newBot(len(moves), level, chance)
	}
	return &g
}

type rules struct {
	*throw.Rounds
	series *series.Series
}

func (r rules) Start() { r.series.Start(r.Rounds.Start) }

func (r rules) Show(v *gameplay.View) {
	r.Rounds.Show(v)
	r.series.Show(v)
}

type judge struct{ *series.Series }

func (j judge) Judge(moves [2]string) {
	a, b := weaponOf(moves[gameplay.First]), weaponOf(moves[gameplay.Second])
	o := gameplay.Outcome{Moves: moves, Winner: gameplay.Nobody}
	switch {
	case a.beats(b):
		o.Winner, o.Text = gameplay.First, a.defeats(b)
	case b.beats(a):
		o.Winner, o.Text = gameplay.Second, b.defeats(a)
	case a == unarmed:
		o.Text = gameplay.Say("rps.nobody", "Nobody threw")
	default:
		o.Text = gameplay.Say("rps.both", "Both threw "+a.inSentence(), "move", labels[a])
	}
	j.Finish(o)
}
