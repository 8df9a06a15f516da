// Package track holds what finding hands, faces and arms have in common: regions of a frame, crops
// of them for a network, and MediaPipe's single-shot detectors.
package track

import (
	"errors"
	"image"
	"image/color"
	"math"

	"gocv.io/x/gocv"

	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/hand"
)

// A Region is a turned square of a frame, in pixels.
type Region struct {
	Centre hand.Point
	Side   float32
	Angle  float32 // radians, clockwise on the screen
}

// Whole returns the smallest upright region that holds all of f.
func Whole(f *frame.Frame) Region {
	return Region{Centre: hand.Point{X: float32(f.Width) / 2, Y: float32(f.Height) / 2}, Side: float32(max(f.Width, f.Height))}
}

// Scaled returns r grown k times about its centre.
func (r Region) Scaled(k float32) Region {
	r.Side *= k
	return r
}

// Raised returns r moved toward its own top by a number of pixels.
func (r Region) Raised(pixels float32) Region {
	r.Centre = r.Centre.Add(Turn(hand.Point{Y: -pixels}, r.Angle))
	return r
}

// Project takes a point of r's crop, which is side pixels wide, to the frame.
func (r Region) Project(p hand.Point, side int) hand.Point {
	half := float32(side) / 2
	return Turn(p.Sub(hand.Point{X: half, Y: half}).Mul(r.Side/float32(side)), r.Angle).Add(r.Centre)
}

// Turn rotates p about the lens's axis, clockwise on the screen.
func Turn(p hand.Point, angle float32) hand.Point {
	sin, cos := math.Sincos(float64(angle))
	s, c := float32(sin), float32(cos)
	return hand.Point{X: p.X*c - p.Y*s, Y: p.X*s + p.Y*c, Z: p.Z}
}

// Bounds returns the centre and the size of the box around points that is turned by angle.
func Bounds(points []hand.Point, angle float32) (centre, size hand.Point) {
	low := Turn(points[0], -angle)
	high := low
	for _, p := range points[1:] {
		p = Turn(p, -angle)
		low.X, low.Y, high.X, high.Y = min(low.X, p.X), min(low.Y, p.Y), max(high.X, p.X), max(high.Y, p.Y)
	}
	low.Z, high.Z = 0, 0
	return Turn(low.Add(high).Mul(0.5), angle), high.Sub(low)
}

// A Border is what a crop shows beyond the frame.
type Border gocv.BorderType

// Detectors expect black, and landmark networks the nearest pixel.
const (
	Black   = Border(gocv.BorderConstant)
	Nearest = Border(gocv.BorderReplicate)
)

// Crop fills a network's input of side by side pixels, RGB or RGBA by its length, with r's part of f.
func (r Region) Crop(f *frame.Frame, border Border, input []byte, side int) error {
	kind, order := gocv.MatTypeCV8UC3, gocv.ColorBGRToRGB
	if len(input) == 4*side*side {
		kind, order = gocv.MatTypeCV8UC4, gocv.ColorBGRToRGBA
	}
	from, err := gocv.NewMatFromBytes(f.Height, f.Width, gocv.MatTypeCV8UC3, f.Pix)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := gocv.NewMatFromBytes(side, side, kind, input) // a view, not a copy
	if err != nil {
		return err
	}
	defer to.Close()
	warped := gocv.NewMat()
	defer warped.Close()

	// OpenCV counts from the centre of a pixel, and regions from its corner.
	origin := r.Project(hand.Point{X: 0.5, Y: 0.5}, side).Sub(hand.Point{X: 0.5, Y: 0.5})
	step := Turn(hand.Point{X: r.Side / float32(side)}, r.Angle)
	matrix := gocv.NewMatWithSize(2, 3, gocv.MatTypeCV32F)
	defer matrix.Close()
	cells, err := matrix.DataPtrFloat32()
	if err != nil {
		return err
	}
	copy(cells, []float32{step.X, -step.Y, origin.X, step.Y, step.X, origin.Y})

	flags := gocv.InterpolationLinear | gocv.WarpInverseMap
	return errors.Join(
		gocv.WarpAffineWithParams(from, &warped, matrix, image.Pt(side, side), flags, gocv.BorderType(border), color.RGBA{}),
		gocv.CvtColor(warped, &to, order),
	)
}
