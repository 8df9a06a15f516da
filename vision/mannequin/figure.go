package mannequin

import (
	"image"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/mannequin/internal/clay"
)

// A Figure is a player from the waist up, facing the lens. Get one from [Stance].
type Figure struct {
	Build       Build
	Face        Face
	right, left armPose
	shift       hand.Point // of the whole figure, in millimetres
}

// An armPose is where an arm is held, in millimetres from the base of the neck on
// the picture's axes. As with a View, a left arm is given as the right arm
// whose mirror image it is.
type armPose struct {
	Elbow, Wrist hand.Point
	Pose         handPose
	View         View
}

// blend returns the figure the share t of the way from f to g. Eyelids are
// quicker than limbs, and are where g has them at once.
func (f Figure) blend(g Figure, t float32) Figure {
	g.Face.Turn = f.Face.Turn + (g.Face.Turn-f.Face.Turn)*t
	g.right, g.left = f.right.blend(g.right, t), f.left.blend(g.left, t)
	g.shift = mix(f.shift, g.shift, t)
	return g
}

func (a armPose) blend(b armPose, t float32) armPose {
	if a == b {
		return a
	}
	return armPose{mix(a.Elbow, b.Elbow, t), mix(a.Wrist, b.Wrist, t), a.Pose.blend(b.Pose, t), a.View.blend(b.View, t)}
}

// Photo draws the figure in a room, as a webcam an arm's length away sees it.
func (f Figure) Photo(width, height int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	part := func(x0, y0, x1, y1 int) image.Rectangle {
		return image.Rect(width*x0/100, height*y0/100, width*x1/100, height*y1/100)
	}
	clay.Fill(img, img.Rect, rgb(0xb4c2c8), rgb(0x8898a0))
	clay.Fill(img, part(78, 8, 96, 46), rgb(0x56666e), rgb(0x4a585f))
	clay.Fill(img, part(79, 10, 95, 44), rgb(0xbfe0f5), rgb(0xdcebd8))
	clay.Fill(img, part(0, 84, 100, 100), rgb(0x5c6a72), rgb(0x445058))
	f.draw(img, photoField)
	return img
}

// Cutout draws the figure in a transparent square.
func (f Figure) Cutout(side int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	f.draw(img, 720)
	return img
}

const (
	distance   = 900 // from the lens to the chest, in millimetres
	photoField = 640 // the height that a photo shows at the chest, in millimetres
	sleeve     = 0.5 // the share of the upper arm that it covers
)

// draw paints the figure into img, whose height is field millimetres at the chest.
func (f Figure) draw(img *image.RGBA, field float32) {
	width, height := img.Rect.Dx(), img.Rect.Dy()
	s := scene{f.lens(width, height, field), clay.NewCanvas(width, height)}

	// Nearer things go first, so that what they hide is never painted.
	f.right.draw(s, f.Build, hand.Right)
	f.left.draw(s, f.Build, hand.Left)
	f.Face.draw(s, f.Build)
	for _, side := range [...]float32{-1, 1} {
		s.add(cloth(xyz(side*40, 42, 20), xyz(side*shoulder.X, shoulder.Y, shoulder.Z), 52, 50))
		s.add(cloth(xyz(side*62, 135, 35), xyz(side*48, 520, 35), 108, 104))
	}
	s.canvas.Render(img, daylight, creaseWidth*s.scale)
}

func (f Figure) lens(width, height int, field float32) lens {
	scale := float32(height) / field
	return lens{xyz(float32(width)/2, float32(height)*0.48, 0).Add(f.shift.Mul(scale)), scale, distance}
}

// joints returns where a hand's joints are in a clip's frame.
func (f Figure) joints(side hand.Side) hand.Skeleton {
	arm := f.right
	if side == hand.Left {
		arm = f.left
		arm.Wrist.X = -arm.Wrist.X
	}
	joints := Hand{arm.Pose, arm.View, f.Build, side}.place(arm.Wrist).joints
	for j, joint := range joints {
		joints[j] = f.lens(ClipWidth, ClipHeight, photoField).project(joint)
	}
	return joints
}

// shoulder is the right one, which is on the picture's left.
var shoulder = xyz(-160, 82, 15)

func cloth(a, b vec, ra, rb float32) clay.Capsule {
	return clay.Capsule{A: a, B: b, RA: ra, RB: rb, Parts: partCloth, Melt: 40, Paint: clay.Plain(shirt)}
}

func (a armPose) draw(s scene, b Build, side hand.Side) {
	top := shoulder
	if side == hand.Left {
		top.X, a.Elbow.X, a.Wrist.X = -top.X, -a.Elbow.X, -a.Wrist.X
	}
	p := Hand{a.Pose, a.View, b, side}.place(a.Wrist)
	forearm := a.Elbow.Sub(a.Wrist)
	p.forearm = forearm.Unit()
	p.draw(s, forearm.Len())
	s.add(clay.Capsule{A: a.Elbow, B: top, RA: 38, RB: 43, Parts: partPalm, Melt: 12, Paint: clay.Plain(b.skin())})
	s.add(cloth(top, mix(top, a.Elbow, sleeve), 52, 49))
}
