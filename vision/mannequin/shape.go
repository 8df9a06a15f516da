package mannequin

import (
	"math/rand/v2"

	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/hand"
)

// A Shape is something that one hand can do, whichever way it faces.
type Shape string

// The shapes that mean something in a game. The throws are named as their labels are.
const (
	Rock     Shape = gesture.Rock
	Paper    Shape = gesture.Paper
	Scissors Shape = gesture.Scissors
	Lizard   Shape = gesture.Lizard
	Spock    Shape = gesture.Spock
	Pointing Shape = "pointing" // the index finger alone
	Gun      Shape = "gun"      // one barrel or two; two lie together, unlike scissors
)

// The shapes that are no move.
const (
	ThumbsUp Shape = "thumbs_up"
	OK       Shape = "ok"
	Three    Shape = "three"
	Horns    Shape = "horns"
	CallMe   Shape = "call_me"
	Pinky    Shape = "pinky"
	Claw     Shape = "claw"
	Relaxed  Shape = "relaxed"
)

// Others returns the shapes that are no move.
func Others() []Shape { return []Shape{ThumbsUp, OK, Three, Horns, CallMe, Pinky, Claw, Relaxed} }

var shapes = map[Shape]func(random) handPose{
	Rock: rock, Paper: paper, Scissors: scissors, Lizard: lizard, Spock: spock, Pointing: pointing, Gun: gun,
	ThumbsUp: thumbsUp, OK: ok, Three: three, Horns: horns, CallMe: callMe, Pinky: pinky, Claw: claw, Relaxed: relaxed,
}

// pose returns the shape as some person might make it or, if r is nil, in its
// clearest form. An unknown shape is a relaxed hand.
func (s Shape) pose(r *rand.Rand) handPose {
	form, known := shapes[s]
	if !known {
		form = relaxed
	}
	d := random{r}
	p := form(d)
	p.Bend += d.about(22)
	p.Tilt += d.about(14)
	return p.limited()
}

// The fingers, as handPose.Fingers orders them.
const (
	index = iota
	middle
	ring
	little
)

// fist closes every finger, tightly or loosely.
func fist(d random) (p handPose) {
	knuckle, grip := d.in(68, 92), d.in(92, 108)
	for i := range p.Fingers {
		p.Fingers[i] = fingerPose{d.about(2), knuckle + d.about(5), grip + d.about(4), d.in(45, 72)}
	}
	return p
}

// flat holds every finger out, at the given spreads.
func flat(d random, spreads [4]float32) (p handPose) {
	knuckle, curve := d.in(-8, 16), d.in(-2, 12)
	for i, spread := range spreads {
		p.Fingers[i] = fingerPose{spread + d.about(1), knuckle + d.about(3), curve + d.about(3), curve/2 + d.about(3)}
	}
	return p
}

// raise is a fist with some fingers out, at the given spreads.
func raise(d random, spreads map[int]float32) handPose {
	p, out := fist(d), flat(d, [4]float32{})
	// Tendons are shared, so the fingers that stay down close less at the knuckle.
	slack := d.in(0, 22)
	for i := range p.Fingers {
		p.Fingers[i].Knuckle -= slack
		if spread, up := spreads[i]; up {
			p.Fingers[i] = out.Fingers[i]
			p.Fingers[i].Spread += spread
		}
	}
	return p
}

func thumbOut(d random) thumbPose {
	return thumbPose{d.in(38, 66), d.in(2, 24), d.in(0, 25), d.in(-8, 14), d.in(-22, 12)}
}

func thumbAlongside(d random) thumbPose {
	return thumbPose{d.in(26, 36), d.in(4, 20), d.in(-5, 15), d.in(16, 32), d.in(-8, 16)}
}

// thumbOver lays the thumb on the back of a closed finger's middle bone.
func thumbOver(d random, p handPose, finger int) thumbPose {
	a, pip := Build{}.pose(p), base(finger+1)+1
	on := mix(a.joints[pip], a.joints[pip+1], d.in(0.4, 0.9)).Sub(a.pads[pip+1].Mul(17))
	return reach(d.wobble(on, 3), xyz(-1, d.in(0.1, 0.7), 0))
}

// thumbBeside rests the thumb against the side of a closed finger.
func thumbBeside(d random, p handPose, finger int) thumbPose {
	a, pip := Build{}.pose(p), base(finger+1)+1
	on := mix(a.joints[pip], a.joints[pip+1], d.in(0, 0.6)).Add(xyz(18, 0, 0))
	return reach(d.wobble(on, 2), xyz(d.in(-0.7, -0.1), 0.7, 0.5))
}

func rock(d random) handPose {
	p := fist(d)
	switch d.pick(5) {
	case 0, 1:
		p.Thumb = thumbOver(d, p, middle-d.pick(2))
	case 2, 3:
		p.Thumb = thumbBeside(d, p, index)
	default: // tucked inside the fingers
		p.Thumb = reach(d.wobble(xyz(0, 66, 20), 4), xyz(-1, 0.2, -0.2))
	}
	return p
}

func paper(d random) handPose {
	fan := d.in(0, 12)
	if d.sometimes(0.4) {
		fan = d.in(-1.5, 1)
	}
	p := flat(d, [4]float32{1.2 * fan, 0.2 * fan, -0.8 * fan, -2 * fan})
	p.Thumb = thumbOut(d)
	if d.sometimes(0.65 - fan/20) {
		p.Thumb = thumbAlongside(d)
	}
	if d.sometimes(0.2) { // under a palm that faces down, the thumb hangs
		p.Thumb.Lift = d.in(22, 45)
	}
	return p
}

func spock(d random) handPose {
	gap, lean := d.in(17, 42), d.about(4)
	near, far := lean+0.45*gap, lean-0.55*gap
	p := flat(d, [4]float32{near - d.in(0, 4), near, far, far + d.in(-3, 4)})
	p.Thumb = thumbOut(d)
	if d.sometimes(0.35) {
		p.Thumb = thumbAlongside(d)
	}
	return p
}

func scissors(d random) handPose {
	gap := d.in(11, 38)
	p := raise(d, map[int]float32{index: 0.6 * gap, middle: -0.4 * gap})
	p.Fingers[middle].Knuckle += d.in(-4, 18)
	switch d.pick(5) {
	case 0, 1, 2:
		p.Thumb = thumbOver(d, p, ring)
	case 3:
		p.Thumb = thumbAlongside(d)
	default:
		p.Thumb = thumbOut(d)
	}
	return p
}

func lizard(d random) (p handPose) {
	knuckle, curve := d.in(52, 72), d.in(4, 26)
	if d.sometimes(0.45) {
		knuckle, curve = d.in(30, 60), d.in(22, 48)
	}
	for i := range p.Fingers {
		p.Fingers[i] = fingerPose{float32(i) - 1.5 + d.about(1.5), knuckle + d.about(3), curve + d.about(4), curve*0.6 + d.about(4)}
	}
	mouth := d.in(28, 62)
	if d.sometimes(0.4) {
		mouth = d.in(15, 22)
	}
	a := Build{}.pose(p)
	lip := mix(a.joints[hand.IndexTip], a.joints[hand.MiddleTip], d.in(0, 0.6))
	jaw := lip.Add(xyz(0, -mouth, 0))
	p.Thumb = reach(jaw, jaw.Sub(xyz(28, 40, 30)))
	p.Bend = d.in(0, 40)
	return p
}

func pointing(d random) handPose {
	p := raise(d, map[int]float32{index: d.in(-3, 8)})
	p.Fingers[index].Knuckle += d.in(-4, 14)
	p.Thumb = thumbOver(d, p, middle)
	if d.sometimes(0.4) {
		p.Thumb = thumbBeside(d, p, middle)
	}
	return p
}

func gun(d random) handPose {
	aim := d.in(-5, 5)
	barrels := map[int]float32{index: aim}
	if d.sometimes(0.45) {
		barrels[middle] = aim + d.in(0, 3)
	}
	p := raise(d, barrels)
	lean := d.in(-4, 22)
	for i := range p.Fingers {
		if _, out := barrels[i]; out {
			p.Fingers[i].Knuckle += lean
		}
	}
	p.Thumb = cocked(d)
	if d.sometimes(0.25) { // the hammer has fallen
		p.Thumb = thumbAlongside(d)
		p.Thumb.End += d.in(0, 45)
	}
	return p
}

func cocked(d random) thumbPose {
	return thumbPose{d.in(50, 74), d.in(2, 22), d.in(0, 20), d.in(-12, 8), d.in(-28, 6)}
}

func thumbsUp(d random) handPose {
	p := fist(d)
	p.Thumb = cocked(d)
	return p
}

func ok(d random) handPose {
	fan := d.in(3, 12)
	p := flat(d, [4]float32{0, 0, -fan, -2.2 * fan})
	p.Fingers[index] = fingerPose{4, d.in(40, 58), d.in(50, 70), d.in(30, 45)}
	p.Fingers[middle].Knuckle += d.in(5, 22)
	p.Thumb = reach(Build{}.pose(p).joints[hand.IndexTip].Add(xyz(2, -11, 3)), xyz(-0.4, 1, 0.2))
	return p
}

func three(d random) handPose {
	fan := d.in(4, 14)
	p := raise(d, map[int]float32{index: fan, middle: 0, ring: -fan})
	p.Thumb = thumbOver(d, p, little)
	return p
}

func horns(d random) handPose {
	p := raise(d, map[int]float32{index: d.in(0, 12), little: d.in(-22, -4)})
	p.Thumb = thumbOver(d, p, middle)
	if d.sometimes(0.4) {
		p.Thumb = thumbOut(d)
	}
	return p
}

func callMe(d random) handPose {
	p := raise(d, map[int]float32{little: d.in(-34, -12)})
	p.Thumb = cocked(d)
	return p
}

func pinky(d random) handPose {
	p := raise(d, map[int]float32{little: d.in(-18, 0)})
	p.Thumb = thumbOver(d, p, middle)
	return p
}

func claw(d random) handPose {
	fan := d.in(6, 13)
	p := flat(d, [4]float32{1.2 * fan, 0.2 * fan, -0.8 * fan, -2 * fan})
	hook := d.in(52, 80)
	for i := range p.Fingers {
		p.Fingers[i].Middle, p.Fingers[i].End = hook+d.about(8), d.in(35, 60)
	}
	p.Thumb = thumbOut(d)
	p.Thumb.End = d.in(30, 65)
	return p
}

// relaxed curls each finger a little more than the one before.
func relaxed(d random) (p handPose) {
	curl, cascade := d.in(24, 42), d.in(4, 10)
	for i := range p.Fingers {
		n := float32(i)
		p.Fingers[i] = fingerPose{6 - 5*n + d.about(3), 0.5*curl + 0.7*cascade*n + d.about(5), curl + cascade*n + d.about(6), curl/2 + d.about(6)}
	}
	p.Thumb = thumbPose{d.in(28, 48), d.in(10, 30), d.in(0, 20), d.in(8, 25), d.in(5, 30)}
	return p
}
