// Package frame reads pictures, videos and cameras as upright frames of BGR pixels, and writes them.
//
// A frame's pixels are plain Go memory, so there is nothing to close. Importing the package
// silences OpenCV's and FFmpeg's logs and turns off OpenCV's thread pool: failures come back as
// errors, and callers spread whole frames over the cores.
package frame

import (
	"errors"
	"image"
	"image/draw"
	"runtime"
	"slices"
	"time"

	"gocv.io/x/gocv"

	"github.com/handplay/handplay/vision/frame/internal/ffmpeg"
	"github.com/handplay/handplay/vision/frame/internal/opencv"
	"github.com/handplay/handplay/vision/frame/internal/turbojpeg"
)

func init() {
	opencv.Quiet()
	ffmpeg.Quiet()
}

const channels = 3

var errNoPixels = errors.New("the frame has no pixels")

// A Frame is one upright picture.
type Frame struct {
	Pix           []byte // blue, green and red of each pixel, in rows with no padding
	Width, Height int
	Time          time.Duration // since the start of its video or camera; zero for a still
}

// New returns a black frame.
func New(width, height int) *Frame {
	f := new(Frame)
	f.resize(width, height)
	return f
}

// FromImage copies an image. What is transparent shows white, as on a page.
func FromImage(img image.Image) *Frame {
	f := new(Frame)
	f.setImage(img, 1)
	return f
}

// Image returns a copy of the frame for the standard library's use.
func (f *Frame) Image() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, f.Width, f.Height))
	for i := range f.Width * f.Height {
		bgr, rgba := f.Pix[channels*i:][:channels], img.Pix[4*i:][:4]
		rgba[0], rgba[1], rgba[2], rgba[3] = bgr[2], bgr[1], bgr[0], 0xff
	}
	return img
}

// Clone returns a copy that shares no memory with f.
func (f *Frame) Clone() *Frame {
	clone := *f
	clone.Pix = slices.Clone(f.Pix)
	return &clone
}

// JPEG encodes the frame at a quality from 1 to 100.
func (f *Frame) JPEG(quality int) ([]byte, error) {
	if !f.whole() {
		return nil, errNoPixels
	}
	return turbojpeg.Encode(f.Pix, f.Width, f.Height, min(max(quality, 1), 100))
}

// Shrunk returns a copy whose longer side is maxSide, or f itself if it is no larger than that.
func (f *Frame) Shrunk(maxSide int) *Frame {
	side := max(f.Width, f.Height)
	if side <= maxSide || !f.whole() {
		return f
	}
	scaled := func(n int) int { return max(1, (n*maxSide+side/2)/side) }
	small := New(scaled(f.Width), scaled(f.Height))
	small.Time = f.Time
	f.scaleInto(small)
	return small
}

// Mirrored returns a copy with left and right exchanged.
func (f *Frame) Mirrored() *Frame {
	mirrored := f.Clone()
	mirrored.orient(flippedAcross)
	return mirrored
}

// Columns returns a copy of some columns, or f itself if that is all of them.
func (f *Frame) Columns(left, width int) *Frame {
	if width == f.Width {
		return f
	}
	strip := &Frame{Width: width, Height: f.Height, Time: f.Time}
	for row := range slices.Chunk(f.Pix, channels*f.Width) {
		strip.Pix = append(strip.Pix, row[channels*left:][:channels*width]...)
	}
	return strip
}

func (f *Frame) whole() bool {
	return f.Width > 0 && f.Height > 0 && len(f.Pix) == f.Width*f.Height*channels
}

// resize sets the frame's size, keeping its memory if that is enough. The pixels are left undefined.
func (f *Frame) resize(width, height int) {
	n := width * height * channels
	if cap(f.Pix) < n {
		f.Pix = make([]byte, n)
	}
	f.Pix, f.Width, f.Height = f.Pix[:n], width, height
}

// setImage copies an image, with each square of by×by pixels averaged into one.
func (f *Frame) setImage(img image.Image, by int) {
	bounds := img.Bounds()
	f.resize(reduced(bounds.Dx(), by), reduced(bounds.Dy(), by))
	// A band of rows at a time, so that a large photograph is not held a third time.
	rgba, band := image.NewRGBA(image.Rect(0, 0, bounds.Dx(), by)), New(bounds.Dx(), by)
	for y := range f.Height {
		band.resize(bounds.Dx(), min(by, bounds.Dy()-y*by))
		draw.Draw(rgba, rgba.Rect, img, bounds.Min.Add(image.Pt(0, y*by)), draw.Src)
		for i := range band.Width * band.Height {
			from, to := rgba.Pix[4*i:][:4], band.Pix[channels*i:][:channels]
			white := 0xff - from[3] // the colours are premultiplied
			to[0], to[1], to[2] = from[2]+white, from[1]+white, from[0]+white
		}
		band.scaleInto(&Frame{Pix: f.Pix[y*f.Width*channels:][:f.Width*channels], Width: f.Width, Height: 1})
	}
}

// reduced divides a length, rounding up.
func reduced(length, by int) int { return (length + by - 1) / by }

// scaleInto fills a frame of any size with f's picture.
func (f *Frame) scaleInto(into *Frame) {
	f.withMat(func(from gocv.Mat) {
		into.withMat(func(to gocv.Mat) {
			// Resize fails only for an empty picture.
			_ = gocv.Resize(from, &to, image.Pt(into.Width, into.Height), 0, 0, gocv.InterpolationArea)
		})
	})
}

func (f *Frame) setMat(m gocv.Mat) error {
	pix, err := m.DataPtrUint8()
	if err != nil || m.Empty() || m.Type() != gocv.MatTypeCV8UC3 {
		return errNoPixels
	}
	f.resize(m.Cols(), m.Rows())
	copy(f.Pix, pix)
	return nil
}

// withMat lends OpenCV the pixels of a whole frame for the length of a call.
func (f *Frame) withMat(use func(gocv.Mat)) {
	var pin runtime.Pinner
	pin.Pin(&f.Pix[0])
	defer pin.Unpin()
	m, _ := gocv.NewMatFromBytes(f.Height, f.Width, gocv.MatTypeCV8UC3, f.Pix) // fails only without pixels
	defer m.Close()
	use(m)
}
