package detect

import (
	"slices"
	"time"

	"github.com/handplay/handplay/vision/classify"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/posture"
	"github.com/handplay/handplay/vision/tuning"
)

// maxSightings bounds the memory of a stream whose clock stands still.
const maxSightings = 256

// A fist follows the movement of the playing hand while it is closed. People pump a fist to count
// in a throw, so a fist is rock only once it has come to rest.
type fist struct {
	still  []sighting // the latest ones, as far back as they are all close together
	missed bool       // a frame since the last sighting showed no fist

	shownAt  time.Duration // of the first sighting
	from, to hand.Point    // the ends of the stroke in progress
	turns    int           // how often the fist has reversed since it last rested
}

type sighting struct {
	at    time.Duration
	place hand.Point
	size  float32
}

// push takes the next reading, and reports whether it shows a fist that has not yet come to rest.
func (f *fist) push(r classify.Reading, t *tuning.CountIn) (moving bool) {
	if r.Label != gesture.Rock || len(r.Hands) == 0 {
		f.missed = true
		return false
	}
	s := &r.Hands[0].Landmarks
	now := sighting{r.Time, s.PalmCentre(), posture.PalmSize(s)}
	if len(f.still) == 0 || f.missed && now.at-f.still[len(f.still)-1].at > t.ForgetAfter {
		*f = fist{shownAt: now.at, from: now.place, to: now.place}
	}
	f.countTurns(now, t.Stroke)
	f.keepStill(now, t)

	needed := t.Rest
	if f.turns > 0 {
		needed = t.RestAfterPump
	} else if f.still[0].at == f.shownAt {
		needed = t.RestIfShown
	}
	if moving = now.at-f.still[0].at < needed; !moving {
		f.from, f.to, f.turns = now.place, now.place, 0
	}
	return moving
}

// keepStill adds a sighting, and drops those from before the fist was last elsewhere or unseen.
func (f *fist) keepStill(now sighting, t *tuning.CountIn) {
	first := max(len(f.still)+1-maxSightings, 0)
	for i, s := range slices.Backward(f.still) {
		unseen := i == len(f.still)-1 && f.missed && now.at-s.at > t.MaxGap
		if unseen || s.place.ScreenDistance(now.place) > t.Radius*max(s.size, now.size) {
			first = max(first, i+1)
			break
		}
	}
	f.still, f.missed = append(f.still[first:], now), false
}

func (f *fist) countTurns(now sighting, stroke float32) {
	length := f.from.ScreenDistance(f.to)
	switch {
	case f.from.ScreenDistance(now.place) >= length:
		f.to = now.place
	case min(length, f.to.ScreenDistance(now.place)) >= stroke*now.size:
		f.from, f.to = f.to, now.place
		f.turns++
	}
}

// isPumping reports whether a count-in is under way. One misplaced frame looks like one turn.
func (f *fist) isPumping() bool { return f.turns >= 2 }
