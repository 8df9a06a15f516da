package seat

import (
	"time"

	"github.com/handplay/handplay/vision"
)

const (
	// kickWithin is how soon a gun is up after being level, and kickFor how long it stays, in a kick.
	kickWithin, kickFor = 300 * time.Millisecond, time.Second
	// steadying is how long a gun that has come down may take to count as a gesture.
	steadying = 250 * time.Millisecond
)

// recoil turns gestures into moves. A gun that kicks up and comes down again is still the one
// shot, so a reload straight after a shot waits to be told from that.
type recoil struct {
	fired   bool          // the last gesture was a level gun
	level   time.Duration // when that was last seen
	waiting []vision.Gesture
	doubt   bool // the one that waits may be a kick
}

// see takes a reading and the gesture that began with it, if any, and returns the next move or "".
func (r *recoil) see(reading vision.Reading, began *vision.Gesture) string {
	switch {
	case began == nil:
	case r.doubt && began.Label == levelGun && began.Start-r.waiting[0].Start <= kickFor:
		r.waiting, r.doubt, r.fired = nil, false, true
	default:
		r.doubt = began.Label == gunUp && r.fired && began.Start-r.level <= kickWithin && len(r.waiting) == 0
		r.waiting, r.fired = append(r.waiting, *began), began.Label == levelGun
	}
	if r.fired && reading.Label == levelGun {
		r.level = reading.Time
	}
	if r.doubt && reading.Time-r.waiting[0].Start < kickFor+steadying {
		return ""
	}
	return r.next()
}

// next gives up waiting.
func (r *recoil) next() (move string) {
	if len(r.waiting) > 0 {
		move, r.waiting, r.doubt = r.waiting[0].Label, r.waiting[1:], false
	}
	return move
}
