package posture

import "github.com/handplay/handplay/vision/hand"

// The features are part of the stored model format: a model trained on them reads nothing else.
// New ones need a new input kind beside this one.

// Size is how many features a posture has.
const Size = handSize + otherSize + armsSize

const (
	pairs     = len(shapeJoints) * (len(shapeJoints) - 1) / 2
	shapeSize = pairs + 15 + 4
	briefSize = 5 + 4*3
	handSize  = 1 + 2*shapeSize + briefSize + 2
	otherSize = 1 + briefSize + 5
	armsSize  = 1 + 2*8 + 2*3
)

// shapeJoints leave out the last joint of each finger, which follows its neighbours.
var shapeJoints = [...]hand.Joint{
	hand.Wrist, hand.ThumbMCP, hand.ThumbIP, hand.ThumbTip,
	hand.IndexMCP, hand.IndexPIP, hand.IndexTip, hand.MiddleMCP, hand.MiddlePIP, hand.MiddleTip,
	hand.RingMCP, hand.RingPIP, hand.RingTip, hand.LittleMCP, hand.LittlePIP, hand.LittleTip,
}

// Features appends Size numbers to v: the playing hand's shape and direction, a sketch of the other
// hand, and the arms. A part that is absent is zeros. None depends on place or distance.
func (p Posture) Features(v []float32) []float32 {
	start := len(v)
	pad := func(size int) {
		v = append(v, make([]float32, start+size-len(v))...)
		start += size
	}
	if len(p.Hands) > 0 {
		h := &p.Hands[0]
		v = brief(shape(shape(append(v, 1), &h.World), &h.Landmarks), h)
		facing := h.World[hand.IndexMCP].Sub(h.World[hand.Wrist]).Cross(h.World[hand.LittleMCP].Sub(h.World[hand.Wrist])).Unit()
		v = append(v, abs(facing.Z), h.Score)
	}
	pad(handSize)
	if len(p.Hands) > 1 {
		v = pair(brief(append(v, 1), &p.Hands[1]), &p.Hands[0].Landmarks, &p.Hands[1].Landmarks)
	}
	pad(otherSize)
	if p.Arms != nil {
		v = p.Arms.features(append(v, 1), p.Hands[:min(len(p.Hands), 2)])
	}
	pad(armsSize)
	return v
}

type span struct{ from, to hand.Joint }

// palmSpans together are about as long as the palm is, times palmLengths.
var palmSpans = [...]span{{hand.Wrist, hand.IndexMCP}, {hand.Wrist, hand.MiddleMCP}, {hand.Wrist, hand.LittleMCP}, {hand.IndexMCP, hand.LittleMCP}}

const palmLengths = 3.5

// PalmSize returns a measure of a skeleton's size that does not change with its gesture.
func PalmSize(s *hand.Skeleton) float32 {
	var sum float32
	for _, span := range palmSpans {
		sum += s[span.from].Sub(s[span.to]).Len()
	}
	return max(sum/palmLengths, 1e-6)
}

// shape appends distances between joints, bends of joints and gaps between fingers, which are the
// same for either hand from any side.
func shape(v []float32, s *hand.Skeleton) []float32 {
	size := PalmSize(s)
	for i, a := range shapeJoints {
		for _, b := range shapeJoints[:i] {
			v = append(v, s[a].Sub(s[b]).Len()/size)
		}
	}
	for base := hand.ThumbCMC; base < hand.Joints; base += 4 {
		bone := direction(s, hand.Wrist, base)
		for j := base; j < base+3; j++ {
			next := direction(s, j, j+1)
			v, bone = append(v, bone.Dot(next)), next
		}
		if base > hand.ThumbCMC {
			v = append(v, direction(s, base, base+3).Sub(direction(s, base-4, base-1)).Len())
		}
	}
	return v
}

// brief appends how far each finger reaches, and where the hand, the index finger and the thumb
// point. Left and right are alike.
func brief(v []float32, h *hand.Hand) []float32 {
	for tip := hand.ThumbTip; tip < hand.Joints; tip += 4 {
		v = append(v, h.World[tip].Sub(h.World[hand.Wrist]).Len()/PalmSize(&h.World))
	}
	for _, d := range [...]hand.Point{
		direction(&h.World, hand.Wrist, hand.MiddleMCP),
		direction(&h.World, hand.IndexMCP, hand.IndexTip),
		direction(&h.Landmarks, hand.IndexMCP, hand.IndexTip),
		direction(&h.Landmarks, hand.ThumbMCP, hand.ThumbTip),
	} {
		v = append(v, abs(d.X), d.Y, d.Z)
	}
	return v
}

// pair appends where the second hand is from the first, and whether they lean apart, as crossed ones do.
func pair(v []float32, a, b *hand.Skeleton) []float32 {
	sizeA, sizeB := PalmSize(a), PalmSize(b)
	gap := b[hand.MiddleMCP].Sub(a[hand.MiddleMCP]).Mul(2 / (sizeA + sizeB))
	outward := float32(1)
	if gap.X < 0 {
		outward = -1
	}
	const far = 8 // palms
	return append(v, min(abs(gap.X), far), min(abs(gap.Y), far), sizeB/(sizeA+sizeB),
		-outward*direction(a, hand.Wrist, hand.MiddleMCP).X, outward*direction(b, hand.Wrist, hand.MiddleMCP).X)
}

// features appends the joints' and the hands' places, in shoulder widths from between the
// shoulders. An arm's X runs outward on its own side, so a crossed wrist's is negative.
func (arms *Arms) features(v []float32, hands []hand.Hand) []float32 {
	across := arms[0].Shoulder.Sub(arms[1].Shoulder.Point)
	width := max(hand.Point{X: across.X, Y: across.Y}.Len(), 1)
	neck := arms[0].Shoulder.Add(arms[1].Shoulder.Point).Mul(0.5)
	place := func(p hand.Point) hand.Point {
		const far = 2.5
		p = p.Sub(neck).Mul(1 / width)
		return hand.Point{X: min(max(p.X, -far), far), Y: min(max(p.Y, -far), far)}
	}
	for _, arm := range arms {
		elbow, wrist := place(arm.Elbow.Point), place(arm.Wrist.Point)
		if arm.Shoulder.X < neck.X {
			elbow.X, wrist.X = -elbow.X, -wrist.X
		}
		forearm := wrist.Sub(elbow).Unit()
		v = append(v, elbow.X, elbow.Y, wrist.X, wrist.Y, forearm.X, forearm.Y, arm.Elbow.Visibility, arm.Wrist.Visibility)
	}
	for i := range hands {
		at := place(hands[i].Landmarks[hand.MiddleMCP])
		v = append(v, abs(at.X), at.Y, min(PalmSize(&hands[i].Landmarks)/width, 1))
	}
	return v
}

func direction(s *hand.Skeleton, from, to hand.Joint) hand.Point { return s[to].Sub(s[from]).Unit() }

func abs(v float32) float32 { return max(v, -v) }
