package rps

import (
	"slices"
	"strings"

	"github.com/handplay/handplay/gameplay"
)

// weapon is numbered so that each beats those an odd number of steps before it, round the circle.
type weapon int8

const (
	unarmed weapon = iota - 1
	rock
	paper
	scissors
	spock
	lizard

	maxWeapons = 5
)

var labels = [maxWeapons]string{"rock", "paper", "scissors", "spock", "lizard"}

// verbs says what the winner, first, does to the loser.
var verbs = [maxWeapons][maxWeapons]string{
	rock:     {scissors: "crushes", lizard: "crushes"},
	paper:    {rock: "covers", spock: "disproves"},
	scissors: {paper: "cuts", lizard: "decapitates"},
	spock:    {scissors: "smashes", rock: "vaporizes"},
	lizard:   {spock: "poisons", paper: "eats"},
}

func weaponOf(move string) weapon { return weapon(slices.Index(labels[:], move)) }

func (w weapon) beats(other weapon) bool {
	if w == unarmed || other == unarmed {
		return w != unarmed
	}
	return (w-other+maxWeapons)%maxWeapons%2 == 1
}

// inSentence is the weapon's name within a sentence.
func (w weapon) inSentence() string {
	if w == spock {
		return "Spock"
	}
	return labels[w]
}

// defeats returns the message of a round that w won.
func (w weapon) defeats(loser weapon) gameplay.Text {
	name := strings.ToUpper(labels[w][:1]) + labels[w][1:]
	if loser == unarmed {
		return gameplay.Say("rps.unopposed", name+" beats no throw", "move", labels[w])
	}
	return gameplay.Say("rps.beats", name+" "+verbs[w][loser]+" "+loser.inSentence(), "pair", labels[w]+"_"+labels[loser])
}
