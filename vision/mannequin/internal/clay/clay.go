// Package clay draws soft bodies: tapered capsules that melt into each other,
// depth-buffered, lit and shadowed in their creases.
//
// Everything is in pixels: X to the right, Y down, Z away from the lens.
package clay

import (
	"math"
	"sync"

	"github.com/handplay/handplay/vision/hand"
)

// A Color is red, green and blue, each from 0 to 1.
type Color struct{ R, G, B float32 }

// Mix returns c moved the share t of the way to d.
func (c Color) Mix(d Color, t float32) Color {
	return Color{c.R + (d.R-c.R)*t, c.G + (d.G-c.G)*t, c.B + (d.B-c.B)*t}
}

// Mul returns c made k times as bright.
func (c Color) Mul(k float32) Color { return Color{c.R * k, c.G * k, c.B * k} }

// Tint returns c seen through d.
func (c Color) Tint(d Color) Color { return Color{c.R * d.R, c.G * d.G, c.B * d.B} }

// A Spot is a place on a capsule's surface.
type Spot struct {
	At     hand.Point
	Normal hand.Point
	Along  float32 // from 0 at A to 1 at B
}

// A Capsule is the hull of two balls.
type Capsule struct {
	A, B   hand.Point
	RA, RB float32
	// Capsules that share a bit of Parts melt together where their surfaces
	// are within Melt of each other. Others meet in a crease.
	Parts uint32
	Melt  float32
	Paint func(Spot) Color
}

// Plain returns a paint of one color.
func Plain(c Color) func(Spot) Color { return func(Spot) Color { return c } }

// A cell is the nearest surface at one pixel.
type cell struct {
	depth  float32
	cover  float32 // the share of the pixel that is covered; 0 is empty
	normal hand.Point
	color  Color
	parts  uint32
}

// A Canvas collects capsules until it is developed.
type Canvas struct {
	width, height int
	cells         []cell
}

// Tens of thousands of pictures are drawn in a row, and the cells are the bulk of each.
var canvases = sync.Pool{New: func() any { return new(Canvas) }}

// NewCanvas returns an empty canvas.
func NewCanvas(width, height int) *Canvas {
	c := canvases.Get().(*Canvas)
	c.width, c.height = width, height
	if n := width * height; n > cap(c.cells) {
		c.cells = make([]cell, n)
	} else {
		c.cells = c.cells[:n]
		clear(c.cells)
	}
	return c
}

// Add puts a capsule on the canvas.
func (c *Canvas) Add(k Capsule) {
	axis := k.B.Sub(k.A)
	flat := max(sqrt(axis.X*axis.X+axis.Y*axis.Y), 1e-3)
	ux, uy := axis.X/flat, axis.Y/flat
	slope := axis.Unit().Z
	reach := max(k.RA, k.RB) + 1

	top := max(0, int(min(k.A.Y, k.B.Y)-reach))
	bottom := min(c.height-1, int(max(k.A.Y, k.B.Y)+reach))
	for y := top; y <= bottom; y++ {
		dy := float32(y) + 0.5 - k.A.Y
		left, right := span(axis, dy, reach)
		for x := max(0, int(k.A.X+left)); x <= min(c.width-1, int(k.A.X+right)); x++ {
			dx := float32(x) + 0.5 - k.A.X
			along, across := dx*ux+dy*uy, dy*ux-dx*uy

			t := Clamp(along / flat)
			r, beyond := k.RA+(k.RB-k.RA)*t, along-t*flat
			cover := Clamp(r + 0.5 - sqrt(across*across+beyond*beyond))
			if cover == 0 {
				continue
			}
			// Of the balls along the axis, the one in front at this pixel is not
			// the closest in the picture but one a little toward the near end.
			t = Clamp((along - slope*sqrt(max(0, r*r-across*across))) / flat)
			ox, oy := dx-axis.X*t, dy-axis.Y*t
			off := ox*ox + oy*oy
			rise := sqrt(max(0, r*r-off))
			depth := k.A.Z + axis.Z*t - rise
			old := &c.cells[y*c.width+x]
			if old.cover == 1 && depth > old.depth+k.Melt {
				continue
			}
			normal := hand.Point{X: ox, Y: oy, Z: -rise}.Mul(1 / r)
			color := k.Paint(Spot{hand.Point{X: dx + k.A.X, Y: dy + k.A.Y, Z: depth}, normal, t})
			old.merge(cell{depth, cover, normal, color, k.Parts}, k.Melt)
		}
	}
}

// span bounds the row dy of a capsule that starts at the origin.
func span(axis hand.Point, dy, reach float32) (left, right float32) {
	from, to := float32(0), axis.X
	if axis.Y > 1 || axis.Y < -1 {
		from, to = axis.X*Clamp((dy-reach)/axis.Y), axis.X*Clamp((dy+reach)/axis.Y)
	}
	return min(from, to) - reach, max(from, to) + reach
}

// merge lays the surface n on the cell.
func (c *cell) merge(n cell, melt float32) {
	if c.cover == 0 {
		*c = n
		return
	}
	var share float32 // of n in the result
	depth := min(c.depth, n.depth)
	switch gap := c.depth - n.depth; {
	case c.parts&n.parts != 0 && gap < melt && gap > -melt:
		share = 0.5 + 0.5*gap/melt
		depth = c.depth - gap*share - melt*share*(1-share)*0.5
		// A rim that only grazes the surface must not leave its outline on it.
		mine, theirs := (1-share)*(0.02-c.normal.Z), share*(0.02-n.normal.Z)
		share = theirs / (mine + theirs)
	case gap > 0:
		share = n.cover / (n.cover + c.cover*(1-n.cover))
	default:
		share = 1 - c.cover/(c.cover+n.cover*(1-c.cover))
	}
	if share > 0.5 {
		c.parts = n.parts
	}
	c.depth = depth
	c.cover = max(c.cover, n.cover)
	c.normal = c.normal.Mul(1 - share).Add(n.normal.Mul(share))
	c.color = c.color.Mix(n.color, share)
}

// Clamp limits x to the range from 0 to 1.
func Clamp(x float32) float32 {
	switch {
	case x < 0:
		return 0
	case x > 1:
		return 1
	}
	return x
}

// Ramp rises smoothly from 0 where x is from to 1 where x is to.
func Ramp(from, to, x float32) float32 {
	t := Clamp((x - from) / (to - from))
	return t * t * (3 - 2*t)
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
