package train

import (
	"fmt"
	"math/rand/v2"

	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/mannequin"
	"github.com/handplay/handplay/vision/posture"
)

// The built-in moves.
const (
	rock     = "rock"
	paper    = "paper"
	scissors = "scissors"
	lizard   = "lizard"
	spock    = "spock"
	reload   = "reload"
	shoot    = "shoot"
	block    = "block"
)

// roles are what the mannequin acts in each troupe.
var roles = func() (roles []role) {
	for _, shape := range []mannequin.Shape{mannequin.Rock, mannequin.Paper, mannequin.Scissors, mannequin.Lizard, mannequin.Spock} {
		for _, aim := range []mannequin.Aim{mannequin.Anywhere, mannequin.Up, mannequin.Sideways} {
			roles = append(roles, role{string(shape), shape, aim.View})
		}
	}
	for _, shape := range []mannequin.Shape{mannequin.Pointing, mannequin.Gun} {
		roles = append(roles,
			role{reload, shape, mannequin.Up.Holding},
			role{shoot, shape, mannequin.Sideways.Holding},
			role{shoot, shape, mannequin.AtLens.Holding})
	}
	for _, shape := range mannequin.Others() {
		if shape != mannequin.Claw { // which the landmark network straightens into a child's paper
			roles = append(roles, role{vision.None, shape, mannequin.Anywhere.View})
		}
	}
	return append(roles,
		role{shoot, mannequin.Gun, mannequin.AtLens.Holding},
		role{rock, mannequin.Rock, mannequin.AtLens.View},
		role{vision.None, mannequin.Pointing, mannequin.Down.Holding},
		role{vision.None, mannequin.ThumbsUp, mannequin.AtLens.Holding},
		role{vision.None, mannequin.ThumbsUp, mannequin.Sideways.Holding})
}()

type role struct {
	label string
	shape mannequin.Shape
	view  func(*rand.Rand) mannequin.View
}

// troupe returns the nth set of mannequin hands, one for each role that the landmark network could
// make out. They go through the network so that they carry its errors, as real hands do.
func (t Teacher) troupe(n int) ([]example, error) {
	return cached(t.cache, fmt.Append(nil, "troupe", n), func() (examples []example, _ error) {
		const side, maxError = 256, 0.3 // pixels, and palms
		rng := rand.New(rand.NewPCG(uint64(n), 0))
		for _, role := range roles {
			puppet := mannequin.RandomHand(rng, role.shape)
			puppet.View = role.view(rng)
			picture, truth := puppet.Photo(rng, side)
			h, err := t.recognizer.Follow(frame.FromImage(picture), jostle(rng, truth))
			if err != nil {
				return nil, err
			}
			if h.Score >= minPresence && distance(&h.Landmarks, &truth) < maxError*posture.PalmSize(&truth) {
				examples = append(examples, example{Label: role.label, Source: string(role.shape), Views: []posture.Posture{{Hands: []hand.Hand{h}}}})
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
