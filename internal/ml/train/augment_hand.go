package train

import (
	"math"
	"math/rand/v2"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/posture"
)

// cameraAxis is the axis about which a picture turns, clockwise on the screen.
var cameraAxis = hand.Point{Z: 1}

const degree = math.Pi / 180

// rotate turns p about a unit axis.
func rotate(p, axis hand.Point, angle float32) hand.Point {
	sin, cos := math.Sincos(float64(angle))
	return p.Mul(float32(cos)).Add(axis.Cross(p).Mul(float32(sin))).Add(axis.Mul(axis.Dot(p) * float32(1-cos)))
}

// turn rotates a whole hand about its middle knuckle.
func turn(h *hand.Hand, axis hand.Point, angle float32) {
	x, y, z := rotate(hand.Point{X: 1}, axis, angle), rotate(hand.Point{Y: 1}, axis, angle), rotate(cameraAxis, axis, angle)
	for _, s := range [...]*hand.Skeleton{&h.Landmarks, &h.World} {
		pivot := s[hand.MiddleMCP]
		for j, p := range s {
			p = p.Sub(pivot)
			s[j] = pivot.Add(x.Mul(p.X)).Add(y.Mul(p.Y)).Add(z.Mul(p.Z))
		}
	}
}

// perturb makes h a slightly different hand: tilted, with other proportions, and read with other errors.
func perturb(rng *rand.Rand, h *hand.Hand) {
	axis := hand.Point{X: normal(rng, 1), Y: normal(rng, 1), Z: normal(rng, 1)}.Unit()
	turn(h, axis, normal(rng, 14*degree))
	fingers, noise := 1+normal(rng, 0.05), between(rng, 0, 0.035)
	for _, s := range [...]*hand.Skeleton{&h.Landmarks, &h.World} {
		spread := noise * posture.PalmSize(s) * 1.7 // of a uniform error with that deviation
		for base := hand.ThumbCMC; base < hand.Joints; base += 4 {
			length := fingers + between(rng, -0.05, 0.05)
			for j := base + 1; j < base+4; j++ {
				s[j] = s[base].Add(s[j].Sub(s[base]).Mul(length))
			}
		}
		for j := range s {
			s[j] = s[j].Add(hand.Point{X: between(rng, -1, 1), Y: between(rng, -1, 1), Z: between(rng, -1, 1)}.Mul(spread))
		}
	}
	if chance(rng, 0.25) { // as an exported model is given it
		h.World, h.Score = h.Landmarks, 1
	}
}

// copyProportions gives each bone of a skeleton the length, in palms, that it has in another.
func copyProportions(s, from *hand.Skeleton) {
	before, scale := *s, posture.PalmSize(s)/posture.PalmSize(from)
	for j := hand.ThumbCMC; j < hand.Joints; j++ {
		parent := j - 1
		if (j-hand.ThumbCMC)%4 == 0 {
			parent = hand.Wrist
		}
		s[j] = s[parent].Add(before[j].Sub(before[parent]).Unit().Mul(scale * from[j].Sub(from[parent]).Len()))
	}
}

// spreadFingers swings the fingers of a flat hand sideways until the three gaps between them have the given
// angles, from the index finger's on. It makes a Spock of any real hand that shows paper.
func spreadFingers(h *hand.Hand, gaps [3]float32) {
	angles := [4]float32{-gaps[0] - gaps[1]/2, -gaps[1] / 2, gaps[1] / 2, gaps[1]/2 + gaps[2]}
	for _, s := range [...]*hand.Skeleton{&h.Landmarks, &h.World} {
		along := s[hand.MiddleTip].Sub(s[hand.MiddleMCP]).Add(s[hand.RingTip].Sub(s[hand.RingMCP])).Unit()
		axis := along.Cross(s[hand.LittleMCP].Sub(s[hand.IndexMCP])).Unit()
		across := axis.Cross(along)
		for i, angle := range angles {
			base := hand.IndexMCP + hand.Joint(4*i)
			finger := s[base+3].Sub(s[base])
			now := hand.Point{}.Heading(hand.Point{X: finger.Dot(along), Y: finger.Dot(across)})
			for j := base + 1; j < base+4; j++ {
				s[j] = s[base].Add(rotate(s[j].Sub(s[base]), axis, angle-now))
			}
		}
	}
}
