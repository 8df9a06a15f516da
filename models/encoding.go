package models

import (
	"errors"
	"math"

	"github.com/handplay/handplay/models/internal/onnx"
	"github.com/handplay/handplay/models/internal/tflite"
)

// ErrNoEncoding is Import's error for a model of pictures whose file does not say how to scale them.
// A wrong scale gives wrong labels and no error, so none is guessed.
var ErrNoEncoding = errors.New("the file does not say how its pixels were scaled in training")

// statedEncoding returns the encoding of pixels that a model's file states, or "". The
// normalization is that of its TFLite metadata, if any.
func statedEncoding(parsed *onnx.File, normalization *tflite.Normalization) Encoding {
	// A first step that divides by 50 or more can only be meant for 0 to 255.
	const rescaling = 0.02
	input := parsed.Inputs[0]
	switch scale := parsed.InputScale(input.Name); {
	case input.Type == onnx.Uint8:
		return Bytes
	case normalization != nil:
		return encodingOf(*normalization)
	case scale > 0 && scale <= rescaling:
		return Bytes
	case len(ultralyticsNames(parsed.Metadata["names"])) > 0:
		return Unit
	}
	return ""
}

func encodingOf(n tflite.Normalization) Encoding {
	// EfficientNet-Lite's 127 and 128 pass for 127.5.
	near := func(got []float32, want [3]float32) bool {
		for channel, v := range want {
			if len(got) == 0 || !(math.Abs(float64(got[channel%len(got)]-v)) <= 0.5) {
				return false
			}
		}
		return true
	}
	for _, e := range Picture.Encodings() {
		if mean, deviation := e.Normalization(); near(n.Mean, mean) && near(n.Deviation, deviation) {
			return e
		}
	}
	return ""
}

// Normalization returns how an encoding of pixels turns red, green and blue from 0 to 255 into a
// model's numbers: (value - mean) / deviation.
func (e Encoding) Normalization() (mean, deviation [3]float32) {
	switch e {
	case ImageNet:
		return [3]float32{0.485 * 255, 0.456 * 255, 0.406 * 255}, [3]float32{0.229 * 255, 0.224 * 255, 0.225 * 255}
	case Signed:
		return [3]float32{127.5, 127.5, 127.5}, [3]float32{127.5, 127.5, 127.5}
	case Bytes:
		return [3]float32{}, [3]float32{1, 1, 1}
	}
	return [3]float32{}, [3]float32{255, 255, 255}
}
