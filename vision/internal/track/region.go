// Package track holds what finding hands, faces and arms have in common: regions of a frame, crops
// of them for a network, and single-shot detectors. It is pure Go, so that it runs in a browser too.
package track

import (
	"math"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/observation"
)

// A Region is a turned square of a frame, in pixels.
type Region struct {
	Centre hand.Point
	Side   float32
	Angle  float32 // radians, clockwise on the screen
}

// Whole returns the smallest upright region that holds all of f.
func Whole(f *Frame) Region { return Around(f, observation.Part{}) }

// Around returns an upright region that holds a part of f, and overlaps its neighbours a little.
func Around(f *Frame, part observation.Part) Region {
	const overlap = 1.2
	left, width := part.Span(f.Width)
	side := max(min(overlap*width, float32(f.Width)), float32(f.Height))
	return Region{Centre: hand.Point{X: left + width/2, Y: float32(f.Height) / 2}, Side: side}
}

// Scaled returns r grown k times about its centre.
func (r Region) Scaled(k float32) Region {
	r.Side *= k
	return r
}

// Raised returns r moved toward its own top by a number of pixels.
func (r Region) Raised(pixels float32) Region {
	r.Centre = r.Centre.Add(Turn(hand.Point{Y: -pixels}, r.Angle))
	return r
}

// Project takes a point of r's crop, which is side pixels wide, to the frame.
func (r Region) Project(p hand.Point, side int) hand.Point {
	half := float32(side) / 2
	return Turn(p.Sub(hand.Point{X: half, Y: half}).Mul(r.Side/float32(side)), r.Angle).Add(r.Centre)
}

// Turn rotates p about the lens's axis, clockwise on the screen.
func Turn(p hand.Point, angle float32) hand.Point {
	sin, cos := math.Sincos(float64(angle))
	s, c := float32(sin), float32(cos)
	return hand.Point{X: p.X*c - p.Y*s, Y: p.X*s + p.Y*c, Z: p.Z}
}

// Bounds returns the centre and the size of the box around points that is turned by angle.
func Bounds(points []hand.Point, angle float32) (centre, size hand.Point) {
	low := Turn(points[0], -angle)
	high := low
	for _, p := range points[1:] {
		p = Turn(p, -angle)
		low.X, low.Y, high.X, high.Y = min(low.X, p.X), min(low.Y, p.Y), max(high.X, p.X), max(high.Y, p.Y)
	}
	low.Z, high.Z = 0, 0
	return Turn(low.Add(high).Mul(0.5), angle), high.Sub(low)
}
