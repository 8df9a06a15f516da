// Package detect is the fourth step for a frame. From the history of one player's readings it finds
// what takes time: steady gestures, blinks, throws, slaps and pointing.
package detect

import (
	"time"

	"github.com/handplay/handplay/vision/classify"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/tuning"
)

// The reasons for having no move that only the history can show.
const (
	Frozen   classify.Reason = "frozen"    // the camera repeats one picture
	NoFrames classify.Reason = "no_frames" // none came during a throw
	Unsteady classify.Reason = "unsteady"  // no move lasted during a throw
)

// Events are what the history shows at one reading.
type Events struct {
	Held  string // the steady gesture being held, or ""
	Began bool   // it began with this reading
	// Move is the next new gesture, unless its label is empty. It comes later than Began if it could have been a gun's recoil.
	Move Gesture
	// MovingFist says that the reading shows a fist that has not come to rest, as in a count-in.
	MovingFist bool
	// Flung says that a fist has been thrown open, and FlungAt when its first open frame was.
	Flung   bool
	FlungAt time.Duration
	// Pointing says that the playing hand's index finger alone is out.
	Pointing bool
	// Frozen says that the camera has stopped, and sends its last picture again and again. A working
	// sensor never gives the same picture twice, because of its noise.
	Frozen bool
}

// A Detector follows one player's readings.
type Detector struct {
	tuning    *tuning.Tuning
	steadier  Steadier
	recoil    recoil
	fling     fling
	changedAt time.Duration // when the last new picture came
}

// New returns a Detector with no history.
func New(t *tuning.Tuning) *Detector {
	return &Detector{tuning: t, steadier: Steadier{tuning: t}, recoil: recoil{tuning: t}, fling: fling{tuning: &t.Fling}}
}

// Push takes the next reading.
func (d *Detector) Push(r classify.Reading) Events {
	began, _ := d.steadier.Push(r)
	if !r.Repeated {
		d.changedAt = r.Time
	}
	e := Events{
		Held:       d.steadier.current.Label,
		Began:      began != nil,
		Move:       d.recoil.push(r, began),
		MovingFist: d.steadier.moving,
		Pointing:   isPointing(r, &d.tuning.Pointer),
		Frozen:     r.Time-d.changedAt >= d.tuning.Player.FrozenAfter,
	}
	e.FlungAt, e.Flung = d.fling.push(r)
	return e
}

// Flush returns the move that was still waiting at the end of the input, if one was.
func (d *Detector) Flush() Gesture { return d.recoil.next() }

// fling finds a fist that is thrown open.
type fling struct {
	tuning *tuning.Fling
	label  string
	frames int           // in a row with that label
	since  time.Duration // the first of them
	fist   bool          // there has been a fist since the last fling
	fistAt time.Duration
}

func (f *fling) push(r classify.Reading) (at time.Duration, flung bool) {
	if r.Label != f.label {
		f.label, f.frames, f.since = r.Label, 0, r.Time
	}
	switch f.frames++; {
	case f.frames < f.tuning.Frames:
	case r.Label == gesture.Rock:
		f.fist, f.fistAt = true, r.Time
	case r.Label == gesture.Paper && f.fist && f.since-f.fistAt <= f.tuning.Within:
		f.fist = false
		return f.since, true
	}
	return 0, false
}
