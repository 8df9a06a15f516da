package forecast

import "slices"

// A pattern is one guess at what a player's next move depends on.
type pattern struct {
	// own and other are how many of the latest moves of the player and of the other side it looks at.
	own, other int
	// period, if set, makes it look at the round's place in a cycle of that length.
	period int
	anchor anchor
}

// An anchor is the move that a pattern counts all others from. It then learns a habit such as
// "go one up after a loss" once for all moves.
type anchor int

const (
	noAnchor anchor = iota
	ownLast
	otherLast
)

var patterns = []pattern{
	{},
	{own: 1},
	{own: 2},
	{own: 3},
	{own: 4},
	{other: 1},
	{other: 2},
	{other: 3},
	{own: 1, other: 1},
	{own: 2, other: 2},
	{own: 3, other: 3},
	{anchor: ownLast},
	{own: 2, anchor: ownLast},
	{own: 3, anchor: ownLast},
	{anchor: otherLast},
	{other: 2, anchor: otherLast},
	{other: 1, anchor: ownLast},
	{own: 2, other: 2, anchor: ownLast},
	{period: 4, anchor: ownLast},
	{period: 5, anchor: ownLast},
	{period: 6, anchor: ownLast},
}

// patternMemories are the shares of a context's counts that are kept each time it recurs.
var patternMemories = [...]float32{1, 0.95, 0.7}

// matchLimits bound the length of the earlier stretch of play that is matched with the latest.
var matchLimits = [...]int{1, 2, 3, 5, 10, 1000}

// Patterns makes many simple predictions of one player, from the moves of both sides. They are
// those that programs make too, so predicting oneself with them shows what such a program expects.
type Patterns struct {
	moves      int
	own, other []int
	tables     [][len(patternMemories)]table
	// matches has, for each earlier round, how many rounds up to it equal the latest ones: in the
	// player's moves, in the other side's, and in both.
	matches [][3]int
}

// NewPatterns returns Patterns of a player who has not yet played.
func NewPatterns(moves int) *Patterns {
	return &Patterns{moves: moves, tables: make([][len(patternMemories)]table, len(patterns))}
}

// Odds returns each prediction of the next round. One with nothing to go on is all zeros.
func (p *Patterns) Odds() (all []Odds) {
	for i, pattern := range patterns {
		first := [...]int{noAnchor: 0, ownLast: ago(p.own, 1), otherLast: ago(p.other, 1)}[pattern.anchor]
		n := from(max(first, 0), p.moves)
		context := n.key(n.key(uint32(len(p.own)%max(pattern.period, 1)), p.own, pattern.own), p.other, pattern.other)
		for j := range p.tables[i] {
			all = append(all, p.tables[i][j].look(context, n))
		}
	}
	for kind := range 3 {
		for _, limit := range matchLimits {
			all = append(all, p.followMatch(kind, limit))
		}
	}
	return all
}

// followMatch predicts the move that followed the longest match, or the latest of several.
func (p *Patterns) followMatch(kind, limit int) (o Odds) {
	longest := 1
	for round, lengths := range p.matches {
		if length := min(lengths[kind], limit); length >= longest {
			longest, o = length, Odds{}
			o[p.own[round+1]] = 1
		}
	}
	return o
}

// Learn takes the moves of the round that Odds last predicted.
func (p *Patterns) Learn(own, other int) {
	for i := range p.tables {
		for j, memory := range patternMemories {
			p.tables[i][j].learn(own, memory)
		}
	}
	if len(p.own) > 0 {
		p.matches = append(p.matches, [3]int{})
	}
	for round := range slices.Backward(p.own) {
		p.matches[round] = [3]int{}
		for kind, equal := range [...]bool{p.own[round] == own, p.other[round] == other, p.own[round] == own && p.other[round] == other} {
			if equal && round > 0 {
				p.matches[round][kind] = p.matches[round-1][kind] + 1
			}
		}
	}
	p.own, p.other = append(p.own, own), append(p.other, other)
}
