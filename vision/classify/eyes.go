package classify

import (
	"math"
	"slices"
	"time"

	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/observation"
	"github.com/handplay/handplay/vision/tuning"
)

// maxSamples bounds the memory of a stream whose clock stands still.
const maxSamples = 256

var bothEyes = [2]bool{true, true}

// eyelids compares one player's eyes with how they have recently looked when open, so that narrow
// eyes and glasses are not read as a blink.
type eyelids struct {
	tuning *tuning.Eyes

	samples  []sample // of open eyes, oldest first
	covered  bool
	shut     bool
	raisedAt time.Duration // when the eyelids were last neither shut nor lowered
	dip      dip
}

type sample struct {
	at       time.Duration
	openness float32
}

// A dip is a blink that no frame shows fully shut.
type dip struct {
	wide, low bool // the eyes have been in these states, in this order
	from      time.Duration
}

// classify labels the face in the next frame: blink, open or, if the eyes cannot be seen, none.
func (e *eyelids) classify(at time.Duration, f *observation.Face) (label string, score float32, reason Reason) {
	t := e.tuning
	if f == nil || !f.Within(t.MaxYaw, t.MaxPitch) {
		return gesture.None, 1, NoFace
	}
	hidden := e.hidden(f)
	openness := e.openness(f, hidden)
	if e.covered = hidden == bothEyes; e.covered && openness >= t.MinLimit {
		return gesture.None, 1, EyesHidden
	}
	usual := e.learn(sample{at, openness})
	lowered := min(max(t.LoweredShare*usual, t.MinLimit), t.MaxLimit)
	limit := min(max(t.ShutShare*usual, t.MinLimit), lowered)
	switch {
	case e.shut:
		limit = lowered * t.ReopenMargin
	case (f.Eyes[0].Light+f.Eyes[1].Light)/2 < t.ShadowLight:
		limit = lowered
	}
	margin := openness/limit - 1
	score = min(0.5+max(margin, -margin), 1)
	if e.shut = margin < 0; e.shut {
		e.dip = dip{}
		return gesture.Blink, score, ""
	}
	if openness >= lowered {
		e.raisedAt = at
	}
	switch dipped := e.endsDip(at, openness/usual); {
	case (at - e.raisedAt).Abs() > t.LoweredFor:
		return gesture.None, 1, EyesHidden
	case dipped:
		return gesture.Blink, 0.5, ""
	}
	return gesture.EyesOpen, score, ""
}

// learn keeps a sample if its eyes are open, and returns the usual openness. That is the median,
// which a blink's half-shut frames do not move. Old samples are dropped only when a new one is
// kept, so eyes that stay shut are still compared with their last open ones.
func (e *eyelids) learn(s sample) (usual float32) {
	if s.openness >= e.tuning.MinOpen {
		e.samples = slices.DeleteFunc(e.samples, func(old sample) bool { return (s.at - old.at).Abs() > e.tuning.LearnOver })
		e.samples = append(e.samples[max(len(e.samples)+1-maxSamples, 0):], s)
	}
	if len(e.samples) == 0 {
		return e.tuning.TypicalOpen
	}
	sorted := make([]float32, 0, maxSamples)
	for _, s := range e.samples {
		sorted = append(sorted, s.openness)
	}
	slices.Sort(sorted)
	return sorted[len(sorted)/2]
}

// endsDip reports whether eyes at this share of their usual openness are back from a dip.
func (e *eyelids) endsDip(at time.Duration, share float32) bool {
	was := e.dip
	if share < e.tuning.WideShare {
		e.dip.low = was.low || was.wide && share < e.tuning.DipShare
		return false
	}
	e.dip = dip{wide: true, from: at}
	return was.low && (at-was.from).Abs() <= e.tuning.DipWithin
}

// hidden says which eyes are covered.
func (e *eyelids) hidden(f *observation.Face) [2]bool {
	right, left := f.Eyes[0].Cover, f.Eyes[1].Cover
	if e.covered {
		right, left = right+e.tuning.CoverHysteresis, left+e.tuning.CoverHysteresis
	}
	if right+left > 0 && min(right, left) > e.tuning.SureSeen {
		return bothEyes
	}
	return [2]bool{right > e.tuning.SureCovered, left > e.tuning.SureCovered}
}

// openness returns one aspect ratio for both eyes, as if seen from the front. It is low only if
// both are shut, or if one is shut and the other is hidden.
func (e *eyelids) openness(f *observation.Face, hidden [2]bool) float32 {
	eyes, far := [2]float32{f.Eyes[0].Aspect, f.Eyes[1].Aspect}, 0
	if f.Yaw > 0 {
		far = 1
	}
	// The far eye looks narrower, and so rounder: it is foreshortened, and curves away too.
	eyes[far] *= cos(f.Yaw) * cos(f.Yaw)
	switch near := 1 - far; {
	case hidden[near] && !hidden[far]:
		eyes[near] = eyes[far]
	case hidden[far] && !hidden[near]:
		eyes[far] = eyes[near]
	default:
		behindNose := min(max(max(f.Yaw, -f.Yaw)-e.tuning.NoseFrom, 0)/(e.tuning.NoseTo-e.tuning.NoseFrom), 1)
		eyes[far] += (eyes[near] - eyes[far]) * behindNose
	}
	return max((eyes[0]+eyes[1])/2, max(eyes[0], eyes[1])/e.tuning.WinkMargin) / cos(f.Pitch)
}

func cos(degrees float32) float32 { return float32(math.Cos(float64(degrees) * math.Pi / 180)) }
