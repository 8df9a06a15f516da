package motion

import (
	"slices"
	"time"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/tuning"
)

// A Track is the playing hand in each frame of a recording.
type Track []Sighting

// A Sighting is one frame of a Track.
type Sighting struct {
	Time time.Duration
	Hand *hand.Skeleton // nil if none was seen
}

// rested yields the track, and then frames with no hand, so that its last stroke ends.
func (track Track) rested(yield func(Sighting) bool) {
	for _, s := range track {
		if !yield(s) {
			return
		}
	}
	for i := 0; i < 2 && len(track) > 0; i++ {
		if !yield(Sighting{Time: track[len(track)-1].Time + time.Duration(i+1)*time.Second}) {
			return
		}
	}
}

// Count returns how often a gesture is found in the tracks. One that goes on to and fro counts once.
func (g Gesture) Count(tracks []Track, t *tuning.Motion) (times int) {
	only := map[string]Gesture{"it": g}
	for _, track := range tracks {
		finder, last := NewFinder(t), Match{}
		for s := range track.rested {
			if m := finder.Push(s.Time, s.Hand, only); m.Label != "" && (last.Label == "" || m.Since != last.Since) {
				times, last = times+1, m
			}
		}
	}
	return times
}

// Learn returns the gesture that the tracks show several times. It reports false if the hand is held,
// moved gently, or moved in no one way.
func Learn(tracks []Track, t *tuning.Motion) (Gesture, bool) {
	const fewest, most = 2, 400 // strokes
	var all []stroke
	for _, track := range tracks {
		p := splitter{tuning: t}
		for s := range track.rested {
			if next, ok := p.push(s.Time, s.Hand); ok && len(all) < most {
				all = append(all, next)
			}
		}
	}
	forth, back := mainStrokes(slices.DeleteFunc(slices.Clone(all), func(s stroke) bool { return s.speed() < t.BriskSpeed }), t)
	if len(forth) < fewest || effort(forth)+effort(back) < t.Lesser*effort(all) {
		return Gesture{}, false
	}
	g := typical(forth)
	// Fingers that close or open once are a throw, so a gesture of the fingers must repeat.
	ofFingers := g.Path.unit().fingers().length() > t.Aligned
	if g.Repeats = true; len(back) >= fewest && (ofFingers || typical(back).Speed >= t.Lesser*g.Speed) {
		if g.Count(tracks, t) > 0 {
			return g, true
		}
	}
	g.Repeats = false
	return g, !ofFingers && g.Count(tracks, t) >= fewest
}

// mainStrokes returns the strokes along the line that most of the movement follows. Those in the
// faster direction are first, or else those in the direction of the first one.
func mainStrokes(strokes []stroke, t *tuning.Motion) (forth, back []stroke) {
	along := func(direction vector) []stroke {
		return slices.DeleteFunc(slices.Clone(strokes), func(s stroke) bool { return s.path().unit().dot(direction) < t.Aligned })
	}
	for _, s := range strokes {
		line := s.path().unit()
		if a, b := along(line), along(vector{}.plus(line, -1)); effort(a)+effort(b) > effort(forth)+effort(back) {
			forth, back = a, b
		}
	}
	if len(back) > 1 && typical(forth).Speed < t.Lesser*typical(back).Speed {
		return back, forth
	}
	return forth, back
}

func effort(strokes []stroke) (sum float32) {
	for _, s := range strokes {
		sum += s.length() * s.speed()
	}
	return sum
}

// typical returns the median of each of the strokes' numbers.
func typical(strokes []stroke) (g Gesture) {
	median := func(of func(stroke) float32) float32 {
		values := make([]float32, len(strokes))
		for i, s := range strokes {
			values[i] = of(s)
		}
		slices.Sort(values)
		return values[len(values)/2]
	}
	for i := range g.Path {
		g.Path[i] = median(func(s stroke) float32 { return s.path()[i] })
		g.Shape[i] = median(func(s stroke) float32 { return s.shape()[i] })
	}
	g.Speed = median(stroke.speed)
	return g
}
