package hands

import (
	"math/cmplx"

	"github.com/handplay/handplay/vision/hand"
)

// A similarity shifts, turns and scales points on the screen.
type similarity struct {
	from, to hand.Point
	factor   complex64 // multiplies a point's offset from the centre, and so turns and scales it
}

// fit returns the similarity that takes one skeleton nearest to another, by least squares.
func fit(from, to *hand.Skeleton) (s similarity) {
	for j := range hand.Joints {
		s.from = s.from.Add(hand.Point{X: from[j].X, Y: from[j].Y}.Mul(1.0 / hand.Joints))
		s.to = s.to.Add(hand.Point{X: to[j].X, Y: to[j].Y}.Mul(1.0 / hand.Joints))
	}
	var product, spread complex64
	for j := range hand.Joints {
		a, b := from[j].Sub(s.from), to[j].Sub(s.to)
		product, spread = product+complex(a.X, -a.Y)*complex(b.X, b.Y), spread+complex(a.X*a.X+a.Y*a.Y, 0)
	}
	s.factor = product / spread
	return s
}

func (s similarity) apply(p hand.Point) hand.Point {
	x, y, k := p.X-s.from.X, p.Y-s.from.Y, hand.Point{X: real(s.factor), Y: imag(s.factor)}
	return hand.Point{X: s.to.X + x*k.X - y*k.Y, Y: s.to.Y + x*k.Y + y*k.X, Z: p.Z * k.Len()}
}

// angle returns how far the similarity turns, in radians.
func (s similarity) angle() float32 { return float32(cmplx.Phase(complex128(s.factor))) }
