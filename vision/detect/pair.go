package detect

import (
	"math"
	"time"

	"github.com/handplay/handplay/vision/tuning"
)

// A Pair matches the throws of two players who can see each other, so that both are judged at one moment.
type Pair struct {
	tuning *tuning.Tuning
	throws [2][]Gesture // not yet judged, oldest first; End is the last frame in which each was held
}

// A Verdict is one round of a Pair.
type Verdict struct {
	Moves [2]string
	// Late is the player who made or changed a throw after the other's was shown, or -1.
	Late int
}

// NewPair returns a Pair that has seen no throw.
func NewPair(t *tuning.Tuning) *Pair { return &Pair{tuning: t} }

// Push takes one player's events at a frame's time.
func (p *Pair) Push(player int, e Events, now time.Duration) {
	const kept = 4 // of a player whose partner does not throw
	throws := p.throws[player]
	if e.Move.Label != "" {
		throws = append(throws[max(len(throws)+1-kept, 0):], e.Move)
	}
	if last := len(throws) - 1; last >= 0 && throws[last].Label == e.Held {
		throws[last].End = now
	}
	p.throws[player] = throws
}

// Forget drops the throws that have not been judged.
func (p *Pair) Forget() { p.throws = [2][]Gesture{} }

// Flush is Judge at the end of the input.
func (p *Pair) Flush() (Verdict, bool) { return p.Judge(math.MaxInt64) }

// Judge returns the next round, once no frame after now could change it.
func (p *Pair) Judge(now time.Duration) (Verdict, bool) {
	t := &p.tuning.Pair
	knownUntil := now - t.Notice // every throw that began before this has been pushed
	for len(p.throws[0]) > 0 && len(p.throws[1]) > 0 {
		first := 0
		if p.throws[1][0].Start < p.throws[0][0].Start {
			first = 1
		}
		early, other := p.throws[first], p.throws[1-first]
		together := other[0].Start <= early[0].Start+t.Together
		switch {
		case !together && (len(early) > 1 && early[1].Start <= other[0].Start+t.Together || early[0].End < other[0].Start):
			p.throws[first] = early[1:] // it was replaced or taken back before the other threw
			continue
		case len(early) > 1 && early[1].Start <= early[0].Start+t.Together:
			p.throws[first] = early[1:] // the hand passed through this shape on its way to the next
			continue
		case len(other) > 1 && other[1].Start <= early[0].Start+t.Together:
			p.throws[1-first] = other[1:]
			continue
		case !together:
			return p.callLate(1-first, knownUntil >= other[0].Start+t.Together)
		case len(early) == 1 || len(other) == 1:
			settled := other[0].Start + t.ChangeWithin
			for player, throws := range p.throws {
				if len(throws) > 1 && throws[1].Start < settled {
					return p.callLate(player, knownUntil >= throws[1].Start+t.Together)
				}
			}
			if knownUntil < settled {
				return Verdict{}, false
			}
		}
		v := Verdict{Moves: [2]string{p.throws[0][0].Label, p.throws[1][0].Label}, Late: -1}
		p.throws = [2][]Gesture{p.throws[0][1:], p.throws[1][1:]}
		return v, true
	}
	return Verdict{}, false
}

// callLate waits until it is sure, since the other player may be seen to have changed at the same moment.
func (p *Pair) callLate(player int, sure bool) (Verdict, bool) {
	if sure {
		p.Forget()
	}
	return Verdict{Late: player}, sure
}

// LateOnBeat returns the player whose last throw began well after both "Go!" and the other's throw, or -1.
func (p *Pair) LateOnBeat(goAt time.Duration) int {
	began := [2]time.Duration{goAt, goAt}
	for player, throws := range p.throws {
		if len(throws) > 0 {
			began[player] = max(throws[len(throws)-1].Start, goAt)
		}
	}
	for player := range began {
		if began[player] > began[1-player]+p.tuning.Pair.Together {
			return player
		}
	}
	return -1
}
