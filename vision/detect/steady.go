package detect

import (
	"time"

	"github.com/handplay/handplay/vision/classify"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/tuning"
)

// A Gesture is a label that held steady, or a blink.
type Gesture struct {
	Label      string
	Start, End time.Duration // of its first and last frames
}

// A Steadier debounces a stream's readings into gestures. The zero value is ready for use.
type Steadier struct {
	tuning     *tuning.Tuning
	fist       fist
	moving     bool // the last reading showed a fist that had not come to rest
	current    Gesture
	candidates []candidate
}

// A candidate is a label that may become the next gesture.
type candidate struct {
	Gesture
	seen, frames int
}

// Push takes the next reading, and returns the gesture that began with it and the one that ended,
// if any. A move is reported once it has held for a moment, a blink on its first frame. A fist is
// reported once it is at rest, and again after each count-in.
func (s *Steadier) Push(r classify.Reading) (began, ended *Gesture) {
	if s.tuning == nil {
		s.tuning = tuning.Default()
	}
	s.moving = s.fist.push(r, &s.tuning.CountIn)
	if s.current.Label != "" && s.moving && s.fist.isPumping() {
		return nil, s.end()
	}
	if r.Label == s.current.Label {
		s.current.End, s.candidates = r.Time, s.candidates[:0]
		return nil, nil
	}
	reopened := s.current.Label == gesture.Blink && r.Reason != classify.NoFace && r.Reason != classify.EyesHidden && r.Reason != classify.TooDark
	if reopened || r.Time-s.current.End >= s.tuning.Gesture.ReleaseAfter {
		ended = s.end()
	}
	if began = s.countCandidates(r); began != nil {
		if ended == nil {
			ended = s.end()
		}
		s.current, s.candidates, s.fist.turns = *began, s.candidates[:0], 0
	}
	return began, ended
}

// Flush ends the gesture in progress, at the end of the input.
func (s *Steadier) Flush() *Gesture {
	s.candidates = nil
	return s.end()
}

func (s *Steadier) end() *Gesture {
	if s.current.Label == "" {
		return nil
	}
	ended := s.current
	s.current = Gesture{}
	return &ended
}

// countCandidates counts r for its own label and against the others, and returns the candidate that has won.
func (s *Steadier) countCandidates(r classify.Reading) *Gesture {
	if r.Label == gesture.Blink {
		return &Gesture{gesture.Blink, r.Time, r.Time}
	}
	kept, known := s.candidates[:0], !gesture.IsDeliberate(r.Label)
	for _, c := range s.candidates {
		c.frames++
		if c.Label == r.Label {
			known, c.End, c.seen = true, r.Time, c.seen+1
			if s.moving {
				c.Start = max(c.Start, s.fist.still[0].at)
			} else if c.End-c.Start >= s.tuning.Gesture.HoldFor && 100*c.seen >= s.tuning.Gesture.MinPercent*c.frames {
				return new(c.Gesture)
			}
		}
		// A blurred fist is often misread, so the shapes that were seen before a moving one do not count.
		if (c.Label == r.Label || !s.moving) && r.Time-c.End < s.tuning.Gesture.ReleaseAfter && 2*c.seen >= c.frames {
			kept = append(kept, c)
		}
	}
	if !known {
		kept = append(kept, candidate{Gesture{r.Label, r.Time - r.Lasted, r.Time}, 1, 1})
	}
	s.candidates = kept
	return nil
}
