// Package slapjack is the card game of quick hands: slap the pile on a jack, the wild card, a
// double or a sandwich.
package slapjack

import (
	"fmt"
	"strings"

	"github.com/handplay/handplay/gameplay"
)

const (
	deal = "deal"
	slap = "slap"

	normalFormat = "normal"
	wildFormat   = "wild"
)

var buttons = []string{deal, slap}

// Game is slapjack. In the format "wild", slapping the wild card loses.
var Game = &gameplay.Game{
	Name:  "slapjack",
	Title: "Slapjack",
	Summary: "Take turns to lay a card. Slap a jack, the wild card, a double or a sandwich to take the " +
		"pile; a bad slap costs a card. Whoever holds all the cards wins.",
	Version:    1,
	Senses:     gameplay.Senses{Hand: true},
	Labels:     []string{"rock", "paper"},
	Fling:      slap,
	Buttons:    buttons,
	Formats:    []string{normalFormat, wildFormat},
	SoloFormat: normalFormat,
	DuelFormat: normalFormat,
	SameScreen: true,
	NewRules:   newRules,
	NewBot:     newBot,
}

// tableDetail is the state of the table, now or at the end of a round.
type tableDetail struct {
	// Cards counts the hands, and Pile the pile. Top is up to three cards of it, the top one last.
	Cards gameplay.Pair[int] `json:"cards"`
	Pile  int                `json:"pile"`
	Top   []card             `json:"top"`
	// Turn is who lays the next card, if either can.
	Turn     gameplay.Side `json:"turn,omitempty"`
	WildMode bool          `json:"wild_mode"`
	Referee  announcement  `json:"referee,omitzero"`
}

// An announcement says what just happened, and to whom. Every message follows from it.
type announcement struct {
	// Number grows with each call, so that two alike can be told apart.
	Number  int           `json:"number"`
	Call    callKind      `json:"call"`
	Who     gameplay.Side `json:"who"`
	Pattern pattern       `json:"pattern,omitempty"`
}

// A callKind is a kind of thing that the referee announces.
type callKind string

// The calls.
const (
	callDealt       callKind = "dealt"
	callFewCards    callKind = "few_cards" // dealt, and is left with few or none
	callNotYourTurn callKind = "not_your_turn"
	callGoodSlap    callKind = "good_slap"
	callBadSlap     callKind = "bad_slap"
	callSlowSlap    callKind = "slow_slap" // the slower of two good slaps
	callWildSlap    callKind = "wild_slap" // slapped the wild card in wild mode
	callReshuffled  callKind = "reshuffled"
)

// publicState is the state that anyone may see, by seat.
type publicState struct {
	cards    [2]int
	pile     int
	top      []card
	turn     gameplay.Seat
	wildMode bool
	ruling   ruling
}

// ruling is an [announcement] by seat.
type ruling struct {
	number  int
	call    callKind
	seat    gameplay.Seat
	pattern pattern
}

func (s publicState) detail(viewer gameplay.Seat) any {
	d := tableDetail{
		Cards: gameplay.PairFor(viewer, s.cards), Pile: s.pile, Top: s.top,
		Turn: gameplay.SideFor(viewer, s.turn), WildMode: s.wildMode,
	}
	if r := s.ruling; r.call != "" {
		d.Referee = announcement{r.number, r.call, gameplay.SideFor(viewer, r.seat), r.pattern}
	}
	return d
}

func (s publicState) text(o gameplay.Options) gameplay.Text {
	name := []string{"name", o.Name(s.ruling.seat)}
	switch s.ruling.call {
	case callFewCards:
		if s.cards[s.ruling.seat] == 0 {
			return gameplay.Say("slapjack.no_cards", "{name} has no cards. Slap to get back in!", name...)
		}
		return gameplay.Say("slapjack.few_cards", "{name} is running out of cards!", name...)
	case callNotYourTurn:
		return gameplay.Say("slapjack.not_your_turn", "Not your turn, {name}!", name...)
	case callGoodSlap:
		pattern := string(s.ruling.pattern)
		return gameplay.Say("slapjack.good_slap", strings.ToUpper(pattern)+"! {name} takes the pile.", append(name, "pattern", pattern)...)
	case callBadSlap:
		if s.turn == gameplay.Nobody {
			return gameplay.Say("slapjack.last_slap", "Bad slap, {name}!", name...)
		}
		return gameplay.Say("slapjack.bad_slap", "Bad slap! {name} gives up a card.", name...)
	case callSlowSlap:
		return gameplay.Say("slapjack.slow_slap", "Too slow, {name}!", name...)
	case callWildSlap:
		return gameplay.Say("slapjack.wild_slap", "Oh no! {name} slapped the wild card.", name...)
	case callReshuffled:
		return gameplay.Say("slapjack.reshuffled", "The pile goes back to {name}.", name...)
	}
	if s.turn == gameplay.Nobody {
		return nil
	}
	return gameplay.Say("slapjack.turn", "{name} to deal.", "name", o.Name(s.turn))
}

func (s publicState) sketch(v *gameplay.View) string {
	cards := gameplay.PairFor(v.Seat, s.cards)
	var b strings.Builder
	fmt.Fprintf(&b, "Cards: %s %d, %s %d\nPile of %d:", v.Names.You, cards.You, v.Names.Opponent, cards.Opponent, s.pile)
	for _, c := range s.top {
		fmt.Fprintf(&b, " [%s]", c)
	}
	return b.String()
}
