package face

import (
	"math"
	"time"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/internal/track"
)

// In a patch, the eyes are level and half its side apart.
const (
	patchSide = 80
	// An eye's box, from its centre. It leaves out the eyebrow, which stays the same in a blink.
	eyeReachX, eyeReachY = 11, 6
	maxShift             = 6 // from one frame to the next
)

// An eyeTemplate is how a face's eyes looked in one frame. Template matching finds them in a later
// frame, and says whether they have changed, for a twentieth of what the mesh costs.
type eyeTemplate struct {
	patch *patch // nil before the first
	at    time.Duration
}

// A patch is grey, and blurred so that noise and shifts of less than a pixel count for little.
type patch [patchSide][patchSide]float32

func newEyeTemplate(f *track.Frame, face *Face) eyeTemplate {
	return eyeTemplate{newPatch(f, patchRegion(face)), f.Time}
}

func patchRegion(face *Face) track.Region {
	right, left := face.Eyes[0].Centre, face.Eyes[1].Centre
	return track.Region{Centre: right.Add(left).Mul(0.5), Side: 2 * right.ScreenDistance(left), Angle: right.Heading(left)}
}

// newPatch fills only the rows in which the eyes are looked for.
func newPatch(f *track.Frame, region track.Region) *patch {
	var rgb [3 * patchSide * patchSide]byte
	region.Crop(f, track.Nearest, rgb[:], patchSide)
	p := new(patch)
	for y := patchSide/2 - eyeReachY - maxShift; y < patchSide/2+eyeReachY+maxShift; y++ {
		for x := 1; x < patchSide-1; x++ {
			for _, row := range [...]int{y - 1, y, y + 1} {
				green := rgb[3*(row*patchSide+x-1)+1:]
				p[y][x] += float32(int(green[0]) + int(green[3]) + int(green[6]) - 3*128)
			}
		}
	}
	return p
}

// match looks for the eyes near those of the last face. It returns how far they have moved, and the
// correlation of the eye that has changed more.
func (t *eyeTemplate) match(f *track.Frame, last *Face) (shift hand.Point, likeness float32) {
	region := patchRegion(last)
	now := newPatch(f, region)
	likeness = 1
	for x := patchSide / 4; x < patchSide; x += patchSide / 2 {
		best, at := float32(-1), hand.Point{}
		for dy := -maxShift; dy <= maxShift; dy++ {
			for dx := -maxShift; dx <= maxShift; dx++ {
				if c := correlation(t.patch, now, x, dx, dy); c > best {
					best, at = c, hand.Point{X: float32(dx), Y: float32(dy)}
				}
			}
		}
		shift, likeness = shift.Add(at), min(likeness, best)
	}
	return track.Turn(shift.Mul(region.Side/patchSide/2), region.Angle), likeness
}

// correlation is the normalised cross-correlation of the eye at x in one patch with a shifted box in another.
func correlation(before, now *patch, x, dx, dy int) float32 {
	const n = 4 * eyeReachX * eyeReachY
	var a, b, aa, bb, ab float32
	for y := patchSide/2 - eyeReachY; y < patchSide/2+eyeReachY; y++ {
		shifted := now[y+dy][x+dx-eyeReachX:][:2*eyeReachX]
		for i, p := range before[y][x-eyeReachX:][:2*eyeReachX] {
			q := shifted[i]
			a, b, aa, bb, ab = a+p, b+q, aa+p*p, bb+q*q, ab+p*q
		}
	}
	return (ab - a*b/n) / float32(math.Sqrt(float64(max((aa-a*a/n)*(bb-b*b/n), 1))))
}
