package mannequin

import (
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/mannequin/internal/clay"
)

// The parts that melt together. Each digit has a bit of its own above these, so
// that it joins the palm but keeps a crease against its neighbors.
const (
	partPalm uint32 = 1 << iota
	partCloth
	partHead
	partDigit
)

const allDigits = partDigit * 0b11111

// draw puts flesh on the hand, and a forearm of the given length behind it.
func (p *placed) draw(s scene, forearm float32) {
	girth := 1 + p.build.Girth
	skin := p.build.skin()
	paint := p.paintPalm(s.lens)
	palm := func(a, b vec, ra, rb float32, parts uint32) {
		s.add(clay.Capsule{A: a, B: b, RA: ra * girth, RB: rb * girth, Parts: parts | partPalm, Melt: 9, Paint: paint})
	}

	for _, x := range [...]float32{-9, 9} {
		wrist := p.at(x, 0, 0)
		s.add(clay.Capsule{
			A: wrist, B: wrist.Add(p.forearm.Mul(forearm)),
			RA: 18.5 * girth, RB: (18.5 + forearm/18) * girth,
			Parts: partPalm, Melt: 12, Paint: clay.Plain(skin),
		})
	}
	for digit := 1; digit < len(digits); digit++ {
		palm(p.at(digits[digit].base.X*0.5, 14, 0), p.joints[base(digit)], 16, digits[digit].radius+2.2, allDigits)
	}
	palm(p.at(-18, 22, 6), p.at(-29, 60, 5), 16, 12.5, 0)                                               // the heel
	palm(p.at(23, 92, 4), p.at(-29, 81, 6), 9.5, 8.5, allDigits)                                        // the pads under the fingers
	palm(p.at(12, 20, 8), p.joints[hand.ThumbMCP], 19, 13, partDigit)                                   // the ball of the thumb
	palm(mix(p.joints[hand.ThumbMCP], p.joints[hand.ThumbIP], 0.2), p.at(22, 70, 1), 10, 11, partDigit) // the web
	palm(p.joints[hand.ThumbCMC], p.joints[hand.ThumbMCP], 15, 13, partDigit)                           // its bone

	for digit := range digits {
		for bone := range hand.Joint(3) {
			if digit == 0 && bone == 0 {
				continue
			}
			j := base(digit) + bone
			radius := func(n hand.Joint) float32 { return digits[digit].radius * girth * (1.03 - 0.095*float32(n)) }
			s.add(clay.Capsule{
				A: p.joints[j], B: p.tipOr(j+1, radius(3)), RA: radius(bone), RB: radius(bone + 1),
				Parts: partDigit << digit, Melt: 3, Paint: p.paintBone(j+1, bone == 2),
			})
		}
	}
}

// tipOr returns where the capsule that ends at j stops. A fingertip's landmark
// lies close under the skin, not at the centre of its curve.
func (p *placed) tipOr(j hand.Joint, radius float32) vec {
	if j%4 != 0 {
		return p.joints[j]
	}
	return p.joints[j].Sub(p.joints[j].Sub(p.joints[j-1]).Unit().Mul(radius * 0.3))
}

// palmSkin is paler and pinker than the back of the hand, most of all on dark skin.
func (b Build) palmSkin() clay.Color { return b.skin().Mix(rgb(0xf0b8a4), 0.45) }

var creaseTint = clay.Color{R: 0.78, G: 0.64, B: 0.62}

// palmLines are the heart, head and life lines and the wrist's crease, as circles in the hand's own space.
var palmLines = [...]struct{ x, y, radius, from, to float32 }{
	{-32, 138, 76, -42, 16},
	{48, -42, 114, -24, 36},
	{40, 30, 39, -5, 36},
	{0, -70, 74, -22, 22},
}

func (p *placed) paintPalm(l lens) func(clay.Spot) clay.Color {
	back, front := p.build.skin(), p.build.palmSkin()
	middle := p.at(0, 50, 0)
	origin, scale := l.project(middle), l.scaleAt(middle)
	return func(s clay.Spot) clay.Color {
		facing := clay.Ramp(-0.2, 0.5, s.Normal.Dot(p.palm))
		if facing == 0 {
			return back
		}
		at := s.At.Sub(origin).Mul(1 / scale)
		x, y := at.Dot(p.thumb), at.Dot(p.fingers)+50
		color := back.Mix(front, facing*clay.Ramp(-8, 14, y))
		for _, line := range palmLines {
			dx, dy := x-line.x, y-line.y
			off := abs(dx*dx+dy*dy-line.radius*line.radius) / (2 * line.radius)
			if off < 1.4 && x > line.from && x < line.to {
				color = color.Mix(color.Tint(creaseTint), 0.7*facing*(1-off/1.4))
			}
		}
		return color
	}
}

// paintBone colors the bone that ends at j: creased under its joints, wrinkled
// over them, and with a nail if it is the last.
func (p *placed) paintBone(j hand.Joint, last bool) func(clay.Spot) clay.Color {
	back, front := p.build.skin(), p.build.palmSkin()
	nail := front.Mix(rgb(0xffe0dc), 0.55)
	pad, along := p.pads[j], p.joints[j].Sub(p.joints[j-1]).Unit()
	first := j%4 == 2
	return func(s clay.Spot) clay.Color {
		facing := s.Normal.Dot(pad)
		color := back.Mix(front, clay.Ramp(-0.3, 0.5, facing))
		fromJoint := s.Along
		if first {
			fromJoint = abs(s.Along - 0.45)
			if facing < 0 {
				fromJoint = 1
			}
		}
		if !last {
			fromJoint = min(fromJoint, 1-s.Along)
		}
		if ends := s.Normal.Dot(along); facing > 0 {
			color = color.Mix(color.Tint(creaseTint), 0.7*facing*clay.Ramp(0.07, 0, fromJoint+abs(ends)*0.2))
		} else {
			color = color.Mix(color.Tint(creaseTint), -0.3*facing*clay.Ramp(0.25, 0, fromJoint))
		}
		if last && facing < 0 {
			inside := min(-facing-0.62, (s.Along-0.48)*1.5)
			color = color.Mix(color.Tint(creaseTint), 0.6*clay.Ramp(-0.1, 0, inside)).Mix(nail, clay.Ramp(0, 0.07, inside))
		}
		return color
	}
}
