package hands

import (
	"math/cmplx"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/internal/track"
)

// A similarity shifts, turns and scales points on the screen.
type similarity struct {
	from, to     hand.Point
	angle, scale float32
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
	scale, angle := cmplx.Polar(complex128(product / spread))
	s.scale, s.angle = float32(scale), float32(angle)
	return s
}

func (s similarity) apply(p hand.Point) hand.Point {
	return track.Turn(p.Sub(s.from), s.angle).Mul(s.scale).Add(s.to)
}
