package mannequin

import (
	"math/rand/v2"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/mannequin/internal/clay"
)

// A Build is a person's proportions and skin. Sizes are shares above or below
// the average, so the zero Build is an average adult.
type Build struct {
	Width   float32 // of the palm
	Fingers float32 // their length
	Thumb   float32 // its length
	Girth   float32 // of all the flesh
	Skin    float32 // from -1, the palest, to 1, the darkest
}

// randomBuild returns anything from a child's stubby hand to a long, thin one.
func randomBuild(r *rand.Rand) Build {
	d := random{r}
	length := d.about(0.11)
	return Build{Width: d.about(0.1), Fingers: length, Thumb: length/2 + d.about(0.06), Girth: d.about(0.12), Skin: d.about(1)}
}

func (b Build) skin() clay.Color {
	pale, tan, dark := rgb(0xf6d2be), rgb(0xdba382), rgb(0x62402e)
	if b.Skin < 0 {
		return tan.Mix(pale, -b.Skin)
	}
	return tan.Mix(dark, b.Skin)
}

func rgb(hex uint32) clay.Color {
	return clay.Color{R: float32(hex>>16) / 255, G: float32(hex>>8&0xff) / 255, B: float32(hex&0xff) / 255}
}

// digits are the thumb and the fingers of an average hand, in the hand's own
// space: from the wrist, X toward the thumb, Y along the fingers, Z out of the palm.
var digits = [5]struct {
	base   vec
	bones  [3]float32
	radius float32
}{
	{xyz(21, 19, 8), [3]float32{40, 33, 25}, 12},
	{xyz(26, 88, 0), [3]float32{42, 25, 20}, 10.6},
	{xyz(5, 91, -3), [3]float32{46, 28, 21}, 10.7},
	{xyz(-15, 86, -1), [3]float32{43, 26, 21}, 10.1},
	{xyz(-32, 76, 3), [3]float32{34, 20, 18}, 9.2},
}

// base is the first joint of a digit; the thumb is digit 0.
func base(digit int) hand.Joint { return hand.ThumbCMC + hand.Joint(4*digit) }

// An armature is a posed hand in its own space.
type armature struct {
	joints hand.Skeleton
	pads   hand.Skeleton // where the soft side of the bone that ends at each joint faces
}

func (b Build) pose(p handPose) *armature {
	p = p.limited()
	a := new(armature)
	a.poseThumb(b, p.Thumb)
	for i, f := range p.Fingers {
		along, side := turn(xyz(0, 1, 0), xyz(1, 0, 0), f.Spread)
		// Fingers converge as they close, whatever their spread when straight.
		pad := square(xyz(-digits[i+1].base.X/260, 0, 1).Add(side.Mul(0.02)), along)
		a.chain(b, i+1, 1+b.Fingers, along, pad, [3]float32{f.Knuckle, f.Middle, f.End})
	}
	return a
}

func (a *armature) poseThumb(b Build, t thumbPose) {
	along, out := turn(xyz(0, 1, 0), xyz(1, 0, 0), t.Swing)
	along, front := turn(along, xyz(0, 0, 1), t.Lift)
	pad, _ := turn(out.Mul(-1), front, t.Twist)
	a.chain(b, 0, 1+b.Thumb, along, pad, [3]float32{0, t.Knuckle, t.End})
}

// chain lays a digit's bones end to end, bending each toward its pad.
func (a *armature) chain(b Build, digit int, length float32, along, pad vec, bends [3]float32) {
	j := base(digit)
	a.joints[j] = digits[digit].base
	a.joints[j].X *= 1 + b.Width
	for i, bone := range digits[digit].bones {
		along, pad = turn(along, pad, bends[i])
		a.joints[j+1] = a.joints[j].Add(along.Mul(bone * length))
		a.pads[j+1] = pad
		j++
	}
}

// reach finds the thumb whose tip is nearest a place in an average hand's own
// space, with its last bone as near as may be to the given direction.
func reach(tip, direction vec) thumbPose {
	t := thumbPose{Swing: 25, Lift: 30, Knuckle: 20, End: 20}
	direction = direction.Unit()
	var a armature
	miss := func() float32 {
		a.poseThumb(Build{}, t)
		last := a.joints[hand.ThumbTip].Sub(a.joints[hand.ThumbIP]).Unit()
		off, askew := a.joints[hand.ThumbTip].Sub(tip), last.Sub(direction)
		return off.Dot(off) + 250*askew.Dot(askew)
	}
	best, hinges := miss(), t.hinges()
	for step := float32(16); step > 1; step *= 0.85 {
		for _, h := range hinges {
			for _, move := range [2]float32{step, -step} {
				was := *h.angle
				h.set(was + move)
				if m := miss(); m < best {
					best = m
					break
				}
				*h.angle = was
			}
		}
	}
	return t
}
