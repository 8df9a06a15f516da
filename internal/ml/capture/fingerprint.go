package capture

import (
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/posture"
)

const (
	// minMove is the mean movement of the joints, in palms, that makes a new example. The landmarks
	// of a hand held still wander by less.
	minMove = 0.05

	// Without a hand, a frame is new when some patch of it has changed by minChange of 255, which
	// averaging puts beyond a sensor's noise.
	patchesAcross = 24
	minChange     = 16
)

// A fingerprint is enough of a frame to tell whether another shows the same.
type fingerprint struct {
	skeleton *hand.Skeleton // the playing hand, if there is one
	patches  []byte         // otherwise
}

func fingerprintOf(f *frame.Frame, r vision.Reading) fingerprint {
	if len(r.Hands) > 0 {
		return fingerprint{skeleton: new(r.Hands[0].Landmarks)}
	}
	return fingerprint{patches: f.Shrunk(patchesAcross).Clone().Pix}
}

func (l fingerprint) resembles(other fingerprint) bool {
	if l.skeleton != nil && other.skeleton != nil {
		var moved float32
		for joint, p := range l.skeleton {
			moved += p.Sub(other.skeleton[joint]).Len()
		}
		return moved/hand.Joints < minMove*posture.PalmSize(l.skeleton)
	}
	if len(l.patches) != len(other.patches) {
		return false
	}
	for i, v := range l.patches {
		if max(v, other.patches[i])-min(v, other.patches[i]) >= minChange {
			return false
		}
	}
	return true
}
