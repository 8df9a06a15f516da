package face

import (
	"time"

	"github.com/handplay/handplay/vision/frame"
)

const (
	// searchEvery is how long a tracker may follow a bystander while the player is in view.
	searchEvery = time.Second
	// nearer is how many times wider a face must be to take over from the one being followed.
	nearer = 1.4
	// A face under furthest times the width of the player's, within rememberFor of losing that,
	// is a bystander's or a poster's. It must not stare on behalf of a player who hides.
	furthest    = 0.55
	rememberFor = 5 * time.Second
)

// A Tracker follows the player's face in one stream of frames.
type Tracker struct {
	Finder *Finder

	last     *Face // nil until one is found
	lost     bool
	seen     time.Duration
	searched time.Duration
}

// Track returns the player's face in the next frame, or nil.
func (t *Tracker) Track(f *frame.Frame) (face *Face, err error) {
	var atLeast float32
	if t.last != nil && (f.Time-t.seen).Abs() < rememberFor {
		atLeast = t.last.Region.Side * furthest
		if !t.lost {
			if face, err = t.follow(f); err != nil {
				return nil, err
			}
		}
	}
	if face == nil || (f.Time-t.searched).Abs() >= searchEvery {
		if face != nil {
			atLeast = face.Region.Side * nearer
		}
		other, err := t.Finder.findWider(f, atLeast)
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

// follow reads the face where it last was, and again if it has jumped: off centre, the mesh
// misplaces the lids.
func (t *Tracker) follow(f *frame.Frame) (*Face, error) {
	const jump = 0.08 // of the region
	was := t.last.Region
	face, err := t.Finder.read(f, was)
	if face != nil && face.Region.Centre.Sub(was.Centre).Len() > jump*was.Side {
		return t.Finder.read(f, face.Region)
	}
	return face, err
}
