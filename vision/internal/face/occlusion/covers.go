package occlusion

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"golang.org/x/image/draw"

	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/hand"
)

// CutFromGreen cuts a hand out of a photograph of it on green.
func CutFromGreen(photo *frame.Frame) *image.RGBA {
	const greenest, reddest = -8, 4 // red less green, between which the edge fades
	cutout := photo.Image()
	for i := 0; i < len(cutout.Pix); i += 4 {
		pixel := cutout.Pix[i : i+4]
		alpha := ramp(greenest, reddest, float32(pixel[0])-float32(pixel[1]))
		for c, level := range pixel {
			pixel[c] = byte(float32(level) * alpha)
		}
	}
	return cutout
}

// Hand holds the cut-out of a hand at any angle over one eye or both.
func Hand(rng *rand.Rand, cutout *image.RGBA) Cover {
	size := sizeOf(cutout)
	centre := hand.Point{X: size.X * between(rng, 0.25, 0.75), Y: size.Y * between(rng, 0.35, 0.65)}
	span := max(size.X, size.Y) * between(rng, 0.22, 0.38)
	return Cover{picture: cutout, eyes: pair(centre, span, between(rng, 0, 2*math.Pi)), skinColoured: true}
}

// Cloth binds a strip of any photograph over both eyes, or slips it off one.
func Cloth(rng *rand.Rand, photo *frame.Frame) Cover {
	whole := photo.Image()
	size := sizeOf(whole)
	width := min(size.X, size.Y) * between(rng, 0.2, 1)
	height := width * between(rng, 0.25, 0.6)
	strip := image.NewRGBA(image.Rect(0, 0, int(width), int(height)))
	draw.Draw(strip, strip.Rect, whole, image.Pt(int(between(rng, 0, size.X-width)), int(between(rng, 0, size.Y-height))), draw.Src)
	centre := hand.Point{X: width * between(rng, 0.5, 0.5+float32(rng.IntN(2))/2), Y: height * between(rng, 0.4, 0.6)}
	return Cover{picture: strip, eyes: pair(centre, width/between(rng, 2, 3), between(rng, -0.15, 0.15)), skinColoured: rng.IntN(3) == 0}
}

// DarkGlasses are dark glasses, in which a photograph is faintly mirrored.
func DarkGlasses(rng *rand.Rand, photo *frame.Frame) Cover {
	return glasses(rng, photo, between(rng, 0.97, 1), between(rng, 0, 0.45))
}

// Spectacles are clear glasses, with a glint and a trace of a photograph mirrored in them.
func Spectacles(rng *rand.Rand, photo *frame.Frame) Cover {
	p := glasses(rng, photo, between(rng, 0, 0.25), 1)
	p.clear = true
	return p
}

// glasses draws lenses of some opacity, which mirror a photograph at some brightness.
func glasses(rng *rand.Rand, photo *frame.Frame, opacity, brightness float32) Cover {
	const width, height, span = 240, 100, 100
	picture, mirrored := image.NewRGBA(image.Rect(0, 0, width, height)), image.NewRGBA(image.Rect(0, 0, span, height))
	source := photo.Image()
	draw.ApproxBiLinear.Scale(mirrored, mirrored.Rect, source, source.Rect, draw.Src, nil)

	radius := hand.Point{X: between(rng, 35, 46), Y: between(rng, 22, 38)}
	squareness, rim := float64(between(rng, 2, 4)), between(rng, 0.04, 0.2)
	glint, glintSize, glintOpacity := hand.Point{X: between(rng, -25, 25), Y: between(rng, -15, 15)}, between(rng, 2, 9), between(rng, 0, 0.8)
	grey := byte(between(rng, 0, 12) * between(rng, 0, 16))
	for y := range height {
		for x := range width {
			// Both lenses mirror the same scene, so they are alike and not symmetrical.
			p := hand.Point{X: float32(x - (width-span)/2), Y: float32(y - height/2)}
			if x >= width/2 {
				p.X -= span
			}
			out := float32(math.Pow(math.Pow(math.Abs(float64(p.X/radius.X)), squareness)+math.Pow(math.Abs(float64(p.Y/radius.Y)), squareness), 1/squareness))
			bridge := out > 1 && y > height/2-12 && y < height/2-7
			switch {
			case bridge || out <= 1 && out > 1-rim:
				picture.SetRGBA(x, y, color.RGBA{grey, grey, grey, 255})
			case out <= 1:
				seen := mirrored.RGBAAt(int(p.X)+span/2, y)
				shine := glintOpacity * ramp(glintSize, glintSize/2, p.Sub(glint).Len())
				level := func(of float32) byte { return byte(of*opacity*(1-shine) + 255*shine) }
				dim := func(of byte) byte { return level(float32(of) * brightness) }
				picture.SetRGBA(x, y, color.RGBA{dim(seen.R), dim(seen.G), dim(seen.B), level(255)})
			}
		}
	}
	centre := hand.Point{X: width / 2, Y: height/2 - between(rng, 0, 8)}
	return Cover{picture: picture, eyes: pair(centre, span*between(rng, 0.92, 1.05), 0)}
}

func sizeOf(picture *image.RGBA) hand.Point {
	return hand.Point{X: float32(picture.Rect.Dx()), Y: float32(picture.Rect.Dy())}
}

// ramp rises from 0 to 1 as x goes from one value to another.
func ramp(from, to, x float32) float32 { return min(max((x-from)/(to-from), 0), 1) }
