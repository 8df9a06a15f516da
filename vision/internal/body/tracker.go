package body

import (
	"time"

	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/internal/track"
	"github.com/handplay/handplay/vision/posture"
)

// The body network costs as much as three hands, and arms are slower than fingers, so an answer
// is kept for a while. Each span is a little under a whole number of frames at 30 a second.
const (
	keepHurried = 60 * time.Millisecond
	keepMoving  = 90 * time.Millisecond
	keepStill   = 490 * time.Millisecond

	// faceHiddenFor is how long the body is looked for under a face that has gone, as one does
	// behind crossed arms.
	faceHiddenFor = 2 * time.Second
)

// A Tracker follows the player's arms in one stream of frames.
type Tracker struct {
	Finder *Finder
	// Exact runs the networks on every frame.
	Exact bool

	arms    *posture.Arms
	started bool
	readAt  time.Duration
	scene   track.Glance

	head   head // the zero head until one is seen
	headAt time.Duration
}

// Track returns the arms in the next frame, or nil. The caller must not change them.
func (t *Tracker) Track(f *frame.Frame, hurried bool) (*posture.Arms, error) {
	if !t.due(f, hurried) {
		return t.arms, nil
	}
	t.arms, t.started, t.readAt, t.scene = nil, true, f.Time, track.Look(f, track.Whole(f))
	h, err := t.Finder.locate(f)
	switch {
	case err != nil:
		return nil, err
	case h != head{}:
		t.head, t.headAt = h, f.Time
	case (f.Time - t.headAt).Abs() > faceHiddenFor:
		t.head = head{}
	}
	t.arms, err = t.Finder.under(f, t.head)
	return t.arms, err
}

func (t *Tracker) due(f *frame.Frame, hurried bool) bool {
	switch age := (f.Time - t.readAt).Abs(); {
	case t.Exact || !t.started || age >= keepStill:
		return true
	case hurried:
		return age >= keepHurried
	default:
		return age >= keepMoving && t.scene.Changed(f)
	}
}
