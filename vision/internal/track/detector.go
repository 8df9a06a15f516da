package track

import (
	"cmp"
	"math"
	"slices"

	"github.com/handplay/handplay/vision/hand"
)

const (
	maxKeypoints = 7
	sameObject   = 0.3 // MediaPipe's overlap for merging boxes
)

// A Detection is a box around a palm or a face, in the frame's pixels.
type Detection struct {
	Centre, Size hand.Point
	Keypoints    [maxKeypoints]hand.Point
	Score        float32
}

// A Detector runs the palm network or the face network, which differ only in size.
type Detector struct {
	network Network
	side    int
	anchors []hand.Point
}

// NewDetector wraps a network, which stays the caller's to close.
func NewDetector(network Network) *Detector {
	side := network.InputShape()[1]
	d := &Detector{network: network, side: side}
	for _, grid := range []struct{ stride, anchors int }{{8, 2}, {16, 6}} {
		cells := side / grid.stride
		for i := range cells * cells * grid.anchors {
			cell := i / grid.anchors
			centre := hand.Point{X: float32(cell%cells) + 0.5, Y: float32(cell/cells) + 0.5}
			d.anchors = append(d.anchors, centre.Mul(float32(grid.stride)))
		}
	}
	return d
}

// Detect returns what scores at least minScore within a region, best first.
func (d *Detector) Detect(f *Frame, within Region, minScore float32) (found []Detection, err error) {
	err = within.Run(d.network, f, Black, func(_ []byte, outputs [][]float32) {
		found = d.decode(outputs[0], outputs[1], within, minScore)
	})
	return merge(found), err
}

func (d *Detector) decode(boxes, logits []float32, within Region, minScore float32) (found []Detection) {
	width, minLogit := len(boxes)/len(logits), float32(math.Log(float64(minScore/(1-minScore))))
	for i, logit := range logits {
		if logit < minLogit {
			continue
		}
		row := boxes[i*width:][:width]
		at := func(n int) hand.Point {
			return within.Project(d.anchors[i].Add(hand.Point{X: row[n], Y: row[n+1]}), d.side)
		}
		box := Detection{Centre: at(0), Size: hand.Point{X: row[2], Y: row[3]}.Mul(within.Side / float32(d.side)), Score: Sigmoid(logit)}
		for k := range (width - 4) / 2 {
			box.Keypoints[k] = at(4 + 2*k)
		}
		found = append(found, box)
	}
	return found
}

// Sigmoid turns a logit into a probability.
func Sigmoid(logit float32) float32 { return float32(1 / (1 + math.Exp(-float64(logit)))) }

// merge is weighted non-maximum suppression: it replaces each group of overlapping boxes with their mean, weighted by score.
func merge(boxes []Detection) (merged []Detection) {
	slices.SortStableFunc(boxes, func(a, b Detection) int { return cmp.Compare(b.Score, a.Score) })
	for len(boxes) > 0 {
		best := boxes[0]
		mean, total := best, best.Score
		boxes = slices.DeleteFunc(boxes[1:], func(b Detection) bool {
			if overlap(best, b) <= sameObject {
				return false
			}
			total += b.Score
			toward := func(p *hand.Point, q hand.Point) { *p = p.Add(q.Sub(*p).Mul(b.Score / total)) }
			toward(&mean.Centre, b.Centre)
			toward(&mean.Size, b.Size)
			for k := range mean.Keypoints {
				toward(&mean.Keypoints[k], b.Keypoints[k])
			}
			return true
		})
		merged = append(merged, mean)
	}
	return merged
}

// overlap is the intersection of two boxes over their union.
func overlap(a, b Detection) float32 {
	shared := func(ca, sa, cb, sb float32) float32 {
		return max(min(ca+sa/2, cb+sb/2)-max(ca-sa/2, cb-sb/2), 0)
	}
	both := shared(a.Centre.X, a.Size.X, b.Centre.X, b.Size.X) * shared(a.Centre.Y, a.Size.Y, b.Centre.Y, b.Size.Y)
	return both / (a.Size.X*a.Size.Y + b.Size.X*b.Size.Y - both)
}
