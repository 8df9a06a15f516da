package workers

import (
	"math"
	"slices"
	"time"
)

// A camera is admitted by its first frame, not by its socket, and counts for as much as it sends.
// So cameras that send little or nothing keep nobody out.

const (
	// idleAfter is how long a camera keeps its place without sending a frame.
	idleAfter = 5 * time.Second
	// trialTime is how long a new camera can still be refused. When many come at once, their load
	// shows only after they have sent for a moment.
	trialTime = 2 * time.Second
	// fewCameras are let in whatever a frame costs: on a slow machine a slow game beats none.
	fewCameras = 8
)

// A rateMeter measures events a second, as an exponential moving average over about one second.
type rateMeter struct {
	rate float64
	last time.Time
}

func (m *rateMeter) at(now time.Time) float64 { return m.rate * math.Exp(-now.Sub(m.last).Seconds()) }
func (m *rateMeter) add(now time.Time)        { m.rate, m.last = m.at(now)+1, now }

// All the methods below need p.mu.

// admit counts a frame from c, or returns ErrFull if those admitted before it leave no room.
func (p *Pool) admit(c *Camera, now time.Time) error {
	p.releaseIdle(now)
	i := slices.Index(p.admitted, c)
	switch {
	case i < 0 && !p.hasRoomAfter(p.admitted, now):
		return ErrFull
	case i < 0:
		p.admitted, c.admittedAt = append(p.admitted, c), now
	case now.Sub(c.admittedAt) < trialTime && !p.hasRoomAfter(p.admitted[:i], now):
		p.release(c)
		return ErrFull
	}
	c.frames.add(now)
	return nil
}

// hasRoomAfter reports whether these cameras and one more can all be read at a playable rate.
func (p *Pool) hasRoomAfter(cameras []*Camera, now time.Time) bool {
	if p.options.MaxCameras > 0 && len(cameras) >= p.options.MaxCameras {
		return false
	}
	players := load(cameras, now) + 1
	return players <= fewCameras || p.share(players) >= playableRate
}

// load returns how many players the cameras amount to. One that sends at a playable rate is a
// whole player: if it sends more, the extra frames are dropped when the workers are busy.
func load(cameras []*Camera, now time.Time) (players float64) {
	for _, c := range cameras {
		players += min(c.frames.at(now)/playableRate, 1)
	}
	return players
}

// share is the frame rate that each of so many players can be given.
func (p *Pool) share(players float64) int {
	if p.cost == 0 {
		return fullRate
	}
	return int(headroom * float64(p.options.Workers) / (p.cost.Seconds() * max(players, 1)))
}

func (p *Pool) releaseIdle(now time.Time) {
	for _, c := range slices.Backward(p.admitted) { // so that a removal moves none that is yet to come
		if now.Sub(c.frames.last) > idleAfter {
			p.release(c)
		}
	}
}

// release takes a camera's place, and the memory of what it was tracking.
func (p *Pool) release(c *Camera) {
	p.admitted = slices.DeleteFunc(p.admitted, func(other *Camera) bool { return other == c })
	c.stream, c.waiting = nil, nil
}
