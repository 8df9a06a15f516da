package player

import (
	"math"
	"slices"
	"time"

	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/hand"
)

const (
	// kickWithin is how soon a gun is up after being level, and kickFor how long it stays, in a kick.
	kickWithin, kickFor = 300 * time.Millisecond, time.Second
	// steadying is how long a gun that has come down may take to count as a gesture.
	steadying = 250 * time.Millisecond
	// kickAngle is how far past the last angle read as shoot a kick takes the barrel, in radians.
	// A gun reads as shoot up to about 50 degrees, and nine reloads in ten point above 64.
	kickAngle = 20 * math.Pi / 180
)

// recoil turns gestures into moves. A gun that kicks is read as reload for a moment, yet is still
// the one shot. It differs from a reload in that it tips only just past the angles that are read as
// shoot, and comes down again. A reload that could be a kick waits to be told from one.
type recoil struct {
	fired     bool          // the last gesture was a level gun
	levelAt   time.Duration // when that was last seen
	levelTilt float64       // and its tilt then
	turned    float64       // the furthest that the barrel has been from that tilt since
	waiting   []vision.Gesture
	doubt     bool // the one that waits may be a kick
}

// see takes a reading and the gesture that began with it, if any, and returns the next move or "".
func (r *recoil) see(reading vision.Reading, began *vision.Gesture) string {
	switch tilt := barrelTilt(reading.Hands); {
	case reading.Label == gunUp:
		r.turned = max(r.turned, math.Abs(tilt-r.levelTilt))
	case reading.Label == levelGun && !r.doubt:
		r.levelAt, r.levelTilt, r.turned = reading.Time, tilt, 0
	}
	r.doubt = r.doubt && r.turned < kickAngle
	switch {
	case began == nil:
	case r.doubt && began.Label == levelGun && began.Start-r.waiting[0].Start <= kickFor:
		r.waiting, r.doubt, r.fired = nil, false, true
	default:
		r.doubt = began.Label == gunUp && r.fired && began.Start-r.levelAt <= kickWithin && r.turned < kickAngle && len(r.waiting) == 0
		r.waiting, r.fired = append(r.waiting, *began), began.Label == levelGun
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

// barrelTilt returns how far above level the highest-pointing index finger points, in radians.
func barrelTilt(hands []hand.Hand) float64 {
	tilts := []float64{-math.Pi / 2}
	for _, h := range hands[:min(len(hands), 2)] {
		barrel := h.Landmarks[hand.IndexTip].Sub(h.Landmarks[hand.IndexMCP])
		tilts = append(tilts, math.Atan2(float64(-barrel.Y), math.Hypot(float64(barrel.X), float64(barrel.Z))))
	}
	return slices.Max(tilts)
}
