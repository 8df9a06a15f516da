package hands

import (
	"time"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/internal/track"
	"github.com/handplay/handplay/vision/observation"
)

// A searcher looks for new hands in one part of a stream's frames, as often as is worth the cost.
type searcher struct {
	*Finder
	part observation.Part

	searches   int
	searchedAt time.Duration
	scene      track.Thumbnail // at the last search
	skipped    bool            // the last frame had no search
}

// addHands returns the known hands, followed by any new ones. It tries every view on the first frame,
// when a hand has just been lost, and after a time with no search. On other frames it tries the first
// view, and sometimes one more. It stops at the first view that leaves the part with a hand.
func (s *searcher) addHands(f *track.Frame, known []hand.Hand, lost, everyFrame bool) (_ []hand.Hand, err error) {
	if s.skipped = !lost && !s.isDue(f, countIn(f, s.part, known), everyFrame); s.skipped {
		return known, nil
	}
	limits := &s.tuning.Hands
	everyView := lost || s.searches == 0 || (f.Time-s.searchedAt).Abs() >= limits.SearchStillEvery
	s.searches, s.searchedAt, s.scene = s.searches+1, f.Time, track.NewThumbnail(f, track.Around(f, s.part))
	for i, v := range views {
		itsTurn := s.searches%limits.OtherViewEvery == 0 && i == 1+s.searches/limits.OtherViewEvery%(len(views)-1)
		if i > 0 && !everyView && !itsTurn {
			continue
		}
		if known, err = s.search(f, s.part, v, known); err != nil || countIn(f, s.part, known) > 0 {
			break
		}
	}
	return known, err
}

func (s *searcher) isDue(f *track.Frame, hands int, everyFrame bool) bool {
	limits, light := &s.tuning.Hands, &s.tuning.Light
	switch since := (f.Time - s.searchedAt).Abs(); {
	case hands >= limits.Max:
		return false
	case s.searches == 0 || since >= limits.SearchStillEvery:
		return true
	case hands > 0:
		return since >= limits.SearchEvery && s.scene.Changed(f, light)
	}
	return everyFrame || s.skipped && s.scene.Changed(f, light)
}
