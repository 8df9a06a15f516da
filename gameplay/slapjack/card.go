package slapjack

import (
	"slices"
	"strings"
)

const deckSize = 53

// A card is one of the deck. The wild card has the rank "wild" and no suit.
type card struct {
	// Rank is "A", "2" to "10", "J", "Q" or "K".
	Rank string `json:"rank"`
	// Suit is "clubs", "diamonds", "hearts" or "spades".
	Suit string `json:"suit,omitempty"`
}

var wild = card{Rank: "wild"}

// String returns the card as text, such as "J spades".
func (c card) String() string { return strings.TrimSpace(c.Rank + " " + c.Suit) }

// deck lists the cards. Hands and the pile hold their numbers in it.
var deck = func() (cards []card) {
	for _, suit := range []string{"clubs", "diamonds", "hearts", "spades"} {
		for rank := range strings.FieldsSeq("A 2 3 4 5 6 7 8 9 10 J Q K") {
			cards = append(cards, card{rank, suit})
		}
	}
	return append(cards, wild)
}()

// A pattern is what makes a pile good to slap. The zero value is nothing.
type pattern string

// The patterns.
const (
	onJack     pattern = "jack"
	onWild     pattern = "wild"
	onDouble   pattern = "double"
	onSandwich pattern = "sandwich"
)

// showing returns the cards of a pile that matter, the top one last.
func showing(pile []byte) []card {
	cards := make([]card, 0, 3)
	for _, n := range pile[max(len(pile)-cap(cards), 0):] {
		cards = append(cards, deck[n])
	}
	return cards
}

func patternOf(cards []card) pattern {
	top := len(cards) - 1
	switch {
	case top < 0:
		return ""
	case cards[top] == wild:
		return onWild
	case cards[top].Rank == "J":
		return onJack
	case top >= 1 && cards[top].Rank == cards[top-1].Rank:
		return onDouble
	case top >= 2 && cards[top].Rank == cards[top-2].Rank:
		return onSandwich
	}
	return ""
}

// reorder puts cards in a shuffled order.
func reorder(cards, order []byte) {
	before := slices.Clone(cards)
	for i, from := range order {
		cards[i] = before[from]
	}
}
