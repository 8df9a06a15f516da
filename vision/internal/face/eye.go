package face

import "github.com/handplay/handplay/vision/hand"

// An eye is the mesh's contour of one, as pairs of x and y in the crop. Points 0 and 8 are its
// corners, 1 to 7 the lower lid, and 9 to 15 the upper lid that faces them.
type eye []float32

const (
	outerCorner, innerCorner = 0, 8
	toUpperLid               = 8
)

func (e eye) point(n int) hand.Point { return hand.Point{X: e[2*n], Y: e[2*n+1]} }

// aspect is the gap between the lids over the eye's width.
func (e eye) aspect() float32 {
	span := func(a, b int) float32 { return e.point(a).Sub(e.point(b)).Len() }
	return (span(3, 3+toUpperLid) + span(5, 5+toUpperLid)) / max(2*span(outerCorner, innerCorner), 1e-3)
}

// darkness is how much darker the eye is than the cheek below it, as a share of the cheek's
// brightness. Iris or lashes make it so. The mesh draws eyes on a hand that covers them, too, but
// skin is even.
func (e eye) darkness(rgb []byte) float32 {
	const (
		cheekBelow = 0.75 // eye widths; the crop is upright
		noise      = 8    // levels, so that the grain of a dark picture counts for little
	)
	down := hand.Point{Y: cheekBelow * e.point(outerCorner).Sub(e.point(innerCorner)).Len()}
	var iris, cheek, count float32
	for n := outerCorner + 2; n <= innerCorner-2; n++ {
		middle := e.point(n).Add(e.point(n + toUpperLid)).Mul(0.5)
		iris, cheek, count = iris+green(rgb, middle), cheek+green(rgb, middle.Add(down)), count+1
	}
	return (cheek - iris) / (cheek + noise*count)
}

// green is the mean of the four pixels of the crop nearest p.
func green(rgb []byte, p hand.Point) float32 {
	x, y := min(max(int(p.X-0.5), 0), meshSide-2), min(max(int(p.Y-0.5), 0), meshSide-2)
	at := func(x, y int) float32 { return float32(rgb[3*(y*meshSide+x)+1]) }
	return (at(x, y) + at(x+1, y) + at(x, y+1) + at(x+1, y+1)) / 4
}
