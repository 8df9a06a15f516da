package vision

import (
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/internal/face"
	"github.com/handplay/handplay/vision/internal/track"
)

// readEyes labels a frame Blink, EyesOpen or, if the eyes cannot be seen, None.
func (s *Stream) readEyes(f *frame.Frame) (Reading, error) {
	found, err := s.findFace(f)
	if err != nil {
		return Reading{}, err
	}
	if found == nil || found.Away() {
		return unseen(f, NoFace), nil
	}
	verdict := face.Judge(found)
	if !s.still {
		verdict = s.lids.Judge(f.Time, found)
	}
	switch {
	case verdict.Hidden:
		return unseen(f, EyesHidden), nil
	case verdict.Shut:
		return Reading{Label: Blink, Score: verdict.Score}, nil
	}
	return Reading{Label: EyesOpen, Score: verdict.Score}, nil
}

// unseen is None for a reason, unless darkness explains it better.
func unseen(f *frame.Frame, reason Reason) Reading {
	if glance := track.Look(f, track.Whole(f)); glance.Brightness() < darkLevel {
		reason = TooDark
	}
	return Reading{Label: None, Score: 1, Reason: reason}
}

func (s *Stream) findFace(f *frame.Frame) (*face.Face, error) {
	finder, err := s.recognizer.faces()
	if err != nil {
		return nil, err
	}
	if s.still {
		return finder.Find(f)
	}
	s.face.Finder = finder
	return s.face.Track(f)
}
