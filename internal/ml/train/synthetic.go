package train

import (
	"fmt"
	"math/rand/v2"

	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/mannequin"
	"github.com/handplay/handplay/vision/posture"
)

// poses are what the mannequin shows in each set.
var poses = func() (poses []pose) {
	for _, shape := range []mannequin.Shape{mannequin.Rock, mannequin.Paper, mannequin.Scissors, mannequin.Lizard, mannequin.Spock} {
		for _, aim := range []mannequin.Aim{mannequin.Anywhere, mannequin.Up, mannequin.Sideways} {
			poses = append(poses, pose{string(shape), shape, aim.View})
		}
	}
	for _, shape := range []mannequin.Shape{mannequin.Pointing, mannequin.Gun} {
		poses = append(poses,
			pose{gesture.Reload, shape, mannequin.Up.Holding},
			pose{gesture.Shoot, shape, mannequin.Sideways.Holding},
			pose{gesture.Shoot, shape, mannequin.AtLens.Holding})
	}
	for _, shape := range mannequin.Others() {
		if shape != mannequin.Claw { // which the landmark network straightens into a child's paper
			poses = append(poses, pose{gesture.None, shape, mannequin.Anywhere.View})
		}
	}
	return append(poses,
		pose{gesture.Shoot, mannequin.Gun, mannequin.AtLens.Holding},
		pose{gesture.Rock, mannequin.Rock, mannequin.AtLens.View},
		pose{gesture.None, mannequin.Pointing, mannequin.Down.Holding},
		pose{gesture.None, mannequin.ThumbsUp, mannequin.AtLens.Holding},
		pose{gesture.None, mannequin.ThumbsUp, mannequin.Sideways.Holding})
}()

type pose struct {
	label string
	shape mannequin.Shape
	view  func(*rand.Rand) mannequin.View
}

// syntheticSet returns the nth set of mannequin hands, one for each pose that the landmark network could
// read. They go through the network so that they carry its errors, as real hands do.
func (t Trainer) syntheticSet(n int) ([]example, error) {
	return cached(t.cache, fmt.Append(nil, "synthetic", n), func() (examples []example, _ error) {
		const side, maxError = 256, 0.3 // pixels, and palms
		rng := rand.New(rand.NewPCG(uint64(n), 0))
		for _, p := range poses {
			figure := mannequin.RandomHand(rng, p.shape)
			figure.View = p.view(rng)
			picture, truth := figure.Photo(rng, side)
			h, err := t.recognizer.Networks().ReadHand(frame.FromImage(picture), addNoise(rng, truth))
			if err != nil {
				return nil, err
			}
			if h.Score >= minPresence && distance(&h.Landmarks, &truth) < maxError*posture.PalmSize(&truth) {
				examples = append(examples, example{Label: p.label, Source: string(p.shape), Views: []posture.Posture{{Hands: []hand.Hand{h}}}})
			}
		}
		return examples, nil
	})
}

// distance is how far apart two skeletons' joints are on the screen, on average.
func distance(a, b *hand.Skeleton) (mean float32) {
	for j := range a {
		mean += hand.Point{X: a[j].X - b[j].X, Y: a[j].Y - b[j].Y}.Len() / hand.Joints
	}
	return mean
}
