package face

import (
	"math"
	"slices"
	"time"
)

// Openness is measured as an eye's aspect ratio: about 0.3 open and 0.06 shut.
const (
	// stillLimit parts shut eyes from open ones when nothing is known of their owner.
	stillLimit = 0.17
	// winkMargin is how far over the limit the wider eye may be while the pair counts as shut.
	winkMargin = 1.15

	// shutShare of a player's usual openness is their limit. Blinks fall to about a quarter, and
	// smiles and squints stay above half.
	shutShare = 0.45
	// reopenMargin is how far over the limit shut eyes must rise, so that a flutter is one blink.
	reopenMargin = 1.25
	// typicalOpen stands for a player's usual openness until some has been seen.
	typicalOpen = 0.3
	// leastOpen is the least that is taken for somebody's open eyes, so that no one can teach the
	// limit away by shutting theirs slowly.
	leastOpen = 0.15
	// lowestLimit keeps the narrowest eyes' limit above the ratio of shut ones.
	lowestLimit = 0.09

	// learnOver is how far back a player's usual openness looks: about one count before a round.
	learnOver = 3 * time.Second
	// maxSamples bounds the memory of a stream whose clock stands still.
	maxSamples = 256
)

const (
	// coveredShare of their usual darkness is the least that eyes in view keep, open or shut.
	coveredShare = 0.33
	// leastDarkness is the usual darkness below which the measure says nothing, as on some dark skin.
	leastDarkness = 0.2
	// coveredFor is how long eyes count as covered before the light is taken to have changed.
	coveredFor = 10 * time.Second
)

// Past these angles, in degrees, the lids cannot be seen well enough to tell.
const (
	maxYaw   = 50
	maxPitch = 40
)

// Between these yaws the nose comes to hide the far eye, and the near one speaks for both.
const noseHidesFrom, noseHidesBy = 15, 35

// Away reports whether the face is turned too far for its eyes to be read.
func (f *Face) Away() bool {
	return max(f.Yaw, -f.Yaw) > maxYaw || max(f.Pitch, -f.Pitch) > maxPitch
}

// openness returns one aspect ratio for both eyes, as if seen from the front. It is low only if
// both are shut.
func (f *Face) openness() float32 {
	eyes, far := f.Eyes, 0
	if f.Yaw > 0 {
		far = 1
	}
	// The far eye looks narrower, and so rounder: it is foreshortened, and curves away too.
	eyes[far] *= cos(f.Yaw) * cos(f.Yaw)
	hidden := min(max(max(f.Yaw, -f.Yaw)-noseHidesFrom, 0)/(noseHidesBy-noseHidesFrom), 1)
	eyes[far] += (eyes[1-far] - eyes[far]) * hidden
	return max((eyes[0]+eyes[1])/2, max(eyes[0], eyes[1])/winkMargin) / cos(f.Pitch)
}

func cos(degrees float32) float32 { return float32(math.Cos(float64(degrees) * math.Pi / 180)) }

// A Verdict says whether eyes are shut.
type Verdict struct {
	Shut    bool
	Covered bool    // they cannot be seen, though the face can
	Score   float32 // from 0.5, at the limit, to 1
}

// Judge decides on a stranger's face in a still picture.
func Judge(f *Face) Verdict { return judge(f.openness(), stillLimit) }

func judge(openness, limit float32) Verdict {
	margin := openness/limit - 1
	return Verdict{Shut: margin < 0, Score: min(0.5+max(margin, -margin), 1)}
}

// Lids judges one player's eyes against how they have lately looked when open, so narrow eyes
// and glasses are no blink. The zero value is ready for use.
type Lids struct {
	samples []sample // of open eyes, oldest first
	sorted  []float32
	shut    bool
}

type sample struct {
	at                 time.Duration
	openness, darkness float32
}

// Judge decides on the face in the next frame.
func (l *Lids) Judge(at time.Duration, f *Face) Verdict {
	now := sample{at, f.openness(), f.Darkness}
	if l.covered(now) {
		return Verdict{Covered: true, Score: 1}
	}
	if now.openness >= leastOpen {
		l.learn(now)
	}
	usual := float32(typicalOpen)
	if len(l.samples) > 0 {
		usual = l.median(func(s sample) float32 { return s.openness })
	}
	limit := min(max(shutShare*usual, lowestLimit), stillLimit)
	if l.shut {
		limit *= reopenMargin
	}
	verdict := judge(now.openness, limit)
	l.shut = verdict.Shut
	return verdict
}

// covered reports whether something as plain as skin lies where the player's eyes were.
func (l *Lids) covered(now sample) bool {
	if len(l.samples) == 0 || now.openness < lowestLimit || (now.at-l.samples[len(l.samples)-1].at).Abs() > coveredFor {
		return false
	}
	usual := l.median(func(s sample) float32 { return s.darkness })
	return usual >= leastDarkness && now.darkness < coveredShare*usual
}

// learn forgets only as it learns, so eyes that stay shut are still judged by their last open ones.
func (l *Lids) learn(s sample) {
	l.samples = slices.DeleteFunc(l.samples, func(old sample) bool { return (s.at - old.at).Abs() > learnOver })
	l.samples = append(l.samples[max(len(l.samples)+1-maxSamples, 0):], s)
}

// median is the usual value of a measure, which a blink's half-shut frames do not move.
func (l *Lids) median(of func(sample) float32) float32 {
	l.sorted = l.sorted[:0]
	for _, s := range l.samples {
		l.sorted = append(l.sorted, of(s))
	}
	slices.Sort(l.sorted)
	return l.sorted[len(l.sorted)/2]
}
