package player

import (
	"cmp"
	"slices"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/vision"
)

const (
	// windUp is the time before "Go!" whose gesture may linger into the window.
	windUp = 300 * time.Millisecond
	// lingering is the weight of that gesture until another shows. At a quarter, a fist
	// that opens for the last 150 ms of the half second is still read as opened.
	lingering = 0.25
	// stays is the part of the window that it must fill to be the throw, so that a
	// pumping fist which leaves the picture is not taken for rock.
	stays = 0.4
	// A steady gesture fills one in steadyShare of the window's frames, and more
	// than one frame unless there are only sparseFrames.
	steadyShare  = 5
	sparseFrames = 3
)

// window reads one throw, by a vote among the frames that follow "Go!".
type window struct {
	before  string // the gesture of the wind-up
	labels  []string
	reasons []vision.Reason // of the frames that showed no move
	closed  bool
}

// see takes a frame captured sinceGo after "Go!", and reports whether the window is complete.
func (w *window) see(r vision.Reading, sinceGo time.Duration, past bool) bool {
	switch {
	case w.closed:
		return false
	case past:
		// A camera too slow to catch the window still shows a gesture held right through it.
		if len(w.labels)+len(w.reasons) == 0 && r.Label == w.before {
			w.labels = append(w.labels, r.Label)
		}
		return true
	case sinceGo < 0:
		if sinceGo >= -windUp && isMove(r.Label) {
			w.before = r.Label
		}
	case isMove(r.Label):
		w.labels = append(w.labels, r.Label)
	default:
		w.reasons = append(w.reasons, r.Reason)
	}
	return false
}

// close returns the throw, or none and what went wrong.
func (w *window) close() (move, hint string) {
	w.closed = true
	frames := len(w.labels) + len(w.reasons)
	needed := (frames + steadyShare - 1) / steadyShare
	if frames > sparseFrames {
		needed = max(needed, 2)
	}
	steady := slices.DeleteFunc(slices.Clone(w.labels), func(label string) bool {
		n := count(w.labels, label)
		return n < needed || label == w.before && float64(n) < stays*float64(frames)
	})

	switch {
	case len(steady) > 0:
		return w.vote(steady), ""
	case frames == 0:
		return gameplay.None, noFramesHint
	case len(w.labels) > 1:
		return gameplay.None, unsteadyHint
	}
	return gameplay.None, Hint(slices.MaxFunc(w.reasons, func(a, b vision.Reason) int {
		return cmp.Compare(count(w.reasons, a), count(w.reasons, b))
	}))
}

// vote returns the weightiest label, and of equals the one that got there first.
func (w *window) vote(labels []string) string {
	lingered := slices.IndexFunc(labels, func(label string) bool { return label != w.before })
	// A gun that was aimed before "Go!" and then points up may have kicked, so every frame counts.
	if lingered > 0 && w.before == levelGun && labels[lingered] == gunUp {
		lingered = 0
	}
	weights := map[string]float64{}
	winner := labels[0]
	for i, label := range labels {
		if i < lingered {
			weights[label] += lingering
		} else {
			weights[label]++
		}
		if weights[label] > weights[winner] {
			winner = label
		}
	}
	return winner
}

func count[T comparable](all []T, wanted T) (n int) {
	for _, v := range all {
		if v == wanted {
			n++
		}
	}
	return n
}
