package feed

import (
	"math"
	"slices"
	"testing"

	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/hand"
)

func near(a, b []float32) bool {
	return slices.EqualFunc(a, b, func(a, b float32) bool { return math.Abs(float64(a-b)) < 0.002 })
}

func TestLandmarksAreEncodedAsDocumented(t *testing.T) {
	var h hand.Hand
	for i := range h.Landmarks {
		h.Landmarks[i] = hand.Point{X: 100, Y: 50}
	}
	h.Landmarks[hand.LittleTip] = hand.Point{X: 120, Y: 10, Z: -80}
	h.World[hand.LittleTip] = hand.Point{X: 0.01, Y: 0.02, Z: 0.03}
	for _, c := range []struct {
		encoding models.Encoding
		last     []float32
	}{
		{models.FromWrist, []float32{0.5, -1}},
		{models.FromWrist, []float32{0.25, -0.5, -1}},
		{models.InFrame, []float32{0.6, 0.1, -0.4}},
		{models.FromCorner, []float32{0.1, 0}},
		{models.InPixels, []float32{120, 10, -80}},
		{models.InMetres, []float32{0.01, 0.02, 0.03}},
	} {
		input := make([]float32, hand.Joints*len(c.last))
		Landmarks(input, h, models.Info{Encoding: c.encoding}, 200, 100)
		if got := input[len(input)-len(c.last):]; !near(got, c.last) {
			t.Errorf("%s gives the last joint as %v, want %v", c.encoding, got, c.last)
		}
	}
}

// flag is three pixels in a row: blue, red and blue.
var flag = &frame.Frame{Pix: []byte{255, 0, 0, 0, 0, 255, 255, 0, 0}, Width: 3, Height: 1}

func TestAClassifierSeesTheMiddleInRGB(t *testing.T) {
	for encoding, want := range map[models.Encoding][]float32{
		models.Unit: {1, 0, 0}, models.Signed: {1, -1, -1}, models.Bytes: {255, 0, 0}, models.ImageNet: {2.249, -2.036, -1.804},
	} {
		got := make([]float32, 3)
		if err := Middle(got, flag, models.Raster{Width: 1, Height: 1, Channels: 3}, encoding); err != nil || !near(got, want) {
			t.Errorf("%s gives red as %v, %v; want %v", encoding, got, err, want)
		}
	}
	grey := make([]float32, 1)
	if err := Middle(grey, flag, models.Raster{Width: 1, Height: 1, Channels: 1}, models.Unit); err != nil || !near(grey, []float32{0.299}) {
		t.Errorf("red in grey is %v, %v", grey, err)
	}
}

func TestADetectorSeesAllOfTheFrameBetweenGreyBars(t *testing.T) {
	got := make([]float32, 27)
	if err := Letterbox(got, flag, models.Raster{Width: 3, Height: 3, Channels: 3, Planar: true}, models.Bytes); err != nil {
		t.Fatal(err)
	}
	bar := []float32{114, 114, 114}
	want := slices.Concat(bar, []float32{0, 255, 0}, bar, bar, []float32{0, 0, 0}, bar, bar, []float32{255, 0, 255}, bar)
	if !near(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
