package occlusion

import (
	"math"
	"math/rand/v2"

	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/internal/face"
)

// Portrait cuts a face out of f, with some room around it.
func Portrait(f *frame.Frame, of *face.Face) *frame.Frame {
	const room = 1.3
	return frame.FromImage(f.Image().SubImage(around(of.Region.Centre, room*of.Region.Side/2)))
}

// Webcam returns f as some poor camera would show it: in other light, smeared, grainy and compressed.
func Webcam(rng *rand.Rand, f *frame.Frame) (*frame.Frame, error) {
	var curves [3][256]float32
	gain, gamma, lift := between(rng, 0.35, 1.4), between(rng, 0.7, 1.9), between(rng, -25, 20)
	for c := range curves {
		cast := between(rng, 0.85, 1.15)
		for level := range curves[c] {
			curves[c][level] = 255 * gain * cast * float32(math.Pow(float64(level)/255, float64(gamma)))
		}
	}
	slope, grain, smear := between(rng, -0.6, 0.6), between(rng, 0, 5), 1+max(rng.IntN(10)-5, 0)

	out := frame.New(f.Width, f.Height)
	for i := range out.Pix {
		x := i / 3 % f.Width
		var level float32
		for back := range smear {
			level += curves[i%3][f.Pix[i-3*min(back, x)]] / float32(smear)
		}
		level *= 1 + slope*(2*float32(x)/float32(f.Width)-1)
		out.Pix[i] = byte(min(max(level+lift+grain*float32(rng.NormFloat64()), 0), 255))
	}
	data, err := out.JPEG(50 + rng.IntN(40))
	if err != nil {
		return nil, err
	}
	return out, out.Decode(data)
}
