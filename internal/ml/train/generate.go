package train

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/posture"
)

var (
	builtinLabels = append([]string{gesture.None}, gesture.Moves()...)
	throws        = gesture.Throws()
	// labelWeights are drawn from evenly. None is many gestures, and gets more of them.
	labelWeights = append([]string{gesture.None, gesture.None}, builtinLabels...)
)

// A generator makes up postures of the built-in labels, from whatever real examples there are and from
// the mannequin.
type generator struct{ real, synthetic pool }

// draw returns a posture and its label.
func (m generator) draw(rng *rand.Rand) (posture.Posture, string) {
	label := oneOf(rng, labelWeights...)
	switch {
	case label == gesture.Block:
		return m.block(rng), label
	case label == gesture.None && chance(rng, 0.15):
		return m.noHands(rng), label
	case chance(rng, 0.55): // as a game of one hand sees it
		return posture.Posture{Hands: []hand.Hand{m.hand(rng, label)}}, label
	case chance(rng, 0.25) && m.real.size(label) > 0:
		if p := m.real.draw(rng, label).view(rng); len(p.Hands) > 0 && (label != gesture.None || !looksLikeThrow(&p.Hands[0].World)) {
			perturb(rng, &p.Hands[0])
			return p, label
		}
	}
	return m.player(rng, label), label
}

// hand returns one hand that shows label.
func (m generator) hand(rng *rand.Rand, label string) hand.Hand {
	var h hand.Hand
	switch {
	case label == gesture.Spock && chance(rng, 0.4):
		h = m.found(rng, gesture.Paper)
		spreadFingers(&h, [3]float32{between(rng, -8, 3) * degree, between(rng, 8, 36) * degree, between(rng, -8, 9) * degree})
	case label == gesture.Paper && chance(rng, 0.15): // so that having been fanned is no sign of Spock
		h = m.found(rng, gesture.Paper)
		gap := between(rng, -3, 16) * degree
		spreadFingers(&h, [3]float32{gap, gap * between(rng, 0.5, 1), gap * between(rng, 1, 1.5)})
	case label == gesture.Shoot && chance(rng, 0.2): // a finger that pointed up, levelled
		h = m.found(rng, gesture.Reload)
		turn(&h, cameraAxis, oneOf[float32](rng, 0, math.Pi)-h.Landmarks[hand.IndexMCP].Heading(h.Landmarks[hand.IndexTip]))
	default:
		h = m.found(rng, label)
		for label == gesture.None && looksLikeThrow(&h.World) {
			h = m.found(rng, label)
		}
	}
	if slices.Contains(throws, label) && chance(rng, 0.5) {
		turn(&h, cameraAxis, between(rng, 0, 2*math.Pi))
	}
	perturb(rng, &h)
	return h
}

// found returns a hand as the landmark network saw it. The more real ones there are, the likelier it is real.
func (m generator) found(rng *rand.Rand, label string) hand.Hand {
	const mostReal, halfWay = 0.75, 50
	if n := float32(m.real.size(label)); chance(rng, mostReal*n/(n+halfWay)) {
		if p := oneOf(rng, m.real.draw(rng, label).Views...); len(p.Hands) > 0 {
			return p.Hands[0]
		}
	}
	return m.synthetic.draw(rng, label).Views[0].Hands[0]
}

// looksLikeThrow reports whether a skeleton has the fingers of rock, paper or scissors. Such a hand is a
// poor example of no move: the network misread it, or it is a throw that nobody meant.
func looksLikeThrow(s *hand.Skeleton) bool {
	const reach, tucked, alongside = 1.35, 0.5, 0.75 // palms from the wrist, palms from the index finger, and a cosine
	palm := posture.PalmSize(s)
	out := func(tip hand.Joint) bool { return s[tip].Sub(s[hand.Wrist]).Len() > reach*palm }
	if out(hand.IndexTip) || out(hand.MiddleTip) || out(hand.RingTip) || out(hand.LittleTip) {
		return out(hand.IndexTip) && out(hand.MiddleTip) && out(hand.RingTip) == out(hand.LittleTip)
	}
	thumb := s[hand.ThumbTip].Sub(s[hand.ThumbMCP]).Unit()
	return s[hand.ThumbTip].Sub(s[hand.IndexPIP]).Len() < tucked*palm || thumb.Dot(s[hand.MiddleMCP].Sub(s[hand.Wrist]).Unit()) > alongside
}

func (m generator) anyHand(rng *rand.Rand) hand.Hand {
	return m.hand(rng, oneOf(rng, gesture.Rock, gesture.Rock, gesture.Paper, gesture.Paper, gesture.Lizard, gesture.None))
}

// player returns a whole player who shows label with one hand or both.
func (m generator) player(rng *rand.Rand, label string) posture.Posture {
	h := m.hand(rng, label)
	var p posture.Posture
	switch {
	case label == gesture.Reload && chance(rng, 0.5): // beside the head, a gun's barrel is often lost
		closed := func() hand.Hand {
			return m.hand(rng, oneOf(rng, gesture.Reload, gesture.Reload, gesture.Reload, gesture.Rock, gesture.Rock, gesture.Scissors))
		}
		return augmentArms(rng, raised, raised, []hand.Hand{closed(), closed()}[:oneOf(rng, 1, 2, 2, 2)]...)
	case label == gesture.Shoot && chance(rng, 0.5):
		guns := []hand.Hand{h, m.hand(rng, gesture.Shoot)}[:oneOf(rng, 1, 2, 2, 2)]
		kick := between(rng, 0, 55*degree) * float32(len(guns)-1) // one raised finger alone is a reload
		for i := range guns {
			barrel := guns[i].World[hand.IndexTip].Sub(guns[i].World[hand.IndexMCP])
			turn(&guns[i], barrel.Cross(hand.Point{Y: -1}).Unit(), kick)
		}
		p = augmentArms(rng, aiming, aiming, guns...)
	case chance(rng, 0.12):
		p = augmentArms(rng, showing, low, h, m.hand(rng, label))
	case chance(rng, 0.3):
		p = augmentArms(rng, showing, oneOf(rng, idle, low), h, m.anyHand(rng))
	default:
		p = augmentArms(rng, oneOf(rng, showing, showing, showing, idle), oneOf(rng, idle, idle, low))
		p.Hands = augmentArms(rng, showing, idle, h).Hands // the body network often misses a raised arm
		return p
	}
	if chance(rng, 0.25) { // no face in view
		p.Arms = nil
	}
	return p
}

func (m generator) block(rng *rand.Rand) posture.Posture {
	if m.real.size(gesture.Block) > 0 && chance(rng, 0.2) {
		if p := m.real.draw(rng, gesture.Block).view(rng); p.Arms != nil || len(p.Hands) > 1 {
			return p
		}
	}
	p := augmentArms(rng, crossed, crossed, []hand.Hand{m.anyHand(rng), m.anyHand(rng)}[:oneOf(rng, 0, 1, 2, 2, 2)]...)
	switch {
	case len(p.Hands) < 2:
	case chance(rng, 0.3): // no face in view
		p.Arms = nil
	case chance(rng, 0.5): // the body network often takes crossed arms for uncrossed ones
		p.Arms = augmentArms(rng, oneOf(rng, crossed, crossed, aiming), oneOf(rng, aiming, low, idle)).Arms
	}
	return p
}

// noHands returns arms that are not crossed, whose hands were not found.
func (m generator) noHands(rng *rand.Rand) posture.Posture {
	if chance(rng, 0.3) && m.real.size(gesture.None) > 0 {
		if p := m.real.draw(rng, gesture.None).view(rng); p.Arms != nil {
			return posture.Posture{Arms: p.Arms}
		}
	}
	return augmentArms(rng, oneOf(rng, idle, idle, low, showing, raised, aiming, crossed), oneOf(rng, idle, idle, idle, low))
}
