package assign

import (
	"slices"
	"time"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/posture"
	"github.com/handplay/handplay/vision/tuning"
)

// A sighting is where and when a hand was seen.
type sighting struct {
	id    int
	at    time.Duration
	place hand.Point
	size  float32 // of its palm, in pixels
}

func sight(h *hand.Hand, at time.Duration) sighting {
	return sighting{h.ID, at, h.Landmarks.PalmCentre(), posture.PalmSize(&h.Landmarks)}
}

// isNear reports whether other is within a number of s's palms.
func (s sighting) isNear(other sighting, palms float32) bool {
	return s.place.ScreenDistance(other.place) < palms*s.size
}

// A seat remembers one player's hand, and the other hands around it. Those do not start to play
// just because the player's hand has left the picture or is lost in a blur.
type seat struct {
	playing sighting // of the last playing hand; its id is 0 before the first
	// idle are the other hands. Each keeps the place and the size that it had when the player was last seen.
	idle []sighting
}

// choose returns the hands if one of them may play, and otherwise none. They must be in order of
// priority, and the playing one is moved to the front. If both is true, the player uses both hands.
func (s *seat) choose(hands []hand.Hand, at time.Duration, both bool, t *tuning.Assign) []hand.Hand {
	s.idle = slices.DeleteFunc(s.idle, func(idle sighting) bool { return (at - idle.at).Abs() > t.RememberFor })
	present := slices.ContainsFunc(hands, func(h hand.Hand) bool { return h.ID == s.playing.id })
	first := slices.IndexFunc(hands, func(h hand.Hand) bool { return present || s.admits(sight(&h, at), both, t) })
	if first < 0 {
		return nil
	}
	hands[0], hands[first] = hands[first], hands[0]
	s.playing, s.idle = sight(&hands[0], at), s.idle[:0]
	for i := range hands[1:] {
		s.idle = append(s.idle, sight(&hands[1+i], at))
	}
	return hands
}

// admits reports whether a hand may play now that the player's is not seen. If not, it is remembered as idle.
func (s *seat) admits(h sighting, both bool, t *tuning.Assign) bool {
	away := (h.at - s.playing.at).Abs()
	distant := h.size < t.MinSize*s.playing.size
	i := slices.IndexFunc(s.idle, func(idle sighting) bool {
		return idle.id == h.id || idle.isNear(h, t.SamePlace) && h.size < t.StepCloser*idle.size
	})
	if i < 0 {
		if !distant || away > t.RememberFor || s.playing.isNear(h, t.StepAside) {
			return true
		}
		s.idle = append(s.idle, h)
		return false
	}
	idle := &s.idle[i]
	idle.id, idle.at = h.id, h.at
	if h.size >= t.StepCloser*idle.size || both && !distant {
		return true
	}
	return !idle.isNear(h, t.StepAside) && (!distant || away > t.RememberFor)
}
