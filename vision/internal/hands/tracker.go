package hands

import (
	"time"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/internal/track"
	"github.com/handplay/handplay/vision/observation"
)

// A Tracker follows the hands in one stream of frames.
type Tracker struct {
	Finder *Finder
	// EveryFrame reads each hand, and searches an empty scene, on every frame. Otherwise a hand that
	// has not moved keeps its landmarks, and an empty scene is searched on every other frame.
	EveryFrame bool
	// Players is how many people stand side by side. Each one's part of the frame is searched apart.
	Players int
	// LastID is the highest ID that has been given to a hand.
	LastID int

	scratch   track.Frame
	hands     []tracked
	searchers []searcher
}

type tracked struct {
	hand.Hand
	readAt    time.Duration
	thumbnail track.Thumbnail
}

func newTracked(f *track.Frame, h hand.Hand, id int) tracked {
	h.ID = id
	return tracked{h, f.Time, track.NewThumbnail(f, handRegion(&h.Landmarks))}
}

// Track returns the hands in the next frame.
func (t *Tracker) Track(f *track.Frame) (found []hand.Hand, err error) {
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
	for i := len(t.searchers); i < t.Players; i++ {
		t.searchers = append(t.searchers, searcher{Finder: t.Finder, part: observation.Part{Index: i, Of: t.Players}})
	}
	for i := range t.searchers {
		if found, err = t.searchers[i].addHands(f, found, lost, t.EveryFrame); err != nil {
			return nil, err
		}
	}
	for i := len(t.hands); i < len(found); i++ {
		t.LastID++
		found[i].ID, t.hands = t.LastID, append(t.hands, newTracked(f, found[i], t.LastID))
	}
	return found, nil
}

func (t *Tracker) follow(f *track.Frame, h *tracked) error {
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
