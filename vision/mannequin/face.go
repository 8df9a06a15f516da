package mannequin

import "github.com/handplay/handplay/vision/mannequin/internal/clay"

// A Face is what a figure does with its head. The zero Face looks at the lens with open eyes.
type Face struct {
	RightLid, LeftLid float32 // from 0, open, to 1, shut
	Turn              float32 // in degrees, toward the picture's right
}

var (
	hairColor = rgb(0x35241a)
	lashColor = rgb(0x20140f)
)

// between is the point between the eyes, at the depth of the ears. The head's
// own space is measured from it, on the picture's axes when the head is not turned.
var between = xyz(0, -135, 0)

func (f Face) draw(s scene, b Build) {
	right, back := turn(xyz(1, 0, 0), xyz(0, 0, 1), f.Turn)
	at := func(x, y, z float32) vec { return between.Add(right.Mul(x)).Add(xyz(0, y, 0)).Add(back.Mul(z)) }
	skin := b.skin()
	front := at(0, 0, -70)
	origin, scale := s.project(front), s.scaleAt(front)
	paint := func(spot clay.Spot) clay.Color {
		p := spot.At.Sub(origin).Mul(1 / scale)
		return f.paint(skin, xyz(p.Dot(right), p.Y, p.Dot(back)-70))
	}
	flesh := func(a, b vec, ra, rb, melt float32) {
		s.add(clay.Capsule{A: a, B: b, RA: ra, RB: rb, Parts: partHead, Melt: melt, Paint: paint})
	}

	flesh(at(0, -30, 0), at(0, 18, -6), 78, 69, 0)   // the skull
	flesh(at(0, 18, -8), at(0, 80, -42), 67, 29, 14) // the jaw
	flesh(at(0, 0, -70), at(0, 33, -85), 6, 9.5, 9)  // the nose
	for _, side := range [...]float32{-1, 1} {
		flesh(at(side*40, 48, -6), at(side*12, 86, -42), 26, 21, 14)
		flesh(at(side*11, 37, -75), at(0, 35, -82), 7.5, 8, 4)
		s.add(clay.Capsule{A: at(side*76, 2, 8), B: at(side*70, 28, 4), RA: 11, RB: 8, Paint: clay.Plain(skin)})
		s.add(clay.Capsule{A: at(side*26, -58, 8), B: at(side*14, -10, 38), RA: 60, RB: 62, Parts: partCloth, Melt: 20, Paint: clay.Plain(hairColor)})
	}
	s.add(clay.Capsule{A: xyz(0, -80, 14), B: xyz(0, 8, 6), RA: 45, RB: 48, Paint: clay.Plain(skin.Mul(0.86))})
}

// paint gives the color of the head at a point in its own space.
func (f Face) paint(skin clay.Color, p vec) clay.Color {
	x, y := abs(p.X), p.Y
	if hair := max(clay.Ramp(0, -3, y+66-x*x/105), clay.Ramp(10, 20, p.Z)); hair > 0 || p.Z > 0 {
		return skin.Mix(hairColor, hair)
	}
	if y > 26 {
		return paintMouth(skin, x, y)
	}
	lid := f.RightLid
	if p.X > 0 {
		lid = f.LeftLid
	}
	return paintEye(skin, x-31, y, clay.Clamp(lid))
}

// oval is 0 at the centre of an ellipse with the given radii and 1 on its edge.
func oval(x, y, rx, ry float32) float32 { return x*x/(rx*rx) + y*y/(ry*ry) }

// paintEye draws an eye and its brow about the origin, with X toward the ear.
func paintEye(skin clay.Color, x, y, shut float32) clay.Color {
	color := skin.Mix(skin.Tint(creaseTint), 0.6*clay.Ramp(1, 0.1, oval(x+2, y+2, 25, 16)))
	brow := abs(y + 20 - (x-4)*(x-4)/95)
	color = color.Mix(hairColor, 0.9*clay.Ramp(3.8-x/18, 1.6-x/18, brow)*clay.Ramp(23, 18, abs(x-1)))

	const halfWidth = 15
	arch := 1 - x*x/(halfWidth*halfWidth)
	if arch < -0.2 {
		return color
	}
	lower := 4.4 * arch
	upper := -6.4*arch + shut*10.8*arch
	color = color.Mix(color.Tint(creaseTint), 0.7*(1-shut)*clay.Ramp(1.4, 0, abs(y+2.5+7.5*arch)))

	ball := rgb(0xf0eae6).Mix(rgb(0x4a2e1a), clay.Ramp(1.2, 0.85, oval(x, y+1, 6.3, 6.3)))
	ball = ball.Mix(rgb(0x080606), clay.Ramp(1.3, 0.7, oval(x, y+1, 3, 3)))
	color = color.Mix(ball, clay.Ramp(0, 1, min(y-upper, lower-y)))
	return color.Mix(lashColor, clay.Ramp(2, 0.6, abs(y-upper))*clay.Ramp(-0.2, 0.15, arch))
}

// paintMouth draws the nostrils, cheeks and lips, with X out from the middle of the face.
func paintMouth(skin clay.Color, x, y float32) clay.Color {
	color := skin.Mix(skin.Tint(creaseTint), 0.7*clay.Ramp(1.2, 0.3, oval(x, y-45, 17, 5)))
	color = color.Mix(lashColor, 0.7*clay.Ramp(1.3, 0.4, oval(x-8.5, y-41.5, 4.5, 2.4)))
	y -= 66 - x*x/170
	lips := skin.Tint(clay.Color{R: 0.88, G: 0.6, B: 0.66})
	color = color.Mix(lips, clay.Ramp(1.15, 0.75, oval(x, y-1, 25, 8)))
	return color.Mix(lashColor, 0.7*clay.Ramp(1.6, 0.2, abs(y))*clay.Ramp(28, 22, x))
}
