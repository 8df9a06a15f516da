package forecast

import "slices"

// personMemory is the share of a context's counts that is kept each time it recurs, for people change their ways.
const personMemory = 0.9

// orders are the lengths of the contexts that a Person counts moves in, for each of its numberings.
var orders = [...][]int{{0, 1, 2, 3, 4}, {1, 2, 3, 4, 5, 7}, {1, 2, 3, 4, 5, 7}}

const (
	personTables = 17
	lags         = 8
	featureCount = personTables + lags + 12
)

// features describe one move that a person might make next.
type features [featureCount]float32

// A Person predicts a person from their own moves alone, with a network that was trained on other people.
type Person struct {
	moves   int
	history []int
	tables  [personTables]table
	next    []features // of each move
	network *Network
}

// NewPerson returns a Person who has not yet played.
func NewPerson(moves int) *Person {
	p := &Person{moves: moves, next: make([]features, moves), network: trained()}
	p.describe()
	return p
}

// Odds returns the probability of each move in the next round.
func (p *Person) Odds() Odds { return p.network.odds(p.next) }

// Learn takes the person's move.
func (p *Person) Learn(move int) {
	for i := range p.tables {
		p.tables[i].learn(move, personMemory)
	}
	p.history = append(p.history, move)
	p.describe()
}

// byRecency numbers the moves from the latest to the one that the person has gone longest without.
func (p *Person) byRecency() numbering {
	n := from(0, p.moves)
	for _, move := range p.history[max(len(p.history)-4*p.moves, 0):] {
		for other := range p.moves {
			if n[other] < n[move] {
				n[other]++
			}
		}
		n[move] = 0
	}
	return n
}

func (p *Person) describe() {
	const unsure = 4 // counts that are added to a context's, so that a few say little
	var counts []Odds
	h, recency, n := p.history, p.byRecency(), float32(p.moves)
	for i, numbering := range [...]numbering{from(0, p.moves), from(max(ago(h, 1), 0), p.moves), recency} {
		for _, order := range orders[i] {
			counts = append(counts, p.tables[len(counts)].look(numbering.key(0, h, order), numbering))
		}
	}
	same := func(a, b int) bool { return len(h) >= b && ago(h, a) == ago(h, b) }
	for move := range p.moves {
		f := p.next[move][:0]
		for _, seen := range counts {
			f = append(f, 3*(seen[move]-seen.sum()/n)/(seen.sum()+unsure))
		}
		facts := make([]bool, lags)
		for lag := range facts {
			facts[lag] = ago(h, lag+1) == move
		}
		for _, fact := range slices.Concat(facts, []bool{
			facts[0] && facts[1], facts[0] && facts[1] && facts[2],
			len(h) > 0 && move == (ago(h, 1)+1)%p.moves, len(h) > 1 && recency[move] == p.moves-1,
			move == 0, move == 1, move == 0 && len(h) == 0,
			same(1, 2), same(2, 3), same(1, 3), same(3, 4),
		}) {
			if f = append(f, 0); fact {
				f[len(f)-1] = 1
			}
		}
		p.next[move][len(f)] = min(float32(len(h))/30, 1)
	}
}
