package track

import (
	"image"
	"image/color"
	"math"
	"testing"

	"gocv.io/x/gocv"
	"pgregory.net/rapid"

	"github.com/handplay/handplay/vision/hand"
)

func waves(width, height int) *Frame {
	f := &Frame{Pix: make([]byte, 3*width*height), Width: width, Height: height}
	for i := range f.Pix {
		x, y := i/3%width, i/3/width
		f.Pix[i] = byte(128 + 120*math.Sin(float64(x+2*y+30*(i%3))/9))
	}
	return f
}

func TestACropAgreesWithOpenCV(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const side = 16
		f := waves(rapid.IntRange(1, 60).Draw(t, "width"), rapid.IntRange(1, 60).Draw(t, "height"))
		number := func(low, high float32) float32 { return rapid.Float32Range(low, high).Draw(t, "number") }
		r := Region{Centre: hand.Point{X: number(-20, 80), Y: number(-20, 80)}, Side: number(2, 120), Angle: number(-4, 4)}
		border, size := Border(rapid.IntRange(0, 1).Draw(t, "border")), rapid.IntRange(3, 4).Draw(t, "bytes")
		got := make([]byte, side*side*size)
		r.Crop(f, border, got, side)

		from, _ := gocv.NewMatFromBytes(f.Height, f.Width, gocv.MatTypeCV8UC3, f.Pix)
		matrix, to := gocv.NewMatWithSize(2, 3, gocv.MatTypeCV32F), gocv.NewMat()
		defer from.Close()
		defer matrix.Close()
		defer to.Close()
		origin, step := r.Project(hand.Point{X: 0.5, Y: 0.5}, side), Turn(hand.Point{X: r.Side / side}, r.Angle)
		for i, v := range []float32{step.X, -step.Y, origin.X - 0.5, step.Y, step.X, origin.Y - 0.5} {
			matrix.SetFloatAt(i/3, i%3, v)
		}
		kind := map[Border]gocv.BorderType{Black: gocv.BorderConstant, Nearest: gocv.BorderReplicate}[border]
		if err := gocv.WarpAffineWithParams(from, &to, matrix, image.Pt(side, side), gocv.InterpolationLinear|gocv.WarpInverseMap, kind, color.RGBA{}); err != nil {
			t.Fatal(err)
		}
		// The two round a position differently, which counts most beside a black border.
		allowed := map[Border]float64{Black: 16, Nearest: 2}[border]
		for i, want := range to.ToBytes() {
			if level := got[i/3*size+2-i%3]; math.Abs(float64(level)-float64(want)) > allowed {
				t.Fatalf("byte %d is %d, want %d", i, level, want)
			}
		}
	})
}

func BenchmarkCrop(b *testing.B) {
	f, input := waves(640, 480), make([]byte, 4*128*128)
	for b.Loop() {
		Region{Centre: hand.Point{X: 320, Y: 240}, Side: 250, Angle: 0.4}.Crop(f, Nearest, input, 128)
	}
}
