package feed

import (
	"image"
	"math"

	"gocv.io/x/gocv"

	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision/frame"
)

// letterboxGrey is what YOLO is trained to see around a frame.
const letterboxGrey = 114

// Middle fills input with as much of the middle of f as has the raster's proportions.
func Middle(input []float32, f *frame.Frame, r models.Raster, encoding models.Encoding) error {
	whole := image.Pt(r.Width, r.Height)
	part := centred(whole, image.Pt(f.Width, f.Height))
	// Averaging, like the antialiased resizing that classifiers are trained with.
	c := canvas{input, r, levels(encoding)}
	return c.draw(f, part, image.Rectangle{Max: whole}, gocv.InterpolationArea)
}

// Letterbox fills input with all of f, between grey bars where its proportions differ.
func Letterbox(input []float32, f *frame.Frame, r models.Raster, encoding models.Encoding) error {
	c := canvas{input, r, levels(encoding)}
	for at := range r.Width * r.Height {
		c.set(at, letterboxGrey, letterboxGrey, letterboxGrey)
	}
	whole := image.Pt(f.Width, f.Height)
	return c.draw(f, image.Rectangle{Max: whole}, centred(whole, image.Pt(r.Width, r.Height)), gocv.InterpolationLinear)
}

// centred returns the largest rectangle of the given proportions in the middle of a space.
func centred(proportions, space image.Point) image.Rectangle {
	k := min(float64(space.X)/float64(proportions.X), float64(space.Y)/float64(proportions.Y))
	scaled := func(n int) int { return max(int(math.Round(k*float64(n))), 1) }
	size := image.Pt(scaled(proportions.X), scaled(proportions.Y))
	return image.Rectangle{Max: size}.Add(space.Sub(size).Div(2))
}

// A level maps a channel's bytes to a model's numbers.
type level struct{ scale, shift float32 }

func levels(encoding models.Encoding) (byChannel [3]level) {
	mean, deviation := encoding.Normalization()
	for c := range byChannel {
		byChannel[c] = level{1 / deviation[c], -mean[c] / deviation[c]}
	}
	return byChannel
}

type canvas struct {
	input []float32
	models.Raster
	levels [3]level
}

func (c *canvas) draw(f *frame.Frame, from, to image.Rectangle, how gocv.InterpolationFlags) error {
	whole, err := gocv.NewMatFromBytes(f.Height, f.Width, gocv.MatTypeCV8UC3, f.Pix)
	if err != nil {
		return err
	}
	defer whole.Close()
	part := whole.Region(from)
	defer part.Close()
	resized := gocv.NewMat()
	defer resized.Close()
	if err := gocv.Resize(part, &resized, to.Size(), 0, 0, how); err != nil {
		return err
	}
	bgr, err := resized.DataPtrUint8()
	if err != nil {
		return err
	}
	for y := to.Min.Y; y < to.Max.Y; y++ {
		for x := to.Min.X; x < to.Max.X; x++ {
			c.set(y*c.Width+x, float32(bgr[2]), float32(bgr[1]), float32(bgr[0]))
			bgr = bgr[3:]
		}
	}
	return nil
}

// set writes the pixel that comes at a given place in reading order.
func (c *canvas) set(at int, red, green, blue float32) {
	values := [3]float32{red, green, blue}
	if c.Channels == 1 {
		values[0] = 0.299*red + 0.587*green + 0.114*blue
	}
	first, step := at*c.Channels, 1
	if c.Planar {
		first, step = at, c.Width*c.Height
	}
	for i, l := range c.levels[:c.Channels] {
		c.input[first+i*step] = values[i]*l.scale + l.shift
	}
}
