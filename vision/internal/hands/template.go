package hands

import (
	"math"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/internal/track"
	"github.com/handplay/handplay/vision/posture"
)

const (
	patchSide   = 3   // cells along each side of the patch around a joint
	cellSide    = 0.1 // in palms: half as wide as a finger
	cellSamples = 4   // along each side of a cell, to average out a webcam's noise
	alignSteps  = 6
	damping     = 0.7 // of each step, since its four parts are solved apart
)

// A template is how a hand looked around each of its joints, when a network last read it. Finding it in
// a later frame, by the Lucas-Kanade method, costs about a tenth as much as the small network.
type template struct {
	patches  [hand.Joints][patchSide * patchSide]cell
	centre   hand.Point
	cellSide float32 // in pixels
	contrast float32 // the mean difference in level across a cell
}

type cell struct {
	place    hand.Point
	level    float32    // mean green, from 0 to 255
	gradient hand.Point // of the level, for each pixel
}

func newTemplate(f *track.Frame, s *hand.Skeleton) *template {
	t := &template{centre: s.PalmCentre(), cellSide: cellSide * posture.PalmSize(s)}
	across, down := hand.Point{X: t.cellSide / 2}, hand.Point{Y: t.cellSide / 2}
	for j, joint := range s {
		for i := range t.patches[j] {
			at := joint.Add(hand.Point{X: float32(i%patchSide - patchSide/2), Y: float32(i/patchSide - patchSide/2)}.Mul(t.cellSide))
			rise := hand.Point{X: t.level(f, at.Add(across)) - t.level(f, at.Sub(across)), Y: t.level(f, at.Add(down)) - t.level(f, at.Sub(down))}
			t.patches[j][i] = cell{at, t.level(f, at), rise.Mul(1 / t.cellSide)}
			t.contrast += rise.Len() / (hand.Joints * patchSide * patchSide)
		}
	}
	return t
}

// level returns the mean green of a cell of f.
func (t *template) level(f *track.Frame, at hand.Point) float32 {
	spread := func(centre float32, size int) (places [cellSamples]int) {
		for i := range places {
			places[i] = min(max(int(centre+t.cellSide*((float32(i)+0.5)/cellSamples-0.5)), 0), size-1)
		}
		return places
	}
	sum, columns := 0, spread(at.X, f.Width)
	for _, y := range spread(at.Y, f.Height) {
		for _, x := range columns {
			sum += int(f.Pix[3*(y*f.Width+x)+1])
		}
	}
	return float32(sum) / (cellSamples * cellSamples)
}

// align returns the movement that lays the template on f, and the mean difference in level that
// is left around the joint that fits worst, as a share of the contrast.
func (t *template) align(f *track.Frame) (move similarity, mismatch float32) {
	move = similarity{from: t.centre, to: t.centre, factor: 1}
	for range alignSteps - 1 {
		move, _ = t.improve(f, move)
	}
	_, worst := t.improve(f, move)
	return move, worst / max(t.contrast, math.SmallestNonzeroFloat32)
}

// improve takes one Gauss-Newton step from a movement. It also returns that movement's worst difference.
func (t *template) improve(f *track.Frame, move similarity) (better similarity, worst float32) {
	var slope, curvature [4]float32 // of the squared error, by X, Y, scale and angle
	for j := range t.patches {
		var total float32
		for _, c := range &t.patches[j] {
			difference, g, r := t.level(f, move.apply(c.place))-c.level, c.gradient, c.place.Sub(t.centre)
			total += max(difference, -difference)
			for k, effect := range [...]float32{g.X, g.Y, g.Dot(r), r.Cross(g).Z} {
				slope[k], curvature[k] = slope[k]+effect*difference, curvature[k]+effect*effect
			}
		}
		worst = max(worst, total/(patchSide*patchSide))
	}
	step := func(k int) float32 { return -damping * slope[k] / (curvature[k] + 1) }
	move.to, move.factor = move.to.Add(hand.Point{X: step(0), Y: step(1)}), move.factor+complex(step(2), step(3))
	return move, worst
}

// carry moves the template with its hand.
func (t *template) carry(move similarity) {
	t.centre = move.apply(t.centre)
	for j := range t.patches {
		for i := range t.patches[j] {
			t.patches[j][i].place = move.apply(t.patches[j][i].place)
		}
	}
}
