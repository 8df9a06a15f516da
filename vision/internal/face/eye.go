package face

import "github.com/handplay/handplay/vision/hand"

// A contour is the mesh's outline of an eye, as pairs of x and y in the crop. Points 0 and 8 are
// its corners, 1 to 7 the lower lid, and 9 to 15 the upper lid that faces them.
type contour []float32

const (
	outerCorner, innerCorner = 0, 8
	toUpperLid               = 8
)

func (c contour) point(n int) hand.Point { return hand.Point{X: c[2*n], Y: c[2*n+1]} }

func (c contour) span(a, b int) float32 { return c.point(a).Sub(c.point(b)).Len() }

func (c contour) centre() hand.Point { return c.point(outerCorner).Add(c.point(innerCorner)).Mul(0.5) }

func (c contour) aspect() float32 {
	return (c.span(3, 3+toUpperLid) + c.span(5, 5+toUpperLid)) / max(2*c.span(outerCorner, innerCorner), 1e-3)
}

func (c contour) light(rgb []byte) float32 {
	const (
		lidAbove, cheekBelow = 0.2, 0.75 // eye widths from the gap; the crop is upright
		noise                = 8         // levels, so that the grain of a dark picture counts for little
	)
	down := hand.Point{Y: c.span(outerCorner, innerCorner)}
	var lid, cheek float32
	for n := 3; n <= 5; n++ {
		gap := c.point(n).Add(c.point(n + toUpperLid)).Mul(0.5)
		lid += green(rgb, gap.Sub(down.Mul(lidAbove)))
		cheek += green(rgb, gap.Add(down.Mul(cheekBelow))) + noise
	}
	return lid / cheek
}

// green is the mean of the four pixels of the crop nearest p.
func green(rgb []byte, p hand.Point) float32 {
	x, y := min(max(int(p.X-0.5), 0), meshSide-2), min(max(int(p.Y-0.5), 0), meshSide-2)
	at := func(x, y int) float32 { return float32(rgb[3*(y*meshSide+x)+1]) }
	return (at(x, y) + at(x+1, y) + at(x, y+1) + at(x+1, y+1)) / 4
}
