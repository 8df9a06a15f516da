package face

import "math"

const (
	// stillLimit parts shut eyes from open ones when nothing is known of their owner.
	stillLimit = 0.17
	// winkMargin is how far over the limit the wider eye may be while the pair counts as shut.
	winkMargin = 1.15
	// deepShadow is the light on the lids below which the mesh leaves shut eyes ajar.
	deepShadow = 0.42
)

// Past these angles, in degrees, the lids cannot be seen well enough to tell.
const (
	maxYaw   = 50
	maxPitch = 40
)

// Between these yaws the nose comes to hide the far eye, and the near one speaks for both.
const noseHidesFrom, noseHidesBy = 15, 35

// What covers one eye mostly covers the other, so they are judged together unless the log odds of
// one are past these.
const plainlySeen, plainlyCovered = -5, 2

var bothEyes = [2]bool{true, true}

// A Verdict says whether eyes are shut.
type Verdict struct {
	Shut   bool
	Hidden bool    // they cannot be seen, though the face can
	Score  float32 // from 0.5, at the limit, to 1
}

// Judge decides on a stranger's face in a still picture.
func Judge(f *Face) Verdict {
	hidden := f.hidden(0)
	verdict := judge(f.openness(hidden), stillLimit)
	verdict.Hidden = !verdict.Shut && hidden == bothEyes
	return verdict
}

func judge(openness, limit float32) Verdict {
	margin := openness/limit - 1
	return Verdict{Shut: margin < 0, Score: min(0.5+max(margin, -margin), 1)}
}

// Away reports whether the face is turned too far for its eyes to be read.
func (f *Face) Away() bool {
	return max(f.Yaw, -f.Yaw) > maxYaw || max(f.Pitch, -f.Pitch) > maxPitch
}

// openness returns one aspect ratio for both eyes, as if seen from the front. It is low only if
// both are shut, or if one is and the other is hidden.
func (f *Face) openness(hidden [2]bool) float32 {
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
		behindNose := min(max(max(f.Yaw, -f.Yaw)-noseHidesFrom, 0)/(noseHidesBy-noseHidesFrom), 1)
		eyes[far] += (eyes[near] - eyes[far]) * behindNose
	}
	return max((eyes[0]+eyes[1])/2, max(eyes[0], eyes[1])/winkMargin) / cos(f.Pitch)
}

func (f *Face) shadowed() bool { return (f.Eyes[0].Light+f.Eyes[1].Light)/2 < deepShadow }

func cos(degrees float32) float32 { return float32(math.Cos(float64(degrees) * math.Pi / 180)) }

// hidden says which eyes are covered. The bias is added to the log odds of each.
func (f *Face) hidden(bias float32) [2]bool {
	right, left := f.Eyes[0].Cover+bias, f.Eyes[1].Cover+bias
	if right+left > 0 && min(right, left) > plainlySeen {
		return bothEyes
	}
	return [2]bool{right > plainlyCovered, left > plainlyCovered}
}
