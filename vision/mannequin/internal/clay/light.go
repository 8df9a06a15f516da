package clay

import (
	"image"

	"github.com/handplay/handplay/vision/hand"
)

// A Light is one lamp and the glow of the room.
type Light struct {
	From    hand.Point // the direction of the lamp
	Color   Color
	Ambient float32 // the share of the light that comes from all around
	Gloss   float32 // the strength of highlights
}

// Render lights what was added and draws it over dst, which must be the
// canvas's size. Creases are shaded to a width of about shadow pixels.
// The canvas must not be used afterwards.
func (c *Canvas) Render(dst *image.RGBA, light Light, shadow float32) {
	lamp := light.From.Unit()
	halfway := lamp.Add(hand.Point{Z: -1}).Unit()
	for y := range c.height {
		row := dst.Pix[y*dst.Stride:]
		for x := range c.width {
			p := &c.cells[y*c.width+x]
			if p.cover == 0 {
				continue
			}
			normal := p.normal.Unit()
			lit := Clamp(0.2 + 0.8*normal.Dot(lamp))
			level := (light.Ambient*(0.7-0.3*normal.Z) + (1.08-light.Ambient)*lit) * c.openness(x, y, shadow)
			shine := Clamp(normal.Dot(halfway))
			for range 4 {
				shine *= shine
			}
			shine *= light.Gloss
			// Red light travels furthest under skin, so shadows are warm.
			warm := level + 0.18*level*(1-level)
			color := Color{p.color.R*warm + shine, p.color.G*level + shine, p.color.B*level + shine}
			over(row[4*x:4*x+4], color.Tint(light.Color), p.cover)
		}
	}
	canvases.Put(c)
}

// around holds opposite pairs of directions in which to look for something nearer.
var around = [...][2]float32{{1, 0}, {0, 1}, {0.35, 0.35}, {0.35, -0.35}}

// openness is 1 on an open surface and less in a hollow or beside something in
// front. Opposite neighbors are summed so that a mere slope counts for nothing.
func (c *Canvas) openness(x, y int, reach float32) float32 {
	depth := c.cells[y*c.width+x].depth
	var closed float32
	for _, d := range around {
		dx, dy := int(d[0]*reach+0.5), int(d[1]*reach)
		closed += Clamp((c.nearer(x+dx, y+dy, depth, reach) + c.nearer(x-dx, y-dy, depth, reach)) / (2 * reach))
	}
	return 1 - 0.45*closed/float32(len(around))
}

// nearer is how far the pixel x, y stands in front of depth, within limits.
func (c *Canvas) nearer(x, y int, depth, reach float32) float32 {
	if x < 0 || y < 0 || x >= c.width || y >= c.height || c.cells[y*c.width+x].cover == 0 {
		return -reach
	}
	return reach * (3*Clamp((depth-c.cells[y*c.width+x].depth+reach)/(3*reach)) - 1)
}

// over composes a color on a premultiplied pixel.
func over(pixel []byte, c Color, cover float32) {
	keep := 1 - cover
	pixel[0] = byte(Clamp(c.R)*cover*255 + float32(pixel[0])*keep)
	pixel[1] = byte(Clamp(c.G)*cover*255 + float32(pixel[1])*keep)
	pixel[2] = byte(Clamp(c.B)*cover*255 + float32(pixel[2])*keep)
	pixel[3] = byte(min(255, cover*255+float32(pixel[3])*keep+0.5))
}

// Fill covers a part of dst with a color that runs from top to bottom.
func Fill(dst *image.RGBA, area image.Rectangle, top, bottom Color) {
	area = area.Intersect(dst.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := dst.Pix[dst.PixOffset(area.Min.X, y):][:4*area.Dx()]
		over(row, top.Mix(bottom, float32(y-area.Min.Y)/float32(area.Dy())), 1)
		for done := 4; done < len(row); done *= 2 {
			copy(row[done:], row[:done])
		}
	}
}
