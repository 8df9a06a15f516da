// Package forecast predicts a player's next move in games where both sides move at once. Moves are
// numbered from 0, around a circle.
package forecast

import (
	"math"
	"slices"
)

// MaxMoves is the most moves that a game may have.
const MaxMoves = 5

// Odds has a weight for each move.
type Odds [MaxMoves]float32

// Likeliest returns the move with the most weight.
func (o Odds) Likeliest() int { return slices.Index(o[:], slices.Max(o[:])) }

func (o Odds) sum() (total float32) {
	for _, weight := range o {
		total += weight
	}
	return total
}

// Count adds one to a move's weight, after multiplying all of them by memory.
func (o *Odds) Count(move int, memory float32) {
	for i := range o {
		o[i] *= memory
	}
	o[move]++
}

// Normalised returns the weights as probabilities.
func (o Odds) Normalised() Odds {
	total := o.sum()
	for i := range o {
		o[i] /= total
	}
	return o
}

func exp(x float32) float32 { return float32(math.Exp(float64(x))) }

// A numbering gives each move another number, so that a pattern is learnt once for all moves.
type numbering [MaxMoves]int

// from numbers the moves around the circle, starting at one of them.
func from(first, moves int) numbering {
	n := numbering{0, 1, 2, 3, 4}
	for move := range moves {
		n[move] = (move - first + moves) % moves
	}
	return n
}

// key returns one number for the last few moves of a history, after those that prefix stands for.
func (n numbering) key(prefix uint32, history []int, length int) uint32 {
	for _, move := range history[max(len(history)-length, 0):] {
		prefix = prefix*(MaxMoves+1) + uint32(n[move]+1)
	}
	return prefix
}

// ago returns the move that was made so many rounds ago, or -1.
func ago(history []int, rounds int) int {
	if rounds > len(history) {
		return -1
	}
	return history[len(history)-rounds]
}

// A table counts the moves that have followed each context.
type table struct {
	counts    map[uint32]Odds
	context   uint32
	numbering numbering
}

// look returns the counts in the next round's context.
func (t *table) look(context uint32, n numbering) (seen Odds) {
	t.context, t.numbering = context, n
	counts := t.counts[context]
	for move, number := range n {
		seen[move] = counts[number]
	}
	return seen
}

// learn counts a move in the context that was last looked at.
func (t *table) learn(move int, memory float32) {
	if t.counts == nil {
		t.counts = map[uint32]Odds{}
	}
	counts := t.counts[t.context]
	counts.Count(t.numbering[move], memory)
	t.counts[t.context] = counts
}
