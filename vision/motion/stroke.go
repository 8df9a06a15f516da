package motion

import (
	"math"
	"time"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/posture"
	"github.com/handplay/handplay/vision/tuning"
)

// A vector is a hand's place on the screen, as x and y, and then how far each of its four fingers
// reaches from the wrist. All are in palms, so neither its size nor its distance matters.
type vector [6]float32

const firstFinger = 2

func (v vector) plus(o vector, times float32) vector {
	for i := range v {
		v[i] += times * o[i]
	}
	return v
}

func (v vector) dot(o vector) (sum float32) {
	for i := range v {
		sum += v[i] * o[i]
	}
	return sum
}

func (v vector) length() float32 { return float32(math.Sqrt(float64(v.dot(v)))) }

func (v vector) unit() vector { return vector{}.plus(v, 1/max(v.length(), 1e-6)) }

func (v vector) fingers() vector {
	clear(v[:firstFinger])
	return v
}

type sample struct {
	at    time.Duration
	place vector
}

// A stroke is a movement in one direction.
type stroke struct {
	from, to    sample
	longestStep float32 // between two frames
}

func (s stroke) path() vector            { return s.to.place.plus(s.from.place, -1) }
func (s stroke) length() float32         { return s.path().length() }
func (s stroke) duration() time.Duration { return s.to.at - s.from.at }
func (s stroke) speed() float32          { return s.length() / max(float32(s.duration().Seconds()), 0.01) }

// shape is the fingers' reach half way.
func (s stroke) shape() vector { return s.from.place.plus(s.path(), 0.5).fingers() }

// A splitter cuts a hand's movement into strokes, where it turns, rests or is lost.
type splitter struct {
	tuning *tuning.Motion
	last   *hand.Skeleton
	now    sample
	open   stroke
}

// push takes the hand in the next frame, or nil. It returns the stroke that has ended, if any.
func (p *splitter) push(at time.Duration, s *hand.Skeleton) (ended stroke, ok bool) {
	t := p.tuning
	if p.last != nil && (at-p.now.at).Abs() > t.Gap {
		ended, p.last, p.open = p.open, nil, stroke{}
	}
	if s == nil {
		return ended, ended.length() >= t.MinLength
	}
	before, isFirst := p.now, p.last == nil
	p.follow(at, s)
	step, length := p.now.place.plus(before.place, -1).length(), p.open.length()
	switch {
	case isFirst:
		p.open = stroke{from: p.now, to: p.now}
	case p.now.place.plus(p.open.from.place, -1).length() > length+t.Progress:
		p.open.to, p.open.longestStep = p.now, max(p.open.longestStep, step)
	case length == 0:
		p.open.from.at, p.open.to.at = at, at
	case p.now.place.plus(p.open.to.place, -1).length() >= t.Reversal:
		ended, p.open = p.open, stroke{p.open.to, p.now, step}
	case at-p.open.to.at >= t.Pause:
		ended, p.open = p.open, stroke{from: p.now, to: p.now}
	}
	return ended, ended.length() >= t.MinLength
}

func (p *splitter) follow(at time.Duration, s *hand.Skeleton) {
	// This is where straight fingers would end. It swings with the wrist, and not as the fingers curl.
	tip := func(s *hand.Skeleton) hand.Point {
		return s[hand.Wrist].Add(s[hand.MiddleMCP].Sub(s[hand.Wrist]).Mul(1.8))
	}
	palm := posture.PalmSize(s)
	if p.now.at = at; p.last != nil {
		moved := tip(s).Sub(tip(p.last)).Mul(2 / (palm + posture.PalmSize(p.last)))
		p.now.place = p.now.place.plus(vector{moved.X, moved.Y}, 1)
	}
	for i, finger := range [...]hand.Joint{hand.IndexTip, hand.MiddleTip, hand.RingTip, hand.LittleTip} {
		p.now.place[firstFinger+i] = s[finger].Sub(s[hand.Wrist]).Len() / palm
	}
	p.last = new(*s)
}
