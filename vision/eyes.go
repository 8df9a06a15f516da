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
		return noFace(f), nil
	}
	verdict := face.Judge(found)
	if !s.still {
		verdict = s.lids.Judge(f.Time, found)
	}
	switch {
	case verdict.Covered:
		return noFace(f), nil
	case verdict.Shut:
		return Reading{Label: Blink, Score: verdict.Score}, nil
	}
	return Reading{Label: EyesOpen, Score: verdict.Score}, nil
}

func noFace(f *frame.Frame) Reading {
	if glance := track.Look(f, track.Whole(f)); glance.Brightness() < darkLevel {
		return Reading{Label: None, Score: 1, Reason: TooDark}
	}
	return Reading{Label: None, Score: 1, Reason: NoFace}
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
