package train

import (
	"math/rand/v2"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/posture"
)

// Few pictures show a whole player, so most hands are given synthetic arms.

// An armRange is where an arm's elbow and wrist may be, in shoulder widths from between the shoulders:
// X outward on the arm's own side, Y down.
type armRange struct{ elbow, wrist box }

type box struct{ left, right, top, bottom float32 }

var (
	idle    = armRange{box{0.45, 0.9, 0.55, 1.1}, box{0, 1, 0.85, 1.8}}
	showing = armRange{box{0.4, 1.25, 0.2, 1.1}, box{-0.15, 1.4, -0.9, 0.9}}
	low     = armRange{box{0.45, 1, 0.5, 1.1}, box{0.1, 0.9, 0.35, 0.9}}
	raised  = armRange{box{0.45, 1.15, 0.2, 0.85}, box{0.3, 1.05, -0.75, -0.08}}
	aiming  = armRange{box{0.35, 1.1, 0.15, 0.95}, box{0, 1.05, -0.2, 0.8}}
	crossed = armRange{box{0.1, 0.75, 0.45, 1.05}, box{-0.6, -0.02, -0.35, 0.5}}
)

// shoulderWidth is in pixels, though features depend on no scale.
const shoulderWidth = 200

func (b box) draw(rng *rand.Rand, outward float32) hand.Point {
	return hand.Point{X: outward * between(rng, b.left, b.right), Y: between(rng, b.top, b.bottom)}.Mul(shoulderWidth)
}

// augmentArms returns a player with an arm in each reach, and the hands on them in order.
func augmentArms(rng *rand.Rand, first, second armRange, hands ...hand.Hand) posture.Posture {
	p := posture.Posture{Hands: hands, Arms: new(posture.Arms)}
	side := rng.IntN(2)
	for i, r := range [...]armRange{first, second} {
		arm, outward := &p.Arms[side], float32(1-2*side)
		arm.Shoulder = posture.Joint{Point: hand.Point{X: outward * shoulderWidth / 2, Y: normal(rng, 8)}, Visibility: 1}
		arm.Elbow = posture.Joint{Point: r.elbow.draw(rng, outward), Visibility: max(rng.Float32(), rng.Float32())}
		arm.Wrist = posture.Joint{Point: r.wrist.draw(rng, outward), Visibility: max(rng.Float32(), rng.Float32(), rng.Float32())}
		if r == idle {
			arm.Elbow.Visibility, arm.Wrist.Visibility = rng.Float32(), min(rng.Float32(), rng.Float32())
		}
		if i < len(hands) {
			attach(rng, &hands[i], arm, r)
		}
		side = 1 - side
	}
	return p
}

// attach moves a hand to the end of an arm. One that is held out toward the lens looks larger.
func attach(rng *rand.Rand, h *hand.Hand, arm *posture.Arm, r armRange) {
	s, size := &h.Landmarks, between(rng, 0.17, 0.36)
	switch r {
	case crossed, raised, idle:
		turn(h, cameraAxis, arm.Elbow.Heading(arm.Wrist.Point)-s[hand.Wrist].Heading(s[hand.MiddleMCP])+normal(rng, 18*degree))
	default:
		size *= between(rng, 1, 1.9)
	}
	scale, wrist := size*shoulderWidth/posture.PalmSize(s), s[hand.Wrist]
	at := arm.Wrist.Add(hand.Point{X: normal(rng, 14), Y: normal(rng, 14)})
	for j, p := range s {
		s[j] = at.Add(p.Sub(wrist).Mul(scale))
	}
}
