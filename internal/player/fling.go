package player

import "time"

const (
	// flingFrames in a row make a fist or an open hand, so that one misread frame costs no card.
	flingFrames = 2
	// flingTime is the longest that a fist may take to open, blurred frames and all.
	flingTime = 700 * time.Millisecond
)

// fling watches for a fist that is flung open.
type fling struct {
	label    string
	frames   int       // in a row with that label
	since    time.Time // the first of them
	lastFist time.Time // zero once that fist has been flung
}

// see reports a fling, dated by its first open frame.
func (f *fling) see(label string, now time.Time) (time.Time, bool) {
	if label != f.label {
		f.label, f.frames, f.since = label, 0, now
	}
	f.frames++
	switch {
	case f.frames < flingFrames:
	case label == fist:
		f.lastFist = now
	case label == openHand && f.since.Sub(f.lastFist) <= flingTime:
		f.lastFist = time.Time{}
		return f.since, true
	}
	return time.Time{}, false
}
