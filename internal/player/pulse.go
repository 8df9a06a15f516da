package player

import (
	"hash/maphash"
	"time"

	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
)

// Frozen is the reason that a player is given when their camera repeats one picture.
const Frozen vision.Reason = "frozen"

// frozenAfter is longer than a camera repeats a frame to keep up its rate in poor light.
const frozenAfter = 300 * time.Millisecond

// A Print tells one picture from another. Zero stands for a picture that is taken to be new.
type Print uint64

var printSeed = maphash.MakeSeed()

// PrintOf returns the print of a live frame.
func PrintOf(f *frame.Frame) Print { return Print(maphash.Bytes(printSeed, f.Pix)) }

// pulse tells a live camera from a stopped one that goes on sending its last picture. A sensor's
// noise never gives the same picture twice.
type pulse struct {
	print Print
	since time.Time
}

func (p *pulse) see(sight Sight) (repeated, frozen bool) {
	if sight.Print == 0 || sight.Print != p.print {
		*p = pulse{sight.Print, sight.Captured}
		return false, false
	}
	return true, sight.Captured.Sub(p.since) >= frozenAfter
}
