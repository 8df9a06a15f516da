package mannequin

import (
	"math"
	"math/rand/v2"

	"github.com/handplay/handplay/vision/hand"
)

// A vec is a place in millimetres, or a direction.
type vec = hand.Point

func xyz(x, y, z float32) vec { return vec{X: x, Y: y, Z: z} }

func mix(a, b vec, t float32) vec { return a.Add(b.Sub(a).Mul(t)) }

func sincos(degrees float32) (sin, cos float32) {
	s, c := math.Sincos(float64(degrees) * math.Pi / 180)
	return float32(s), float32(c)
}

// turn rotates two perpendicular directions so that a moves toward b.
func turn(a, b vec, degrees float32) (vec, vec) {
	sin, cos := sincos(degrees)
	return a.Mul(cos).Add(b.Mul(sin)), b.Mul(cos).Sub(a.Mul(sin))
}

// square returns the direction nearest v that is at right angles to the unit vector axis.
func square(v, axis vec) vec { return v.Sub(axis.Mul(v.Dot(axis))).Unit() }

func abs(x float32) float32 { return max(x, -x) }

// A lens projects millimetres, measured from the point it is focused on, to pixels.
type lens struct {
	centre   vec     // the pixel at which that point appears
	scale    float32 // pixels a millimetre there
	distance float32 // from the lens to there
}

func (l lens) scaleAt(p vec) float32 {
	return l.scale * l.distance / max(l.distance+p.Z, l.distance/4)
}

func (l lens) project(p vec) vec {
	k := l.scaleAt(p)
	return l.centre.Add(xyz(p.X*k, p.Y*k, p.Z*(k+l.scale)/2))
}

// random make the choices that tell one person from the next. Without a source
// they always choose the middle of a range and the first of a list, which is
// how each gesture gets its canonical form.
type random struct{ source *rand.Rand }

func (d random) in(low, high float32) float32 {
	if d.source == nil {
		return (low + high) / 2
	}
	return low + (high-low)*d.source.Float32()
}

func (d random) about(spread float32) float32 { return d.in(-spread, spread) }

func (d random) wobble(v vec, spread float32) vec {
	return v.Add(xyz(d.about(spread), d.about(spread), d.about(spread)))
}

func (d random) pick(n int) int {
	if d.source == nil {
		return 0
	}
	return d.source.IntN(n)
}

func (d random) sometimes(chance float32) bool {
	return d.source != nil && d.source.Float32() < chance
}
