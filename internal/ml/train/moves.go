package train

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/mannequin"
	"github.com/handplay/handplay/vision/posture"
)

var (
	builtinLabels = []string{vision.None, rock, paper, scissors, lizard, spock, reload, shoot, block}
	throws        = builtinLabels[1:6]
	// turns are drawn from evenly. None is many gestures, and gets more of them.
	turns = append([]string{vision.None, vision.None}, builtinLabels...)
)

// moves makes up postures of the built-in labels, from whatever real examples there are and from
// the mannequin.
type moves struct{ real, puppets pool }

// draw returns a posture and its label.
func (m moves) draw(rng *rand.Rand) (posture.Posture, string) {
	label := oneOf(rng, turns...)
	switch {
	case label == block:
		return m.block(rng), label
	case label == vision.None && chance(rng, 0.15):
		return m.noHands(rng), label
	case chance(rng, 0.55): // as a game of one hand sees it
		return posture.Posture{Hands: []hand.Hand{m.hand(rng, label)}}, label
	case chance(rng, 0.25) && m.real.size(label) > 0:
		if p := m.real.draw(rng, label).view(rng); len(p.Hands) > 0 && (label != vision.None || !thrown(&p.Hands[0].World)) {
			perturb(rng, &p.Hands[0])
			return p, label
		}
	}
	return m.player(rng, label), label
}

// hand returns one hand that shows label.
func (m moves) hand(rng *rand.Rand, label string) hand.Hand {
	var h hand.Hand
	switch {
	case label == spock && chance(rng, 0.4):
		h = m.seen(rng, paper)
		fan(&h, [3]float32{between(rng, -8, 3) * degree, between(rng, 8, 36) * degree, between(rng, -8, 9) * degree})
	case label == paper && chance(rng, 0.15): // so that having been fanned is no sign of Spock
		h = m.seen(rng, paper)
		gap := between(rng, -3, 16) * degree
		fan(&h, [3]float32{gap, gap * between(rng, 0.5, 1), gap * between(rng, 1, 1.5)})
	case label == shoot && chance(rng, 0.2): // a finger that pointed up, levelled
		h = m.seen(rng, reload)
		turn(&h, lens, oneOf[float32](rng, 0, math.Pi)-heading(h.Landmarks[hand.IndexMCP], h.Landmarks[hand.IndexTip]))
	default:
		h = m.seen(rng, label)
		for label == vision.None && thrown(&h.World) {
			h = m.seen(rng, label)
		}
	}
	if (label == paper || label == spock) && chance(rng, 0.3) {
		cup(rng, &h, between(rng, 0, 20*degree))
	}
	if slices.Contains(throws, label) && chance(rng, 0.5) {
		turn(&h, lens, between(rng, 0, 2*math.Pi))
	}
	perturb(rng, &h)
	return h
}

// seen returns a hand as the landmark network saw it. The more real ones there are, the likelier it is real.
func (m moves) seen(rng *rand.Rand, label string) hand.Hand {
	const mostReal, halfWay = 0.75, 50
	if n := float32(m.real.size(label)); chance(rng, mostReal*n/(n+halfWay)) {
		if p := oneOf(rng, m.real.draw(rng, label).Views...); len(p.Hands) > 0 {
			return p.Hands[0]
		}
	}
	puppet := m.puppets.draw(rng, label)
	h := puppet.Views[0].Hands[0]
	if puppet.Source == string(mannequin.Relaxed) { // held up, it would be a lazy paper, so it hangs
		turn(&h, lens, math.Pi/2-heading(h.Landmarks[hand.Wrist], h.Landmarks[hand.MiddleMCP]))
	}
	return h
}

// thrown reports whether a skeleton has the fingers of rock, paper or scissors. Such a hand is a
// poor example of no move: the network misread it, or it is a throw that nobody meant.
func thrown(s *hand.Skeleton) bool {
	const reach, tucked, alongside = 1.35, 0.5, 0.75 // palms from the wrist, palms from the index finger, and a cosine
	palm := posture.PalmSize(s)
	out := func(tip hand.Joint) bool { return s[tip].Sub(s[hand.Wrist]).Len() > reach*palm }
	if out(hand.IndexTip) || out(hand.MiddleTip) || out(hand.RingTip) || out(hand.LittleTip) {
		return out(hand.IndexTip) && out(hand.MiddleTip) && out(hand.RingTip) == out(hand.LittleTip)
	}
	thumb := s[hand.ThumbTip].Sub(s[hand.ThumbMCP]).Unit()
	return s[hand.ThumbTip].Sub(s[hand.IndexPIP]).Len() < tucked*palm || thumb.Dot(s[hand.MiddleMCP].Sub(s[hand.Wrist]).Unit()) > alongside
}

func (m moves) anyHand(rng *rand.Rand) hand.Hand {
	return m.hand(rng, oneOf(rng, rock, rock, paper, paper, lizard, vision.None))
}

// player returns a whole player who shows label with one hand or both.
func (m moves) player(rng *rand.Rand, label string) posture.Posture {
	h := m.hand(rng, label)
	var p posture.Posture
	switch {
	case label == reload && chance(rng, 0.5): // beside the head, a gun's barrel is often lost
		closed := func() hand.Hand { return m.hand(rng, oneOf(rng, reload, reload, reload, rock, rock, scissors)) }
		return imagine(rng, cocked, cocked, []hand.Hand{closed(), closed()}[:oneOf(rng, 1, 2, 2, 2)]...)
	case label == shoot && chance(rng, 0.5):
		guns := []hand.Hand{h, m.hand(rng, shoot)}[:oneOf(rng, 1, 2, 2, 2)]
		kick := between(rng, 0, 35*degree) * float32(len(guns)-1) // one raised finger alone is a reload
		for i := range guns {
			barrel := guns[i].World[hand.IndexTip].Sub(guns[i].World[hand.IndexMCP])
			turn(&guns[i], barrel.Cross(hand.Point{Y: -1}).Unit(), kick)
		}
		p = imagine(rng, aiming, aiming, guns...)
	case label == paper && chance(rng, 0.3):
		p = imagine(rng, oneOf(rng, showing, cocked), oneOf(rng, showing, cocked), h, m.hand(rng, paper))
	case chance(rng, 0.12):
		p = imagine(rng, showing, low, h, m.hand(rng, label))
	case chance(rng, 0.3):
		p = imagine(rng, showing, oneOf(rng, idle, low), h, m.anyHand(rng))
	default:
		p = imagine(rng, oneOf(rng, showing, showing, showing, idle), oneOf(rng, idle, idle, low))
		p.Hands = imagine(rng, showing, idle, h).Hands // the body network often misses a raised arm
		return p
	}
	if chance(rng, 0.25) { // no face in view
		p.Arms = nil
	}
	return p
}

func (m moves) block(rng *rand.Rand) posture.Posture {
	if m.real.size(block) > 0 && chance(rng, 0.2) {
		if p := m.real.draw(rng, block).view(rng); p.Arms != nil || len(p.Hands) > 1 {
			return p
		}
	}
	p := imagine(rng, crossed, crossed, []hand.Hand{m.anyHand(rng), m.anyHand(rng)}[:oneOf(rng, 0, 1, 2, 2, 2)]...)
	switch {
	case len(p.Hands) < 2:
	case chance(rng, 0.3): // no face in view
		p.Arms = nil
	case chance(rng, 0.5): // the body network often takes crossed arms for uncrossed ones
		p.Arms = imagine(rng, oneOf(rng, crossed, crossed, aiming), oneOf(rng, aiming, low, idle)).Arms
	}
	return p
}

// noHands returns arms that are not crossed, whose hands were not found.
func (m moves) noHands(rng *rand.Rand) posture.Posture {
	if chance(rng, 0.3) && m.real.size(vision.None) > 0 {
		if p := m.real.draw(rng, vision.None).view(rng); p.Arms != nil {
			return posture.Posture{Arms: p.Arms}
		}
	}
	return imagine(rng, oneOf(rng, idle, idle, low, showing, cocked, aiming, crossed), oneOf(rng, idle, idle, idle, low))
}
