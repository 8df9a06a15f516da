package train

import (
	"errors"
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"gocv.io/x/gocv"

	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/posture"
)

// minPresence is the landmark network's own threshold for a hand.
const minPresence = 0.5

// augmentImage reads h again from a worse picture of it: smaller, squashed, perhaps mirrored, blurred, grey
// or dim. The network's errors on such pictures are what the model must learn to ignore.
func augmentImage(r *vision.Recognizer, rng *rand.Rand, f *frame.Frame, h hand.Hand) (hand.Hand, error) {
	const span = 5 // palms that the new picture covers
	side := 96 + rng.IntN(224)
	palm, centre := posture.PalmSize(&h.Landmarks), h.Landmarks[hand.MiddleMCP]
	scale, middle := float32(side)/(span*palm), hand.Point{X: float32(side) / 2, Y: float32(side) / 2}
	stretch := hand.Point{X: scale * between(rng, 0.88, 1.14), Y: scale}
	flip := float32(1 - 2*rng.IntN(2))
	stretch.X *= flip

	worse, err := degradeImage(rng, f, side, stretch, hand.Point{X: middle.X - centre.X*stretch.X, Y: middle.Y - centre.Y*stretch.Y})
	if err != nil {
		return hand.Hand{}, err
	}
	hint := h.Landmarks
	for j, p := range hint {
		hint[j] = hand.Point{X: (p.X - centre.X) * stretch.X, Y: (p.Y - centre.Y) * stretch.Y}.Add(middle)
	}
	again, err := r.Networks().ReadHand(worse, addNoise(rng, hint))
	for j, p := range again.Landmarks {
		p = p.Sub(middle).Mul(1 / scale)
		again.Landmarks[j] = hand.Point{X: centre.X + flip*p.X, Y: centre.Y + p.Y, Z: p.Z}
		again.World[j].X *= flip
	}
	return again, err
}

// addNoise misplaces a skeleton about as much as tracking does from one frame to the next.
func addNoise(rng *rand.Rand, s hand.Skeleton) *hand.Skeleton {
	pivot, palm := s[hand.MiddleMCP], posture.PalmSize(&s)
	angle, scale := normal(rng, 0.12), between(rng, 0.9, 1.15)
	shift := hand.Point{X: normal(rng, 0.06*palm), Y: normal(rng, 0.06*palm)}
	for j, p := range s {
		s[j] = rotate(p.Sub(pivot), cameraAxis, angle).Mul(scale).Add(pivot).Add(shift)
	}
	return &s
}

// degradeImage returns a square of f, stretched and then shifted, with a webcam's faults added at random.
func degradeImage(rng *rand.Rand, f *frame.Frame, side int, stretch, shift hand.Point) (*frame.Frame, error) {
	from, err := gocv.NewMatFromBytes(f.Height, f.Width, gocv.MatTypeCV8UC3, f.Pix)
	if err != nil {
		return nil, err
	}
	defer from.Close()
	to, matrix := gocv.NewMat(), gocv.NewMatWithSize(2, 3, gocv.MatTypeCV32F)
	defer to.Close()
	defer matrix.Close()
	for i, v := range []float32{stretch.X, 0, shift.X, 0, stretch.Y, shift.Y} {
		matrix.SetFloatAt(i/3, i%3, v)
	}
	err = gocv.WarpAffineWithParams(from, &to, matrix, image.Pt(side, side), gocv.InterpolationLinear, gocv.BorderReplicate, color.RGBA{})

	if chance(rng, 0.35) {
		smear := image.Pt(1+rng.IntN(side/20), 1)
		if chance(rng, 0.4) {
			smear.X, smear.Y = smear.Y, smear.X
		}
		err = errors.Join(err, gocv.Blur(to, &to, smear))
	}
	if chance(rng, 0.2) {
		err = errors.Join(err, gocv.CvtColor(to, &to, gocv.ColorBGRToGray), gocv.CvtColor(to, &to, gocv.ColorGrayToBGR))
	}
	if chance(rng, 0.5) {
		gain := math.Exp(float64(between(rng, -1.2, 0.3)))
		err = errors.Join(err, gocv.ConvertScaleAbs(to, &to, gain, 0))
	}
	return &frame.Frame{Pix: to.ToBytes(), Width: side, Height: side}, err
}
