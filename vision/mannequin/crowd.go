package mannequin

import (
	"math"
	"math/rand/v2"
)

// The lengths of an arm, in millimetres.
const (
	upperArmLength = 280
	forearmLength  = 245
)

// RandomFigure returns some person showing a label in any of the ways that
// people do: "reload", "shoot", "block" or a [Shape]. For anything else the
// figure makes no move, though its hands may be busy.
func RandomFigure(r *rand.Rand, label string) Figure {
	d := dice{r}
	f := Figure{Build: randomBuild(r), Face: Face{Turn: d.about(18)}, shift: xyz(d.about(90), d.in(-20, 70), 0)}
	pair := func(chance float32, arm func() armPose) (armPose, armPose) {
		if d.sometimes(chance) {
			return arm(), arm()
		}
		return arm(), resting(d)
	}
	switch _, isShape := shapes[Shape(label)]; {
	case label == "reload" && d.sometimes(0.35):
		f.right, f.left = cockedArm(d), cockedArm(d)
	case label == "reload":
		f.right, f.left = pair(0.5, func() armPose { return holding(d, barrel(d, 0.5), Up) })
	case label == "shoot":
		aim := [...]Aim{AtLens, Sideways}[d.pick(2)]
		f.right, f.left = pair(0.5, func() armPose { return holding(d, barrel(d, 0.1), aim) })
	case label == "block":
		f.right, f.left = crossing(d)
	case isShape:
		f.right, f.left = pair(0, func() armPose { return holding(d, Shape(label), Aim(1+d.pick(3))) })
	case d.sometimes(0.3):
		f.right, f.left = resting(d), resting(d)
	case d.sometimes(0.4):
		f.right, f.left = pair(0.4, func() armPose { return holding(d, ThumbsUp, [...]Aim{AtLens, Sideways}[d.pick(2)]) })
	default:
		others := Others()
		f.right, f.left = pair(0.3, func() armPose { return holding(d, others[1+d.pick(len(others)-1)], Up) })
	}
	if d.sometimes(0.5) {
		f.right, f.left = f.left, f.right
	}
	return f
}

// barrel is a gun or, with the given chance, a bare index finger.
func barrel(d dice, bare float32) Shape {
	if d.sometimes(bare) {
		return Pointing
	}
	return Gun
}

// reaching returns an arm with its wrist at a place, and its elbow hanging down and out.
func reaching(d dice, wrist vec, pose handPose, view View) armPose {
	to := wrist.Sub(shoulder)
	span := min(max(to.Len(), 60), upperArmLength+forearmLength-5)
	to = to.Unit()
	along := (span*span + upperArmLength*upperArmLength - forearmLength*forearmLength) / (2 * span)
	aside := float32(math.Sqrt(float64(max(0, upperArmLength*upperArmLength-along*along))))
	elbow := shoulder.Add(to.Mul(along)).Add(square(xyz(-d.in(0.1, 0.8), 1, 0), to).Mul(aside))
	return armPose{elbow, shoulder.Add(to.Mul(span)), pose, view}
}

func resting(d dice) armPose {
	wrist := xyz(d.in(-270, -110), d.in(470, 600), d.in(-220, 0))
	return reaching(d, wrist, Relaxed.pose(d.source), Down.View(d.source))
}

// holding is an arm that shows a shape in front of the body.
func holding(d dice, s Shape, aim Aim) armPose {
	view := aim.Holding(d.source)
	wrist := xyz(d.in(-280, -70), d.in(30, 210), d.in(-340, -200))
	switch {
	case aim == Up:
		wrist = xyz(d.in(-290, -130), d.in(-50, 170), d.in(-260, -130))
	case view.Fingers.X < -0.5: // pointing outward, with the arm stretched behind it
		wrist.X -= 70
	}
	return reaching(d, wrist, s.pose(d.source), view)
}

// cockedArm holds a more or less closed hand up beside the head, tipped back.
func cockedArm(d dice) armPose {
	wrist := xyz(d.in(-260, -150), d.in(-90, 20), d.in(-150, -30))
	view := View{xyz(d.in(-0.2, 0.5), -1, d.in(-0.1, 0.9)), d.wobble(xyz(1, 0, -0.3), 0.6)}
	return reaching(d, wrist, Gun.pose(d.source).blend(Rock.pose(d.source), d.in(0, 1)), view)
}

// crossing returns forearms crossed over the chest or just under the chin.
func crossing(d dice) (inner, outer armPose) {
	shape := [...]Shape{Rock, Paper, Relaxed}[d.pick(3)]
	slope, height, past := d.in(25, 58), d.in(30, 180), d.in(10, 95)
	palm := [...]vec{xyz(0, 0, 1), xyz(0.7, 0.7, 0.4)}[d.pick(2)]
	arm := func(depth float32) armPose {
		sin, cos := sincos(slope + d.about(7))
		along := xyz(cos, -sin, -0.1).Unit()
		wrist := d.wobble(xyz(past, height, depth), 14)
		return armPose{wrist.Sub(along.Mul(forearmLength)), wrist, shape.pose(d.source), View{d.wobble(along, 0.2), d.wobble(palm, 0.35)}}
	}
	depth := d.in(-230, -150)
	return arm(depth), arm(depth - 55)
}
