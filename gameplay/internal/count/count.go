// Package count calls "1", "1, 2", "Go!", the same way in every game that has a count.
package count

import (
	"time"

	"github.com/handplay/handplay/gameplay"
)

const (
	// beat is one pump of a fist, slow enough for a child to follow.
	beat = 800 * time.Millisecond
	// Reveal is how long a round's result is shown before the next count.
	Reveal = 2200 * time.Millisecond
)

// Count is the count of one round.
type Count struct {
	// Go is when "Go!" is called.
	Go time.Duration
}

// Start opens a new turn with the count, and calls then on "Go!".
func (c *Count) Start(t *gameplay.Table, then func()) {
	c.Go = t.Now() + 2*beat
	t.NextTurn()
	t.Announce(gameplay.Counting, gameplay.Say("count.one", "1"))
	t.After(beat, func() {
		t.Announce(gameplay.Counting, gameplay.Say("count.two", "1, 2"))
		t.After(beat, func() {
			t.Announce(gameplay.Playing, gameplay.Say("count.go", "Go!"))
			then()
		})
	})
}

// Show adds the number that is being called to a view.
func (c *Count) Show(v *gameplay.View) {
	if v.Phase != gameplay.Counting {
		return
	}
	v.Count = 1
	if v.Now.Duration() >= c.Go-beat {
		v.Count = 2
	}
}
