package face

import (
	"slices"
	"time"
)

// Openness is measured as an eye's aspect ratio: about 0.3 open, 0.13 looking down and 0.06 shut.
const (
	// shutShare of a player's usual openness is their limit. Blinks fall to about a fifth.
	shutShare = 0.33
	// loweredShare of it is where looking down begins. Smiles and squints stay above half.
	loweredShare = 0.45
	// lowestLimit keeps the narrowest eyes' limits above the ratio of shut ones.
	lowestLimit = 0.09
	// reopenMargin is how far past lowered shut eyes must rise, so that a flutter is one blink.
	reopenMargin = 1.25

	// typicalOpen stands for a player's usual openness until some has been seen.
	typicalOpen = 0.3
	// leastOpen is the least that is taken for somebody's open eyes, so that no one can teach the
	// limit away by shutting theirs slowly.
	leastOpen = 0.15
	// learnOver is how far back a player's usual openness looks: about one count before a round.
	learnOver = 3 * time.Second
	// maxSamples bounds the memory of a stream whose clock stands still.
	maxSamples = 256
)

const (
	// loweredFor is how long lowered lids are trusted to have open eyes behind them.
	loweredFor = 2 * time.Second
	// coverBias keeps covered eyes so until they are clearly seen again.
	coverBias = 2
)

// Lids judges one player's eyes against how they have lately looked when open, so narrow eyes
// and glasses are no blink. The zero value is ready for use.
type Lids struct {
	samples []sample // of open eyes, oldest first
	sorted  []float32

	covered bool
	shut    bool
	raised  time.Duration // when the lids were last neither shut nor lowered
	dip     dip
}

type sample struct {
	at       time.Duration
	openness float32
}

// Judge decides on the face in the next frame.
func (l *Lids) Judge(at time.Duration, f *Face) Verdict {
	hidden := f.hidden(0)
	if l.covered {
		hidden = f.hidden(coverBias)
	}
	openness := f.openness(hidden)
	if l.covered = hidden == bothEyes; l.covered && openness >= lowestLimit {
		return Verdict{Hidden: true, Score: 1}
	}
	if openness >= leastOpen {
		l.learn(sample{at, openness})
	}
	usual := l.usual()
	low := min(max(loweredShare*usual, lowestLimit), stillLimit)
	limit := min(max(shutShare*usual, lowestLimit), low)
	switch {
	case l.shut:
		limit = low * reopenMargin
	case f.shadowed():
		limit = low
	}
	verdict := judge(openness, limit)
	if l.shut = verdict.Shut; l.shut {
		l.dip = dip{}
		return verdict
	}
	if l.dip.ends(at, openness/usual) {
		verdict = Verdict{Shut: true, Score: 0.5}
	}
	if openness >= low {
		l.raised = at
	}
	verdict.Hidden = (at - l.raised).Abs() > loweredFor
	return verdict
}

// learn forgets only as it learns, so eyes that stay shut are still judged by their last open ones.
func (l *Lids) learn(s sample) {
	l.samples = slices.DeleteFunc(l.samples, func(old sample) bool { return (s.at - old.at).Abs() > learnOver })
	l.samples = append(l.samples[max(len(l.samples)+1-maxSamples, 0):], s)
}

// usual is the median openness, which a blink's half-shut frames do not move.
func (l *Lids) usual() float32 {
	if len(l.samples) == 0 {
		return typicalOpen
	}
	l.sorted = l.sorted[:0]
	for _, s := range l.samples {
		l.sorted = append(l.sorted, s.openness)
	}
	slices.Sort(l.sorted)
	return l.sorted[len(l.sorted)/2]
}
