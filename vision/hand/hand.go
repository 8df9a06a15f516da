// Package hand describes a hand as 21 joints.
package hand

import (
	"math"
	"slices"
)

// A Joint is one of a hand's landmarks.
type Joint int

// The joints, each finger from its base to its tip.
const (
	Wrist Joint = iota
	ThumbCMC
	ThumbMCP
	ThumbIP
	ThumbTip
	IndexMCP
	IndexPIP
	IndexDIP
	IndexTip
	MiddleMCP
	MiddlePIP
	MiddleDIP
	MiddleTip
	RingMCP
	RingPIP
	RingDIP
	RingTip
	LittleMCP
	LittlePIP
	LittleDIP
	LittleTip
)

// Joints is how many joints a hand has.
const Joints = 21

// A Skeleton is the place of each joint.
type Skeleton [Joints]Point

// PalmCentre returns the middle of the palm, which stays in place as the fingers move.
func (s *Skeleton) PalmCentre() Point {
	return s[Wrist].Add(s[IndexMCP]).Add(s[MiddleMCP]).Add(s[LittleMCP]).Mul(0.25)
}

// Bones returns the pairs of joints that a drawing of a skeleton connects.
func Bones() [][2]Joint {
	bones := [][2]Joint{
		{Wrist, ThumbCMC},
		{Wrist, IndexMCP},
		{IndexMCP, MiddleMCP},
		{MiddleMCP, RingMCP},
		{RingMCP, LittleMCP},
		{Wrist, LittleMCP},
	}
	for base := ThumbCMC; base < Joints; base += 4 {
		bones = append(bones, [2]Joint{base, base + 1}, [2]Joint{base + 1, base + 2}, [2]Joint{base + 2, base + 3})
	}
	return bones
}

// A Side says which of a person's hands it is, taking the picture as unmirrored.
type Side string

// The two sides.
const (
	Left  Side = "left"
	Right Side = "right"
)

// A Hand is one hand found in a frame.
type Hand struct {
	ID        int      `json:"id"`              // stays with the hand while it is tracked; the first is 1
	Label     string   `json:"label,omitempty"` // the gesture that it shows, once it is classified
	Side      Side     `json:"side"`
	Score     float32  `json:"score"`     // the probability that this is a hand
	Landmarks Skeleton `json:"landmarks"` // in the frame's pixels, with depth from the wrist on the same scale
	World     Skeleton `json:"world"`     // in metres from the middle of the hand, on the frame's axes
	// Shapes is what the hand looks like, whatever its joints. It is all zeros if that is not known.
	Shapes [ShapeCount]float32 `json:"shapes"`
}

// Shape returns the likeliest of the hand's shapes.
func (h *Hand) Shape() Shape { return Shape(slices.Index(h.Shapes[:], slices.Max(h.Shapes[:]))) }

// A Shape is what a hand looks like from any side. The landmark network gives a probability for each.
type Shape int

// The shapes.
const (
	Fist Shape = iota
	Flat
	Vee
	Beak
	Pointing
	OtherShape
	ShapeCount
	AnyShape Shape = -1
)

// A Point is a place or a direction: X to the right, Y down, Z away from the lens.
type Point struct {
	X float32 `json:"x"`
	Y float32 `json:"y"`
	Z float32 `json:"z"`
}

// Heading returns the angle on the screen of the line from p to q, in radians clockwise from the right.
func (p Point) Heading(q Point) float32 {
	return float32(math.Atan2(float64(q.Y-p.Y), float64(q.X-p.X)))
}

// ScreenDistance returns the distance from p to q, without their depth.
func (p Point) ScreenDistance(q Point) float32 { return Point{X: q.X - p.X, Y: q.Y - p.Y}.Len() }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y, p.Z + q.Z} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y, p.Z - q.Z} }

// Mul returns p scaled by k.
func (p Point) Mul(k float32) Point { return Point{p.X * k, p.Y * k, p.Z * k} }

// Dot returns the dot product of p and q.
func (p Point) Dot(q Point) float32 { return p.X*q.X + p.Y*q.Y + p.Z*q.Z }

// Cross returns the cross product of p and q.
func (p Point) Cross(q Point) Point {
	return Point{p.Y*q.Z - p.Z*q.Y, p.Z*q.X - p.X*q.Z, p.X*q.Y - p.Y*q.X}
}

// Len returns p's distance from the origin.
func (p Point) Len() float32 { return float32(math.Sqrt(float64(p.Dot(p)))) }

// Unit returns p's direction, or the origin if it has none.
func (p Point) Unit() Point {
	if n := p.Len(); n > 0 {
		return p.Mul(1 / n)
	}
	return Point{}
}
