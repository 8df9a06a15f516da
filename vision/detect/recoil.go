package detect

import (
	"math"
	"slices"
	"time"

	"github.com/handplay/handplay/vision/classify"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/tuning"
)

// recoil turns gestures into moves. A gun that kicks is read as reload for a moment, but is still
// one shot. Unlike a reload, it rises only a little past the angles that are read as shoot, and
// comes down again. So a reload that could be a kick is delayed until the two can be told apart.
type recoil struct {
	tuning    *tuning.Tuning
	fired     bool          // the last gesture was a level gun
	levelAt   time.Duration // when that was last seen
	levelTilt float64       // and its tilt then
	turned    float64       // the furthest that the barrel has been from that tilt since
	waiting   []Gesture
	maybeKick bool // of the first gesture that waits
}

// push takes a reading and the gesture that began with it, if any, and returns the next move, if there is one.
func (r *recoil) push(reading classify.Reading, began *Gesture) Gesture {
	kick := &r.tuning.Recoil
	switch tilt := barrelTilt(reading.Hands); {
	case reading.Label == gesture.Reload:
		r.turned = max(r.turned, math.Abs(tilt-r.levelTilt))
	case reading.Label == gesture.Shoot && !r.maybeKick:
		r.levelAt, r.levelTilt, r.turned = reading.Time, tilt, 0
	}
	r.maybeKick = r.maybeKick && r.turned < kick.Angle
	switch {
	case began == nil:
	case r.maybeKick && began.Label == gesture.Shoot && began.Start-r.waiting[0].Start <= kick.For:
		r.waiting, r.maybeKick, r.fired = nil, false, true
	default:
		r.maybeKick = began.Label == gesture.Reload && r.fired && began.Start-r.levelAt <= kick.Within && r.turned < kick.Angle && len(r.waiting) == 0
		r.waiting, r.fired = append(r.waiting, *began), began.Label == gesture.Shoot
	}
	if r.maybeKick && reading.Time-r.waiting[0].Start < kick.For+r.tuning.Gesture.ReleaseAfter {
		return Gesture{}
	}
	return r.next()
}

// next returns the first gesture that waits, if any does.
func (r *recoil) next() (move Gesture) {
	if len(r.waiting) > 0 {
		move, r.waiting, r.maybeKick = r.waiting[0], r.waiting[1:], false
	}
	return move
}

// barrelTilt returns how far above level the highest-pointing index finger points, in degrees.
func barrelTilt(hands []hand.Hand) float64 {
	tilts := []float64{-math.Pi / 2}
	for _, h := range hands[:min(len(hands), 2)] {
		barrel := h.Landmarks[hand.IndexTip].Sub(h.Landmarks[hand.IndexMCP])
		tilts = append(tilts, math.Atan2(float64(-barrel.Y), math.Hypot(float64(barrel.X), float64(barrel.Z))))
	}
	return slices.Max(tilts) * 180 / math.Pi
}
