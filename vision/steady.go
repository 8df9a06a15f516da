package vision

import "time"

const (
	// holdFor is how long a label must last to be a gesture. A hand on its way from one move to
	// another passes through others for a few frames.
	holdFor = 200 * time.Millisecond
	// releaseAfter is how long a gesture outlasts its last reading, which bridges flicker.
	releaseAfter = 250 * time.Millisecond
	// minPercent is the part of a new gesture's frames that must show it.
	minPercent = 60
)

// A Gesture is a label that held steady, or a blink.
type Gesture struct {
	Label      string
	Start, End time.Duration // of its first and last frames
}

// A Steadier turns a stream's readings into gestures. The zero value is ready for use.
type Steadier struct {
	current Gesture
	rivals  []rival
}

// A rival is a label that may become the next gesture.
type rival struct {
	Gesture
	seen, frames int
}

// Current returns the label of the gesture in progress, or None.
func (s *Steadier) Current() string {
	if s.current.Label == "" {
		return None
	}
	return s.current.Label
}

// Push takes the next reading, and returns the gesture that began with it and the one that ended,
// if any. A move is reported once it has held for a moment, a blink on its first frame.
func (s *Steadier) Push(r Reading) (began, ended *Gesture) {
	if r.Label == s.current.Label {
		s.current.End, s.rivals = r.Time, s.rivals[:0]
		return nil, nil
	}
	reopened := s.current.Label == Blink && r.Reason != NoFace && r.Reason != EyesHidden && r.Reason != TooDark
	if reopened || r.Time-s.current.End >= releaseAfter {
		ended = s.end()
	}
	if began = s.contend(r); began != nil {
		if ended == nil {
			ended = s.end()
		}
		s.current, s.rivals = *began, s.rivals[:0]
	}
	return began, ended
}

// Flush ends the gesture in progress, at the end of the input.
func (s *Steadier) Flush() *Gesture {
	s.rivals = nil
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

// contend counts r for its own label and against the others, and returns the rival that has won.
func (s *Steadier) contend(r Reading) *Gesture {
	if r.Label == Blink {
		return &Gesture{Blink, r.Time, r.Time}
	}
	kept, known := s.rivals[:0], r.Label == None || r.Label == EyesOpen
	for _, c := range s.rivals {
		c.frames++
		if c.Label == r.Label {
			known, c.End, c.seen = true, r.Time, c.seen+1
			if c.End-c.Start >= holdFor && 100*c.seen >= minPercent*c.frames {
				return new(c.Gesture)
			}
		}
		if r.Time-c.End < releaseAfter && 2*c.seen >= c.frames {
			kept = append(kept, c)
		}
	}
	if !known {
		kept = append(kept, rival{Gesture{r.Label, r.Time, r.Time}, 1, 1})
	}
	s.rivals = kept
	return nil
}
