package hands

import (
	"math"
	"time"

	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/internal/track"
)

const (
	// searchEvery is how long another hand can go unnoticed while one is followed. It is shorter
	// than the count before a throw and the window after it.
	searchEvery = 300 * time.Millisecond
	// searchStillEvery is the same for a view in which nothing moves.
	searchStillEvery = time.Second
	// reuseFor is how long a hand that looks unchanged keeps its landmarks.
	reuseFor = 200 * time.Millisecond
	// livelyFor is how fast a hand's recent movement is forgotten.
	livelyFor = 2 * time.Second
	// otherViewEvery is how many searches that find nothing it takes to try another view.
	otherViewEvery = 3
	// A hand's region grows by these to look for it once it is lost, and once it has leapt.
	widened, loosened = 1.8, 1.2
)

// A Tracked hand is one that a Tracker follows.
type Tracked struct {
	hand.Hand
	ID     int     // the same from frame to frame
	Lively float32 // how much it has lately moved or appeared, from 0 to 1

	readAt time.Duration
	glance track.Glance
}

// A Tracker follows the hands in one stream of frames.
type Tracker struct {
	Finder *Finder

	restored frame.Frame
	hands    []Tracked
	lastID   int
	searches int
	searched time.Duration
	scene    track.Glance // at the last search
	rested   bool         // the last frame had no search
}

// Track returns the hands in the next frame, valid until the one after. Unless thorough, it keeps
// the landmarks of a hand that has not moved, and searches an empty view on every other frame.
func (t *Tracker) Track(f *frame.Frame, thorough bool) ([]Tracked, error) {
	f = measure(f).restore(f, &t.restored, tints[0])
	var buffer [maxHands]hand.Hand
	known, before := buffer[:0], t.hands
	t.hands = t.hands[:0]
	for i := range before {
		h := &before[i]
		if err := t.follow(f, h, thorough); err != nil {
			return nil, err
		}
		if h.Score >= minPresence && !among(known, &h.Hand) {
			known, t.hands = append(known, h.Hand), append(t.hands, *h)
		}
	}

	lost := len(t.hands) < len(before)
	if t.rested = !lost && !t.due(f, thorough); t.rested {
		return t.hands, nil
	}
	found, err := t.search(f, known, lost)
	if err != nil {
		return nil, err
	}
	for _, h := range found[len(t.hands):] {
		t.lastID++
		fresh := Tracked{Hand: h, ID: t.lastID, readAt: f.Time, glance: track.Look(f, handRegion(&h.Landmarks))}
		if t.searches > 1 {
			fresh.Lively = 1
		}
		t.hands = append(t.hands, fresh)
	}
	return t.hands, nil
}

func (t *Tracker) follow(f *frame.Frame, h *Tracked, thorough bool) error {
	age := (f.Time - h.readAt).Abs()
	if !thorough && age < reuseFor && !h.glance.Changed(f) {
		return nil
	}
	next, err := t.Finder.Follow(f, &h.Landmarks)
	switch was := handRegion(&h.Landmarks); {
	case err != nil:
	case next.Score < minPresence: // a throw can carry a hand out of its region in one frame
		next, err = t.Finder.settle(f, was.Scaled(widened))
	case next.Score < surePresence || leapt(was, handRegion(&next.Landmarks)):
		next, err = t.Finder.settle(f, handRegion(&next.Landmarks).Scaled(loosened))
	}
	if err != nil {
		return err
	}
	const jitter = 0.02 // of the region, which a hand at rest stays within
	region := handRegion(&next.Landmarks)
	moved := flat(next.Landmarks[hand.MiddleTip].Sub(h.Landmarks[hand.MiddleTip]))/region.Side - jitter
	h.Lively = min(h.Lively*float32(math.Exp(-float64(age)/float64(livelyFor)))+max(moved, 0), 1)
	h.Hand, h.readAt, h.glance = next, f.Time, track.Look(f, region)
	return nil
}

// leapt reports whether a hand has moved or grown so much that its old region cut off its fingers.
func leapt(from, to track.Region) bool {
	const shift, growth = 0.12, 1.2
	return flat(to.Centre.Sub(from.Centre)) > shift*from.Side || to.Side > growth*from.Side || from.Side > growth*to.Side
}

func (t *Tracker) due(f *frame.Frame, thorough bool) bool {
	since := (f.Time - t.searched).Abs()
	switch {
	case len(t.hands) == maxHands:
		return false
	case t.searches == 0 || since >= searchStillEvery:
		return true
	case len(t.hands) > 0:
		return since >= searchEvery && t.scene.Changed(f)
	}
	return thorough || t.rested && t.scene.Changed(f)
}

// search tries every view on the first frame, when a hand has just been lost, and after a lull. On
// other frames with no hand it adds one of them now and then.
func (t *Tracker) search(f *frame.Frame, known []hand.Hand, lost bool) ([]hand.Hand, error) {
	fully := lost || t.searches == 0 || (f.Time-t.searched).Abs() >= searchStillEvery
	t.searches, t.searched, t.scene = t.searches+1, f.Time, track.Look(f, track.Whole(f))
	if fully && len(known) == 0 {
		return t.Finder.scan(f)
	}
	found, err := t.Finder.search(f, views[0], known)
	if err == nil && len(found) == 0 && t.searches%otherViewEvery == 0 {
		return t.Finder.search(f, views[1+t.searches/otherViewEvery%(len(views)-1)], nil)
	}
	return found, err
}
