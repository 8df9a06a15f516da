package models

import (
	"fmt"
	"slices"
)

// A Kind is what a classifier takes as input.
type Kind string

// The kinds. All but Posture are for models that other programs made.
const (
	Posture   Kind = "posture"   // the features of package posture
	Landmarks Kind = "landmarks" // the playing hand's 21 joints, as x, y or as x, y, z
	Picture   Kind = "picture"   // the middle of the frame
	Detector  Kind = "detector"  // all of the frame, in which the model finds boxes
)

// An Encoding is how landmarks or pixels are turned into the numbers that a model was trained on.
type Encoding string

// Encodings of Landmarks.
const (
	FromWrist  Encoding = "wrist"  // pixels from the wrist, over the largest of them
	InFrame    Encoding = "frame"  // fractions of the frame's width and height, as MediaPipe gives them
	FromCorner Encoding = "corner" // InFrame, less the least x and the least y
	InPixels   Encoding = "pixels" // the frame's pixels
	InMetres   Encoding = "world"  // MediaPipe's world landmarks
)

// Encodings of a Picture's or a Detector's RGB pixels.
const (
	Unit     Encoding = "unit"     // 0 to 1
	Signed   Encoding = "signed"   // -1 to 1
	Bytes    Encoding = "bytes"    // 0 to 255
	ImageNet Encoding = "imagenet" // Unit, standardised by that data set's means and deviations
)

// Encodings returns those that suit a kind of input.
func (k Kind) Encodings() []Encoding {
	switch k {
	case Landmarks:
		return []Encoding{FromWrist, InFrame, FromCorner, InPixels, InMetres}
	case Picture, Detector:
		return []Encoding{Unit, Signed, Bytes, ImageNet}
	}
	return nil
}

const (
	joints  = 21
	maxSide = 2048 // of a model's picture
)

// A Raster is the layout of a picture in a model's input.
type Raster struct {
	Width, Height int
	Channels      int  // 3 for RGB, 1 for grey
	Planar        bool // a channel at a time (NCHW), rather than a pixel at a time (NHWC)
}

// rasterOf reads an input's shape as one picture. A side that the shape leaves open is 0.
func rasterOf(shape []int) (r Raster, ok bool) {
	colours := func(n int) bool { return n == 1 || n == 3 }
	switch {
	case len(shape) != 4 || shape[0] > 1:
		return Raster{}, false
	case colours(shape[1]):
		return Raster{shape[3], shape[2], shape[1], true}, true
	case colours(shape[3]):
		return Raster{shape[2], shape[1], shape[3], false}, true
	}
	return Raster{}, false
}

func (r Raster) shape() []int {
	if r.Planar {
		return []int{1, r.Channels, r.Height, r.Width}
	}
	return []int{1, r.Height, r.Width, r.Channels}
}

// checkInput says whether a model of i's kind and encoding can have an input of the given shape.
func (i Info) checkInput(shape []int) error {
	switch i.Input {
	case Posture:
		if n := volume(shape); n > maxSide*maxSide {
			return fmt.Errorf("the model's input has the shape %v, which is far too large", shape)
		}
		return nil
	case Landmarks:
		if n := volume(shape); n != 2*joints && n != 3*joints {
			return fmt.Errorf("the model's input has the shape %v, which is neither a hand's landmarks (42 or 63 numbers) nor one picture", shape)
		}
	case Picture, Detector:
		if r, ok := rasterOf(shape); !ok || min(r.Width, r.Height) < 1 || max(r.Width, r.Height) > maxSide {
			return fmt.Errorf("the model's input has the shape %v, which is not one picture of up to %d pixels a side", shape, maxSide)
		}
	default:
		return fmt.Errorf("the model's input is of the kind %q, which this handplay does not know: upgrade it", i.Input)
	}
	if known := i.Input.Encodings(); !slices.Contains(known, i.Encoding) {
		return fmt.Errorf("the encoding %q does not suit a %s model: choose one of %v", i.Encoding, i.Input, known)
	}
	return nil
}

// volume returns how many numbers a shape holds, taking an open size as 1. It saturates, since
// shapes come from files.
func volume(shape []int) int {
	const plenty = 1 << 30
	n := 1
	for _, side := range shape {
		n = min(n*min(max(side, 1), plenty), plenty)
	}
	return n
}
