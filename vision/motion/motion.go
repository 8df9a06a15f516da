// Package motion learns and finds gestures that move: to and fro, as a wave or a beckon, or one
// way, as a swipe. It cuts the hand's movement into strokes, and compares them with a taught one.
package motion

import (
	"maps"
	"slices"
	"time"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/tuning"
)

// A Gesture is the typical stroke of a gesture that moves. It is part of the stored model format.
type Gesture struct {
	Path    vector  `json:"path"`
	Shape   vector  `json:"shape"`
	Speed   float32 `json:"speed"`
	Repeats bool    `json:"repeats"` // it goes to and fro
}

// alignment returns the cosine between a stroke and the gesture's, or 0 if the hand has another shape.
func (g *Gesture) alignment(s stroke, t *tuning.Motion) float32 {
	const rootOfFingers = 2
	if s.shape().plus(g.Shape, -1).length()/rootOfFingers > t.SameShape {
		return 0
	}
	path, taught := s.path().unit(), g.Path.unit()
	cosine := path.dot(taught)
	if path[0] = -path[0]; g.Repeats && abs(path.dot(taught)) > abs(cosine) { // the other hand
		return path.dot(taught)
	}
	return cosine
}

func (g *Gesture) fits(s stroke, t *tuning.Motion) bool {
	cosine := g.alignment(s, t)
	return (cosine >= t.Aligned || g.Repeats && -cosine >= t.Aligned) && s.length() >= t.MinShare*g.Path.length() && s.speed() >= t.MinShare*g.Speed
}

func abs(x float32) float32 { return max(x, -x) }

// A Match is what a hand's movement shows at one frame.
type Match struct {
	Label string        // empty if it shows no gesture
	Since time.Duration // when the gesture began
	Score float32
	// Undecided says that it may be the start of a gesture.
	Undecided bool
}

// A Finder follows one hand through a stream.
type Finder struct {
	splitter
	chain   []stroke // the last few, with no long gap between them
	weighed bool     // the last of them has been tried as a swipe
	found   Match
	until   time.Duration
}

// NewFinder returns a Finder with no history.
func NewFinder(t *tuning.Motion) *Finder { return &Finder{splitter: splitter{tuning: t}} }

// repeatedStrokes make a gesture that goes to and fro.
const repeatedStrokes = 3

// Push takes the hand in the next frame, or nil, and looks for the gestures, which are given by label.
func (f *Finder) Push(at time.Duration, s *hand.Skeleton, gestures map[string]Gesture) Match {
	t := f.tuning
	if next, ok := f.push(at, s); ok {
		f.weighSwipe(at, next, gestures)
		if n := len(f.chain); n > 0 && next.from.at-f.chain[n-1].to.at > t.Gap {
			f.chain = nil
		}
		f.chain, f.weighed = append(f.chain[max(len(f.chain)+1-repeatedStrokes, 0):], next), false
		f.findRepeats(at, gestures)
	}
	recent := []stroke{f.open}
	if n := len(f.chain); n > 0 {
		if last := f.chain[n-1]; at-last.to.at >= max(last.duration(), t.Gap) {
			f.weighSwipe(at, f.open, gestures)
		} else {
			recent = append(recent, last)
		}
	}
	if at < f.until {
		return f.found
	}
	for _, g := range gestures {
		if slices.ContainsFunc(recent, func(s stroke) bool { return abs(g.alignment(s, t)) >= t.Aligned && s.length() >= t.Reversal }) {
			return Match{Undecided: true}
		}
	}
	return Match{}
}

func (f *Finder) findRepeats(at time.Duration, gestures map[string]Gesture) {
	if len(f.chain) < repeatedStrokes {
		return
	}
	for i, s := range f.chain[1:] {
		if s.path().dot(f.chain[i].path()) > 0 {
			return
		}
	}
	last := f.chain[len(f.chain)-1]
	f.choose(at, f.chain, true, gestures, last.duration())
}

// weighSwipe tries the last stroke as a swipe, now that the next is known.
func (f *Finder) weighSwipe(at time.Duration, next stroke, gestures map[string]Gesture) {
	n, t := len(f.chain), f.tuning
	if n == 0 || f.weighed {
		return
	}
	f.weighed = true
	last := f.chain[n-1]
	rivals := func(s stroke) bool { return s.length() >= t.Lesser*last.length() && s.speed() >= t.Lesser*last.speed() }
	if last.longestStep <= t.MaxStep*last.length() && (next.from.at-last.to.at > t.Gap || !rivals(next)) && (n == 1 || !rivals(f.chain[n-2])) {
		f.choose(at, f.chain[n-1:], false, gestures, 0)
	}
}

// choose reports the gesture of one kind that all the strokes fit best.
func (f *Finder) choose(at time.Duration, strokes []stroke, repeats bool, gestures map[string]Gesture, longer time.Duration) {
	best := Match{Since: strokes[0].from.at}
	for _, label := range slices.Sorted(maps.Keys(gestures)) {
		g := gestures[label]
		if g.Repeats != repeats || slices.ContainsFunc(strokes, func(s stroke) bool { return !g.fits(s, f.tuning) }) {
			continue
		}
		if score := min(abs(g.alignment(strokes[0], f.tuning)), 1); score > best.Score {
			best.Label, best.Score = label, score
		}
	}
	if best.Label == "" {
		return
	}
	if repeats && best.Label == f.found.Label && best.Since < f.until {
		best.Since = f.found.Since
	}
	f.found, f.until = best, at+longer+f.tuning.ShowFor
}
