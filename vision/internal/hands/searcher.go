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

// addHands returns the known hands, followed by any new ones. It stops at the first view that leaves
// the part with a hand. Most searches try the first view, and sometimes one more, with the small
// detector. Every view is tried when a hand has just been lost, and after a time with no search. The large
// detector goes first on the first frame, and now and then during a throw.
func (s *searcher) addHands(f *track.Frame, known []hand.Hand, lost, everyFrame bool) (_ []hand.Hand, err error) {
	if s.skipped = !lost && !s.isDue(f, countIn(f, s.part, known), everyFrame); s.skipped {
		return known, nil
	}
	limits, isFirst := &s.tuning.Hands, s.searches == 0
	everyView := lost || isFirst || (f.Time-s.searchedAt).Abs() >= limits.SearchStillEvery
	s.searches, s.searchedAt, s.scene = s.searches+1, f.Time, track.NewThumbnail(f, track.Around(f, s.part))
	turn := -1 // the view that this search adds
	if s.searches%limits.OtherViewEvery == 0 {
		turn = 1 + s.searches/limits.OtherViewEvery%(len(views)-1)
	}
	for _, detector := range []*track.Detector{s.palms, s.quickPalms} {
		for i, v := range views {
			tried := i == 0 || i == turn || everyView
			if detector == s.palms && !isFirst {
				tried = i == 0 && everyFrame && (lost || turn > 0) && countIn(f, s.part, known) == 0
			}
			if !tried || isFirst && detector == s.quickPalms {
				continue
			}
			if known, err = s.search(f, detector, s.part, v, known); err != nil || countIn(f, s.part, known) > 0 {
				return known, err
			}
		}
	}
	return known, nil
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
