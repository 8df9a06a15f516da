package detect

import (
	"cmp"
	"slices"
	"time"

	"github.com/handplay/handplay/vision/classify"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/tuning"
)

// A Throw reads one throw, by a vote among the frames in the window that follows "Go!". If a count-in
// runs into the window, blurred frames would spoil the vote, and the throw is the gesture that ends it.
type Throw struct {
	tuning  *tuning.Throw
	length  time.Duration // of the window
	windUp  string        // the gesture just before it
	labels  []string
	reasons []classify.Reason // of the frames that showed no move

	countedIn bool   // a frame in the window showed a moving fist
	landed    string // the latest gesture to have held steady
}

// NewThrow starts a throw whose window has the given length.
func NewThrow(length time.Duration, t *tuning.Tuning) *Throw {
	return &Throw{tuning: &t.Throw, length: length}
}

// Push takes a frame captured sinceGo after "Go!", and reports whether the window is complete. The
// window stays open a little longer for a count-in that has not yet landed.
func (t *Throw) Push(r classify.Reading, e Events, sinceGo time.Duration) bool {
	if sinceGo < -t.tuning.WindUp {
		return false
	}
	t.followCountIn(r, e)
	switch {
	case sinceGo >= t.length && t.countedIn:
		return t.landed != "" || sinceGo >= t.length+t.tuning.LateLanding
	case sinceGo >= t.length:
		// A camera too slow to catch the window still shows a gesture that was held through it.
		if len(t.labels)+len(t.reasons) == 0 && r.Label == t.windUp && !e.MovingFist {
			t.labels = append(t.labels, r.Label)
		}
		return true
	case sinceGo < 0:
		if gesture.IsDeliberate(r.Label) {
			t.windUp = r.Label
		}
	case e.MovingFist:
		t.countedIn = true
	case gesture.IsDeliberate(r.Label):
		t.labels = append(t.labels, r.Label)
	default:
		t.reasons = append(t.reasons, r.Reason)
	}
	return false
}

// followCountIn notes the gesture that has landed. A fist has only for as long as it stays shut and at rest.
func (t *Throw) followCountIn(r classify.Reading, e Events) {
	resting := r.Label == gesture.Rock && !e.MovingFist
	switch {
	case e.Began, resting && t.landed == "":
		t.landed = r.Label
	case t.landed == gesture.Rock && !resting && gesture.IsDeliberate(r.Label):
		t.landed = ""
	}
}

// Result returns the move that was thrown, or none and the reason.
func (t *Throw) Result() (string, classify.Reason) {
	frames := len(t.labels) + len(t.reasons)
	needed := (frames + t.tuning.OneFrameIn - 1) / t.tuning.OneFrameIn
	if frames > t.tuning.FewFrames {
		needed = max(needed, 2)
	}
	steady := slices.DeleteFunc(slices.Clone(t.labels), func(label string) bool { return count(t.labels, label) < needed })
	switch {
	case t.countedIn && t.landed != "":
		return t.landed, ""
	case t.countedIn:
		return gesture.None, Unsteady
	case len(steady) > 0:
		return t.vote(steady), ""
	case len(t.labels) > 1:
		return gesture.None, Unsteady
	case frames == 0:
		return gesture.None, NoFrames
	}
	return gesture.None, commonest(t.reasons)
}

// vote returns the commonest label from the first one on that differs from the wind-up.
func (t *Throw) vote(labels []string) string {
	changed := slices.IndexFunc(labels, func(label string) bool { return label != t.windUp })
	// A gun that was aimed before "Go!" and then points up may have kicked, so every frame counts.
	if changed < 0 || t.windUp == gesture.Shoot && labels[changed] == gesture.Reload {
		changed = 0
	}
	return commonest(labels[changed:])
}

// commonest returns the value that comes most often, and of equals the first.
func commonest[T comparable](all []T) T {
	return slices.MaxFunc(all, func(a, b T) int { return cmp.Compare(count(all, a), count(all, b)) })
}

func count[T comparable](all []T, wanted T) (n int) {
	for _, v := range all {
		if v == wanted {
			n++
		}
	}
	return n
}
