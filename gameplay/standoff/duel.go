package standoff

import "slices"

const (
	maxHealth  = 3
	maxBullets = 3
	maxRounds  = 60
)

type move int8

const (
	noMove move = iota - 1
	reload
	shoot
	block

	moveCount = 3
)

var labels = [moveCount]string{"reload", "shoot", "block"}

func moveOf(label string) move { return move(slices.Index(labels[:], label)) }

// duel is the state between two rounds, by seat.
type duel struct{ health, bullets [2]int }

var opening = duel{health: [2]int{maxHealth, maxHealth}, bullets: [2]int{1, 1}}

// effects is what a round did, by seat.
type effects struct{ fired, shotgun, hit [2]bool }

func (d duel) over() bool { return d.health[0] == 0 || d.health[1] == 0 }

func (d duel) play(moves [2]move) (duel, effects) {
	var did effects
	for self, m := range moves {
		other := 1 - self
		switch {
		case m == reload:
			d.bullets[self] = min(d.bullets[self]+1, maxBullets)
		case m == shoot && d.bullets[self] == maxBullets:
			d.bullets[self] = 0
			did.fired[self], did.shotgun[self], did.hit[other] = true, true, true
		case m == shoot && d.bullets[self] > 0:
			d.bullets[self]--
			did.fired[self], did.hit[other] = true, moves[other] != block
		}
		if did.hit[other] {
			d.health[other]--
		}
	}
	return d, did
}
