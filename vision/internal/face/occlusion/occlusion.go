// Package occlusion draws things over the faces in photographs, to train and to test the detection of
// covered eyes: hands, cloth and dark glasses that hide them, and spectacles that do not.
package occlusion

import (
	"image"
	"math"
	"math/rand/v2"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/internal/face"
)

// A Cover is a cut-out that can be put on a face.
type Cover struct {
	picture      *image.RGBA
	eyes         [2]hand.Point // the places in the picture that go over the right eye and the left
	skinColoured bool          // it takes the colour of its wearer's skin
	clear        bool          // eyes can be seen through it
}

// On returns a copy of f with the cover on its face, and the share of each eye that is hidden.
func (p Cover) On(f *frame.Frame, found *face.Face) (worn *frame.Frame, hidden [2]float32) {
	right, left := found.Eyes[0].Centre, found.Eyes[1].Centre
	photo, picture := f.Image(), p.picture
	if p.skinColoured {
		nose := right.Add(left).Mul(0.5).Add(hand.Point{Y: left.Sub(right).Len() / 2})
		picture = tinted(picture, mean(photo, around(nose, left.Sub(right).Len()/3)))
	}
	layer := image.NewRGBA(photo.Rect)
	draw.ApproxBiLinear.Transform(layer, similarity(p.eyes, [2]hand.Point{right, left}), picture, picture.Rect, draw.Src, nil)
	draw.Draw(photo, photo.Rect, layer, image.Point{}, draw.Over)
	if !p.clear {
		for i, eye := range found.Eyes {
			hidden[i] = opacity(layer, around(eye.Centre, left.Sub(right).Len()/7))
		}
	}
	return frame.FromImage(photo), hidden
}

// similarity turns, scales and moves one pair of points onto another.
func similarity(from, to [2]hand.Point) f64.Aff3 {
	z := func(p hand.Point) complex128 { return complex(float64(p.X), float64(p.Y)) }
	turn := (z(to[1]) - z(to[0])) / (z(from[1]) - z(from[0]))
	shift := z(to[0]) - turn*z(from[0])
	return f64.Aff3{real(turn), -imag(turn), real(shift), imag(turn), real(turn), imag(shift)}
}

// pair returns two points span apart, about a centre, along a line at an angle in radians.
func pair(centre hand.Point, span, angle float32) [2]hand.Point {
	sin, cos := math.Sincos(float64(angle))
	half := hand.Point{X: float32(cos), Y: float32(sin)}.Mul(span / 2)
	return [2]hand.Point{centre.Sub(half), centre.Add(half)}
}

func around(p hand.Point, radius float32) image.Rectangle {
	return image.Rect(int(p.X-radius), int(p.Y-radius), int(p.X+radius)+1, int(p.Y+radius)+1)
}

// sum adds up the red, green, blue and alpha of a part of a picture.
func sum(picture *image.RGBA, part image.Rectangle) (total [4]float32) {
	part = part.Intersect(picture.Rect)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for i, level := range picture.Pix[picture.PixOffset(part.Min.X, y):][:4*part.Dx()] {
			total[i%4] += float32(level)
		}
	}
	return total
}

func opacity(picture *image.RGBA, part image.Rectangle) float32 {
	return sum(picture, part)[3] / float32(255*part.Dx()*part.Dy())
}

// mean is the colour of what is opaque in a part of a picture, from 0 to 1.
func mean(picture *image.RGBA, part image.Rectangle) [3]float32 {
	total := sum(picture, part)
	alpha := max(total[3], 1)
	return [3]float32{total[0] / alpha, total[1] / alpha, total[2] / alpha}
}

// tinted returns a copy of a picture whose mean colour is the one given.
func tinted(picture *image.RGBA, colour [3]float32) *image.RGBA {
	was, out := mean(picture, picture.Rect), image.NewRGBA(picture.Rect)
	for i := 0; i < len(out.Pix); i += 4 {
		alpha := picture.Pix[i+3]
		for c := range colour {
			out.Pix[i+c] = byte(min(float32(picture.Pix[i+c])*colour[c]/max(was[c], 0.01), float32(alpha)))
		}
		out.Pix[i+3] = alpha
	}
	return out
}

func between(rng *rand.Rand, low, high float32) float32 { return low + (high-low)*rng.Float32() }
