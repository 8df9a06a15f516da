// Package mannequin draws a posable hand, and a whole figure, well enough for
// the real networks to take them for a person's.
//
// It supplies training pictures of rare gestures, test fixtures that need no
// outside file, the demo, and the page's pictures. It is never used to measure
// accuracy. The same random source always gives the same picture.
package mannequin

import (
	"math/rand/v2"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/mannequin/internal/clay"
)

// A Hand is one person's hand, posed and turned. The zero Hand is a flat right
// hand, upright, with its palm to the lens.
type Hand struct {
	pose  handPose
	View  View
	Build Build
	side  hand.Side
}

// RandomHand returns either hand of some person making the shape, seen from anywhere.
func RandomHand(r *rand.Rand, s Shape) Hand {
	h := Hand{pose: s.pose(r), View: Anywhere.View(r), Build: randomBuild(r), side: hand.Right}
	if r.IntN(2) == 0 {
		h.side = hand.Left
	}
	return h
}

// Canonical returns a right hand making the shape as clearly as it can be shown.
func Canonical(s Shape) Hand {
	h := Hand{pose: s.pose(nil), side: hand.Right}
	switch s {
	case Rock:
		h.View = View{xyz(0.1, -1, -0.15), xyz(-0.2, 0, -1)}
	case Lizard:
		h.View = View{xyz(-0.35, -1, 0), xyz(-1, 0, -0.2)}
	case Gun:
		h.View = View{xyz(-1, -0.1, -0.1), xyz(0, 0, -1)}
	case ThumbsUp:
		h.View = View{xyz(-1, 0.25, -0.2), xyz(0, 0, -1)}
	}
	return h
}

// World returns the joints in metres from the middle of the hand, on the
// picture's axes, as hand.Hand.World has them. It draws nothing.
func (h Hand) World() hand.Skeleton {
	joints := h.place(vec{}).joints
	centre := joints[hand.Wrist]
	for digit := range digits {
		centre = centre.Add(joints[base(digit)+1])
	}
	for j := range joints {
		joints[j] = joints[j].Sub(centre.Mul(1.0 / 6)).Mul(0.001)
	}
	return joints
}

// A placed hand is an armature moved into the scene.
type placed struct {
	armature
	build                Build
	thumb, fingers, palm vec // the hand's own axes
	forearm              vec // the direction from the wrist to the elbow
}

func (h Hand) place(wrist vec) *placed {
	p := &placed{armature: *h.Build.pose(h.pose), build: h.Build}
	p.thumb, p.fingers, p.palm = h.View.axes()
	if h.side == hand.Left {
		p.thumb.X, p.fingers.X, p.palm.X = -p.thumb.X, -p.fingers.X, -p.palm.X
	}
	for j := range p.joints {
		p.joints[j] = wrist.Add(p.direction(p.joints[j]))
		p.pads[j] = p.direction(p.pads[j])
	}
	pose := h.pose.limited()
	p.forearm, _ = turn(p.fingers.Mul(-1), p.palm, pose.Bend)
	p.forearm, _ = turn(p.forearm, p.thumb, pose.Tilt)
	return p
}

// direction takes v from the hand's own space to the scene's.
func (p *placed) direction(v vec) vec {
	return p.thumb.Mul(v.X).Add(p.fingers.Mul(v.Y)).Add(p.palm.Mul(v.Z))
}

// at returns the place in the scene of a spot on an average palm.
func (p *placed) at(x, y, z float32) vec {
	return p.joints[hand.Wrist].Add(p.direction(xyz(x*(1+p.build.Width), y, z)))
}

// A scene is a canvas seen through a lens, so that bodies are given in millimetres.
type scene struct {
	lens
	canvas *clay.Canvas
}

func (s scene) add(c clay.Capsule) {
	c.RA *= s.scaleAt(c.A)
	c.RB *= s.scaleAt(c.B)
	c.Melt *= s.scale
	c.A, c.B = s.project(c.A), s.project(c.B)
	s.canvas.Add(c)
}
