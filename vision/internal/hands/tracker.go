package hands

import (
	"time"

	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/internal/track"
)

// A Tracker follows the hands in one stream of frames.
type Tracker struct {
	Finder *Finder
	// EveryFrame reads each hand, and searches an empty scene, on every frame. Otherwise a hand that
	// has not moved keeps its landmarks, and an empty scene is searched on every other frame.
	EveryFrame bool
	// LastID is the highest ID that has been given to a hand.
	LastID int

	scratch    frame.Frame
	hands      []tracked
	searches   int
	searchedAt time.Duration
	scene      track.Thumbnail // at the last search
	skipped    bool            // the last frame had no search
}

type tracked struct {
	hand.Hand
	readAt    time.Duration
	thumbnail track.Thumbnail
}

func newTracked(f *frame.Frame, h hand.Hand, id int) tracked {
	h.ID = id
	return tracked{h, f.Time, track.NewThumbnail(f, handRegion(&h.Landmarks))}
}

// Track returns the hands in the next frame.
func (t *Tracker) Track(f *frame.Frame) (found []hand.Hand, err error) {
	f = brighten(f, &t.scratch, &t.Finder.tuning.Light)
	before := t.hands
	t.hands = t.hands[:0]
	for _, h := range before {
		if err := t.follow(f, &h); err != nil {
			return nil, err
		}
		if h.Score >= t.Finder.tuning.Hands.MinPresence && !t.Finder.isKnown(found, &h.Hand) {
			found, t.hands = append(found, h.Hand), append(t.hands, h)
		}
	}
	lost := len(t.hands) < len(before)
	if t.skipped = !lost && !t.searchDue(f); t.skipped {
		return found, nil
	}
	if found, err = t.search(f, found, lost); err != nil {
		return nil, err
	}
	for i := len(t.hands); i < len(found); i++ {
		t.LastID++
		found[i].ID, t.hands = t.LastID, append(t.hands, newTracked(f, found[i], t.LastID))
	}
	return found, nil
}

func (t *Tracker) follow(f *frame.Frame, h *tracked) error {
	limits := &t.Finder.tuning.Hands
	if !t.EveryFrame && (f.Time-h.readAt).Abs() < limits.ReuseFor && !h.thumbnail.Changed(f, &t.Finder.tuning.Light) {
		return nil
	}
	next, err := t.Finder.Follow(f, &h.Landmarks)
	from, to := handRegion(&h.Landmarks), handRegion(&next.Landmarks)
	jumped := to.Centre.ScreenDistance(from.Centre) > limits.JumpShift*from.Side ||
		max(from.Side, to.Side) > limits.JumpGrowth*min(from.Side, to.Side)
	switch {
	case err != nil:
	case next.Score < limits.MinPresence:
		next, err = t.Finder.readTwice(f, from.Scaled(limits.LostGrowth))
	case next.Score < limits.DoubtPresence || jumped || next.Shape() != h.Shape():
		next, err = t.Finder.readTwice(f, to.Scaled(limits.RetryGrowth))
	}
	if err == nil {
		*h = newTracked(f, next, h.ID)
	}
	return err
}

func (t *Tracker) searchDue(f *frame.Frame) bool {
	limits, light := &t.Finder.tuning.Hands, &t.Finder.tuning.Light
	switch since := (f.Time - t.searchedAt).Abs(); {
	case len(t.hands) == limits.Max:
		return false
	case t.searches == 0 || since >= limits.SearchStillEvery:
		return true
	case len(t.hands) > 0:
		return since >= limits.SearchEvery && t.scene.Changed(f, light)
	}
	return t.EveryFrame || t.skipped && t.scene.Changed(f, light)
}

// search tries every view on the first frame, when a hand has just been lost, and after a time with
// no search. On other frames it tries the first view, and sometimes one more if it finds no hand.
func (t *Tracker) search(f *frame.Frame, known []hand.Hand, lost bool) ([]hand.Hand, error) {
	limits := &t.Finder.tuning.Hands
	everyView := lost || t.searches == 0 || (f.Time-t.searchedAt).Abs() >= limits.SearchStillEvery
	t.searches, t.searchedAt, t.scene = t.searches+1, f.Time, track.NewThumbnail(f, track.Whole(f))
	if everyView && len(known) == 0 {
		return t.Finder.searchViews(f)
	}
	found, err := t.Finder.search(f, views[0], known)
	if err == nil && len(found) == 0 && t.searches%limits.OtherViewEvery == 0 {
		return t.Finder.search(f, views[1+t.searches/limits.OtherViewEvery%(len(views)-1)], nil)
	}
	return found, err
}
