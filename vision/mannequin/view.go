package mannequin

import (
	"math/rand/v2"

	"github.com/handplay/handplay/vision/hand"
)

// A View is which way a right hand faces, on the picture's axes: X to the right,
// Y down, Z away from the lens. A left hand is its mirror image. The zero View
// is upright with the palm to the lens.
type View struct {
	Fingers hand.Point // from the wrist to the knuckles
	Palm    hand.Point // out of the palm; it need not be square to Fingers
}

// An Aim is a family of views, named for where straight fingers would point.
type Aim int

// The aims.
const (
	Anywhere Aim = iota // any of the others, or between them
	Up
	Sideways
	AtLens
	Down
)

// View returns a view with that aim, turned about the forearm at random.
func (a Aim) View(r *rand.Rand) View {
	d := random{r}
	fingers := a.direction(d)
	return View{fingers, square(d.wobble(xyz(0, 0, -0.15), 1), fingers)}
}

// Holding returns a view with that aim in which a gun is held as people hold
// one: thumb on top when level, and turned any way when it points up or down.
func (a Aim) Holding(r *rand.Rand) View {
	d := random{r}
	fingers := a.direction(d)
	thumb := d.wobble(xyz(0, -1, 0), 0.6)
	if abs(fingers.Y) > 0.7 {
		thumb = d.wobble(xyz(0.2, 0, 0.3), 1)
	}
	return View{fingers, thumb.Cross(fingers).Unit()}
}

func (a Aim) direction(d random) vec {
	switch a {
	case Up:
		return xyz(d.about(0.5), -1, d.in(-0.5, 0.25)).Unit()
	case Sideways:
		across := float32(1)
		if d.sometimes(0.35) {
			across = -1
		}
		return xyz(across, d.in(-0.38, 0.25), d.in(-0.8, 0.2)).Unit()
	case AtLens:
		return xyz(d.about(0.5), d.in(-0.38, 0.25), -1).Unit()
	case Down:
		return xyz(d.about(0.6), 1, d.in(-0.6, 0.2)).Unit()
	default:
		return xyz(d.about(1), d.in(-1, 0.4), d.in(-0.9, 0.25)).Unit()
	}
}

// blend returns the view the share t of the way from v to w.
func (v View) blend(w View, t float32) View {
	_, fromFingers, fromPalm := v.axes()
	_, toFingers, toPalm := w.axes()
	return View{mix(fromFingers, toFingers, t), mix(fromPalm, toPalm, t)}
}

// axes returns where the axes of a right hand's own space point.
func (v View) axes() (thumb, fingers, palm vec) {
	if fingers = v.Fingers.Unit(); fingers == (vec{}) {
		fingers = xyz(0, -1, 0)
	}
	for _, palm = range [...]vec{v.Palm, xyz(0, 0, -1), xyz(0, 1, 0)} {
		if palm.Cross(fingers).Len() > 1e-3 {
			break
		}
	}
	palm = square(palm, fingers)
	return fingers.Cross(palm), fingers, palm
}
