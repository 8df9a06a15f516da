package vision

import (
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/posture"
)

// findArms returns the player's arms, or nil if the query has no use for them or there are none.
func (s *Stream) findArms(f *frame.Frame) (*posture.Arms, error) {
	if !s.query.wants(Arms) {
		return nil, nil
	}
	finder, err := s.recognizer.bodies()
	if err != nil {
		return nil, err
	}
	if s.still {
		return finder.Find(f)
	}
	s.body.Finder, s.body.Exact = finder, s.recognizer.exact
	return s.body.Track(f, s.hurried)
}
