package mannequin

import (
	"image"
	"math/rand/v2"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/mannequin/internal/clay"
)

// creaseWidth is how far contact shadows spread, in millimetres.
const creaseWidth = 5

var daylight = clay.Light{From: xyz(-0.45, -0.55, -0.8), Color: rgb(0xffffff), Ambient: 0.5, Gloss: 0.07}

// Photo draws the hand in a square picture, with a random background, light,
// distance and grain, and returns where its joints truly are, as
// hand.Hand.Landmarks has them. The hand fills about half the picture.
func (h Hand) Photo(r *rand.Rand, side int) (*image.RGBA, hand.Skeleton) {
	d := random{r}
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	clutter(d, img, h.Build.skin())
	marks := h.Draw(r, img)
	grain(r, img, 1+r.IntN(8))
	return img, marks
}

// Draw paints the hand and its forearm over a square picture, with a random light and distance, and
// returns where its joints are.
func (h Hand) Draw(r *rand.Rand, img *image.RGBA) hand.Skeleton {
	d, side := random{r}, img.Rect.Dx()
	p, _ := h.centred()
	size := float32(side)
	l := lens{xyz(size*d.in(0.46, 0.54), size*d.in(0.46, 0.54), 0), size / d.in(290, 380), d.in(350, 900)}
	s := scene{l, clay.NewCanvas(side, side)}
	p.draw(s, 240)
	if d.sometimes(0.4) {
		wrist := p.joints[hand.Wrist]
		s.add(clay.Capsule{
			A: wrist.Add(p.forearm.Mul(d.in(55, 130))), B: wrist.Add(p.forearm.Mul(260)),
			RA: 37, RB: 48, Paint: clay.Plain(anyColor(d)),
		})
	}
	s.canvas.Render(img, anyLight(d), creaseWidth*l.scale)

	var marks hand.Skeleton
	for j, joint := range p.joints {
		marks[j] = l.project(joint)
		marks[j].Z -= l.project(p.joints[hand.Wrist]).Z
	}
	return marks
}

// Cutout draws the hand and its cuff, filling a transparent square.
func (h Hand) Cutout(side int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	p, extent := h.centred()
	size := float32(side)
	s := scene{lens{xyz(size/2, size/2, 0), size / (extent + 100), 1500}, clay.NewCanvas(side, side)}
	s.centre = s.centre.Sub(p.forearm.Mul(24 * s.scale))
	p.draw(s, 26)
	cuff := p.joints[hand.Wrist].Add(p.forearm.Mul(36))
	across := square(p.thumb, p.forearm).Mul(15)
	s.add(clay.Capsule{A: cuff.Add(across), B: cuff.Sub(across), RA: 25, RB: 25, Paint: clay.Plain(shirt)})
	s.canvas.Render(img, daylight, creaseWidth*s.scale)
	return img
}

var shirt = rgb(0x6a48c8)

// centred places the hand about the origin, and returns its longer side in the picture.
func (h Hand) centred() (p *placed, extent float32) {
	var low, high vec
	for _, j := range h.place(vec{}).joints {
		low = xyz(min(low.X, j.X), min(low.Y, j.Y), min(low.Z, j.Z))
		high = xyz(max(high.X, j.X), max(high.Y, j.Y), max(high.Z, j.Z))
	}
	return h.place(low.Add(high).Mul(-0.5)), max(high.X-low.X, high.Y-low.Y)
}

func anyLight(d random) clay.Light {
	warmth := d.about(0.08)
	return clay.Light{
		From:    xyz(d.about(0.9), d.in(-1, 0.3), -d.in(0.5, 1)),
		Color:   clay.Color{R: 1 + warmth, G: 1, B: 1 - warmth}.Mul(d.in(0.78, 1.1)),
		Ambient: d.in(0.35, 0.7),
		Gloss:   d.in(0.02, 0.14),
	}
}

// anyColor favors the dull colors that rooms and clothes mostly have.
func anyColor(d random) clay.Color {
	grey := rgb(0xffffff).Mul(d.in(0.05, 0.95))
	return grey.Mix(clay.Color{R: d.in(0, 1), G: d.in(0, 1), B: d.in(0, 1)}, d.in(0, 0.55))
}

// clutter fills img with a wall and furniture, none of it the color of the skin.
func clutter(d random, img *image.RGBA, skin clay.Color) {
	fill := func(area image.Rectangle) {
		c := anyColor(d)
		for abs(c.R-skin.R*0.8)+abs(c.G-skin.G*0.8)+abs(c.B-skin.B*0.8) < 0.3 {
			c = anyColor(d)
		}
		clay.Fill(img, area, c, c.Mul(d.in(0.7, 1.15)))
	}
	fill(img.Rect)
	side := img.Rect.Dx() + 1
	for range d.pick(7) {
		fill(image.Rect(d.pick(2*side)-side/2, d.pick(2*side)-side/2, d.pick(side), d.pick(side)))
	}
}

// grain adds a sensor's noise, of up to strength levels either way, to an opaque picture.
func grain(r *rand.Rand, img *image.RGBA, strength int) {
	var bits uint64
	for i := 0; i < len(img.Pix); i += 4 {
		if i%32 == 0 {
			bits = r.Uint64()
		}
		noise := int(int8(bits)) * strength / 128
		bits >>= 8
		for c, level := range img.Pix[i : i+3] {
			img.Pix[i+c] = byte(min(max(int(level)+noise, 0), 255))
		}
	}
}
