package body

import (
	"time"

	"github.com/handplay/handplay/vision/internal/track"
	"github.com/handplay/handplay/vision/observation"
	"github.com/handplay/handplay/vision/posture"
)

// A Tracker follows the player's arms in one stream of frames.
type Tracker struct {
	Finder *Finder
	Part   observation.Part // where the player stands
	// FullRate reuses the arms only briefly, and EveryFrame never.
	FullRate, EveryFrame bool

	arms    *posture.Arms
	started bool
	readAt  time.Duration
	scene   track.Thumbnail

	head   head // the zero head until one is seen
	headAt time.Duration
}

// Track returns the arms in the next frame, or nil. The caller must not change them.
func (t *Tracker) Track(f *track.Frame) (*posture.Arms, error) {
	if !t.due(f) {
		return t.arms, nil
	}
	t.arms, t.started, t.readAt, t.scene = nil, true, f.Time, track.NewThumbnail(f, track.Around(f, t.Part))
	h, err := t.Finder.locate(f, t.Part)
	switch {
	case err != nil:
		return nil, err
	case h != head{}:
		t.head, t.headAt = h, f.Time
	case (f.Time - t.headAt).Abs() > t.Finder.tuning.Arms.FaceHiddenFor:
		t.head = head{}
	}
	t.arms, err = t.Finder.under(f, t.head)
	return t.arms, err
}

func (t *Tracker) due(f *track.Frame) bool {
	limits := &t.Finder.tuning.Arms
	switch age := (f.Time - t.readAt).Abs(); {
	case t.EveryFrame || !t.started || age >= limits.ReuseStill:
		return true
	case t.FullRate:
		return age >= limits.ReuseFullRate
	default:
		return age >= limits.ReuseMoving && t.scene.Changed(f, &t.Finder.tuning.Light)
	}
}
