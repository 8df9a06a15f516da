package face

import (
	"time"

	"github.com/handplay/handplay/vision/internal/track"
	"github.com/handplay/handplay/vision/observation"
)

// A Tracker follows the player's face in one stream of frames.
type Tracker struct {
	Finder *Finder
	Part   observation.Part // where the player stands
	Exact  bool             // runs the mesh on every frame

	last     *Face // nil until one is found
	lost     bool
	seen     time.Duration
	searched time.Duration
}

// Track returns the player's face in the next frame, or nil.
func (t *Tracker) Track(f *track.Frame) (face *Face, err error) {
	limits := &t.Finder.detector.tuning.Face
	var atLeast float32
	if t.last != nil && (f.Time-t.seen).Abs() < limits.RememberFor {
		atLeast = t.last.Region.Side * limits.MinWidth
		if !t.lost {
			if face, err = t.follow(f); err != nil {
				return nil, err
			}
		}
		if face != nil && !t.Part.Holds(face.Region.Centre, f.Width) {
			face = nil
		}
	}
	if face == nil || (f.Time-t.searched).Abs() >= limits.SearchEvery {
		if face != nil {
			atLeast = face.Region.Side * limits.TakeOver
		}
		other, err := t.Finder.findWider(f, t.Part, atLeast)
		if err != nil {
			return nil, err
		}
		if t.searched = f.Time; other != nil {
			face = other
		}
	}
	if t.lost = face == nil; !t.lost {
		t.last, t.seen = face, f.Time
	}
	return face, nil
}

// follow finds the face near where it last was. While its eyes stay open or shut, the small network is enough.
// The mesh reads the face twice if it has jumped: off centre, the mesh misplaces the lids.
func (t *Tracker) follow(f *track.Frame) (face *Face, err error) {
	if !t.Exact {
		if face, err = t.Finder.followRoughly(f, *t.last); face != nil || err != nil {
			return face, err
		}
	}
	limits, was := &t.Finder.detector.tuning.Face, t.last.Region
	face, err = t.Finder.read(f, was)
	if face != nil && face.Region.Centre.Sub(was.Centre).Len() > limits.JumpShift*was.Side {
		face, err = t.Finder.read(f, face.Region)
	}
	return face, err
}
