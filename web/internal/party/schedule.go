package party

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/handplay/handplay/internal/protocol"
)

// upcoming returns at most n of the matches to come, the current one first.
func (p *Party) upcoming(n int) (matches [][2]int) {
	if len(p.Results) >= maxResults {
		return nil
	}
	switch p.Mode {
	case protocol.KnockOut:
		matches = p.openPairings()
	case protocol.RoundRobin:
		matches = p.roundRobin(n)
	case protocol.WinnerStays:
		matches = p.winnerStays()
	}
	if p.Current != nil {
		matches = slices.Insert(slices.DeleteFunc(matches, func(m [2]int) bool { return m == *p.Current }), 0, *p.Current)
	}
	return matches[:min(len(matches), n)]
}

// lastPlayed returns, for each guest, the id of their last result. One who has just come counts as
// having just played, and so waits their turn.
func (p *Party) lastPlayed() []int {
	last := make([]int, len(p.Guests))
	for i, g := range p.Guests {
		last[i] = g.Late
	}
	for _, r := range p.Results {
		last[r.Guests[0]], last[r.Guests[1]] = r.ID, r.ID
	}
	return last
}

func (p *Party) present() (guests []int) {
	for i, g := range p.Guests {
		if !g.Left {
			guests = append(guests, i)
		}
	}
	return guests
}

// roundRobin returns n matches of those who have not met. Each is of the pair that has rested longest.
func (p *Party) roundRobin(n int) (matches [][2]int) {
	met, last, present := map[[2]int]bool{}, p.lastPlayed(), p.present()
	for _, r := range p.Results {
		met[r.Guests] = true
	}
	var open [][2]int
	for i, a := range present {
		for _, b := range present[i+1:] {
			if !met[[2]int{a, b}] {
				open = append(open, [2]int{a, b})
			}
		}
	}
	for len(matches) < n && len(open) > 0 {
		next := slices.MinFunc(open, func(x, y [2]int) int {
			return cmp.Or(max(last[x[0]], last[x[1]])-max(last[y[0]], last[y[1]]), min(last[x[0]], last[x[1]])-min(last[y[0]], last[y[1]]))
		})
		if len(matches) == 0 && p.Current != nil {
			next = *p.Current
		}
		matches, open = append(matches, next), slices.DeleteFunc(open, func(m [2]int) bool { return m == next })
		last[next[0]], last[next[1]] = p.LastID+len(matches), p.LastID+len(matches)
	}
	return matches
}

// winnerStays returns the last winner's match, and then the queue. A draw keeps the first guest on.
func (p *Party) winnerStays() (matches [][2]int) {
	queue, last := p.present(), p.lastPlayed()
	if n := len(p.Results); n > 0 {
		r := p.Results[n-1]
		if r.Winner == protocol.NoGuest {
			r.Winner = r.Guests[0]
		}
		last[r.Winner] = -1
	}
	if p.Current != nil {
		last[p.Current[0]], last[p.Current[1]] = -3, -2
	}
	if slices.SortStableFunc(queue, func(a, b int) int { return last[a] - last[b] }); len(queue) < 2 {
		return nil
	}
	matches = append(matches, [2]int{queue[0], queue[1]})
	for _, challenger := range queue[2:] {
		matches = append(matches, [2]int{protocol.Undecided, challenger})
	}
	return matches
}

// bracket returns a knock-out's rounds. Byes bring each round to a power of two. A late guest takes
// a bye's place in the round that was being played, or else joins the next.
func (p *Party) bracket() (rounds [][]protocol.Pairing) {
	winners := map[[2]int]int{}
	for _, r := range p.Results {
		if r.Winner != protocol.NoGuest { // a draw is played again
			winners[r.Guests] = r.Winner
		}
	}
	var entrants, late []int
	for i, g := range p.Guests {
		if g.Late == 0 {
			entrants = append(entrants, i)
		} else {
			late = append(late, i)
		}
	}
	for len(entrants)+len(late) > 1 {
		round := pairUp(entrants)
		var next []int
		late = slices.DeleteFunc(late, func(guest int) bool {
			if p.Guests[guest].Round > len(rounds) {
				return false
			}
			if bye := slices.IndexFunc(round, func(b protocol.Pairing) bool { return b.Guests[1] == protocol.NoGuest }); bye >= 0 {
				round[bye].Guests[1] = guest
			} else {
				next = append(next, guest)
			}
			return true
		})
		for i, b := range round {
			if winner, played := winners[b.Guests]; played {
				round[i].Winner = winner
			} else if b.Guests[1] == protocol.NoGuest {
				round[i].Winner = b.Guests[0]
			}
			next = append(next, round[i].Winner)
		}
		rounds, entrants = append(rounds, round), next
	}
	return rounds
}

// pairUp makes as many matches as leave a power of two, and gives the other entrants a bye.
func pairUp(entrants []int) (round []protocol.Pairing) {
	if len(entrants) == 0 {
		return nil
	}
	for places := 1 << max(bits.Len(uint(len(entrants)-1))-1, 0); places > 0; places-- {
		b := protocol.Pairing{Guests: [2]int{entrants[0], protocol.NoGuest}, Winner: protocol.Undecided}
		if entrants = entrants[1:]; len(entrants) >= places {
			b.Guests[1], entrants = entrants[0], entrants[1:]
		}
		round = append(round, b)
	}
	return round
}

func isOpen(b protocol.Pairing) bool {
	return b.Winner == protocol.Undecided && b.Guests[1] != protocol.NoGuest
}

// currentRound returns the first round with a match to play, or the number of rounds.
func currentRound(rounds [][]protocol.Pairing) int {
	if i := slices.IndexFunc(rounds, func(round []protocol.Pairing) bool { return slices.ContainsFunc(round, isOpen) }); i >= 0 {
		return i
	}
	return len(rounds)
}

// openPairings returns the knock-out's matches that have no winner yet, round by round.
func (p *Party) openPairings() (matches [][2]int) {
	for _, b := range slices.Concat(p.bracket()...) {
		if isOpen(b) {
			matches = append(matches, b.Guests)
		}
	}
	return matches
}
