package face

import "time"

// Lids that dip from wideShare of their usual openness to dipShare and back within dipWithin have
// blinked between two frames, or behind a glint. A glance down and back takes longer.
const (
	wideShare, dipShare = 0.7, 0.5
	dipWithin           = 350 * time.Millisecond
)

// A dip watches for a blink that no frame shows shut. The zero value waits for wide eyes.
type dip struct {
	wide, low bool // the eyes have been so, in that order
	from      time.Duration
}

// ends reports whether eyes at this share of their usual openness are back from a dip.
func (d *dip) ends(at time.Duration, share float32) bool {
	if share < wideShare {
		d.low = d.low || d.wide && share < dipShare
		return false
	}
	was := *d
	*d = dip{wide: true, from: at}
	return was.low && (at-was.from).Abs() <= dipWithin
}
