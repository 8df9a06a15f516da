package motion_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/mannequin"
	"github.com/handplay/handplay/vision/motion"
	"github.com/handplay/handplay/vision/posture"
	"github.com/handplay/handplay/vision/tuning"
)

var limits = &tuning.Default().Motion

// film gives a hand the errors of the landmark network, and loses some frames.
func film(rng *rand.Rand, length time.Duration, at func(time.Duration) hand.Skeleton) []motion.Track {
	var track motion.Track
	for now, step := time.Duration(0), time.Second/time.Duration(12+rng.IntN(20)); now < length; now += step {
		s := at(now)
		spread := 0.025 * posture.PalmSize(&s)
		for j := range s {
			s[j] = s[j].Add(hand.Point{X: float32(rng.NormFloat64()), Y: float32(rng.NormFloat64()), Z: float32(rng.NormFloat64())}.Mul(spread))
		}
		if track = append(track, motion.Sighting{Time: now, Hand: &s}); rng.IntN(15) == 0 {
			track[len(track)-1].Hand = nil
		}
	}
	return []motion.Track{track}
}

func perform(rng *rand.Rand, kind mannequin.Motion, times int) []motion.Track {
	m := mannequin.RandomMovement(rng, kind, times)
	return film(rng, m.Length, m.Hand)
}

func play(rng *rand.Rand) []motion.Track {
	p := mannequin.RandomPlay(rng, mannequin.Paper, mannequin.Rock, mannequin.Spock, mannequin.Paper, mannequin.Scissors, mannequin.Lizard)
	return film(rng, p.Length, func(now time.Duration) hand.Skeleton { s, _ := p.Hand(now); return s })
}

func TestAGestureFromFourRepetitionsIsFoundInOtherPeopleAndNowhereElse(t *testing.T) {
	const teachers, others = 20, 10
	shown := map[mannequin.Motion]int{mannequin.Wave: 2, mannequin.Swipe: 1, mannequin.Beckon: 2}
	for kind, times := range shown {
		rng, found, inOthers, inPlay := rand.New(rand.NewPCG(1, 1)), 0, 0, 0
		for range teachers {
			g, ok := motion.Learn(perform(rng, kind, 4), limits)
			if !ok {
				continue
			}
			for range others {
				if g.Count(perform(rng, kind, times), limits) == 1 {
					found++
				}
			}
			for _, other := range []mannequin.Motion{mannequin.Wave, mannequin.Swipe, mannequin.Beckon} {
				if other != kind {
					inOthers += g.Count(perform(rng, other, shown[other]), limits)
				}
			}
			inPlay += g.Count(play(rng), limits)
		}
		t.Logf("%s: found once in %d of %d, %d times in other motions and %d in play", kind, found, teachers*others, inOthers, inPlay)
		if found < 0.9*teachers*others || inOthers > 0 || inPlay > 0 {
			t.Errorf("%s: want 90%%, and no others", kind)
		}
	}
}

func TestAHandThatIsHeldOrMovedGentlyTeachesNoMotion(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 20 {
		m := mannequin.RandomMovement(rng, mannequin.Wave, 3)
		for _, slower := range []time.Duration{10, 1000} {
			if g, ok := motion.Learn(film(rng, 8*time.Second, func(now time.Duration) hand.Skeleton { return m.Hand(m.Start + now/slower) }), limits); ok {
				t.Errorf("learnt %+v at 1/%d of a wave's speed", g, slower)
			}
		}
	}
}
