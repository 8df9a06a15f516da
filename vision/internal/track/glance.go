package track

import "github.com/handplay/handplay/vision/frame"

const (
	glanceCells   = 16 // a side
	glanceSamples = 6  // a side of a cell: enough to average a webcam's noise away

	// A cell has changed when it moves by this share of the mean brightness, or by the floor.
	changeShare = 0.06
	changeFloor = 3
)

// A Glance is a coarse look at part of a frame, cheap enough to take every time and keen enough to
// notice a finger move.
type Glance struct {
	region Region
	cells  [glanceCells * glanceCells]float32 // mean green, from 0 to 255
}

// Look glances at the part of f that r would cover if it were upright.
func Look(f *frame.Frame, r Region) Glance {
	const samples = glanceCells * glanceSamples
	spread := func(centre float32, size int) (at [samples]int) {
		low, high := max(centre-r.Side/2, 0), min(centre+r.Side/2, float32(size))
		for i := range at {
			at[i] = min(max(int(low+(high-low)*(float32(i)+0.5)/samples), 0), size-1)
		}
		return at
	}
	g := Glance{region: r}
	columns := spread(r.Centre.X, f.Width)
	for j, y := range spread(r.Centre.Y, f.Height) {
		row, cells := f.Pix[3*y*f.Width:], g.cells[j/glanceSamples*glanceCells:]
		for c := range glanceCells {
			sum := 0
			for _, x := range columns[c*glanceSamples:][:glanceSamples] {
				sum += int(row[3*x+1])
			}
			cells[c] += float32(sum) / (glanceSamples * glanceSamples)
		}
	}
	return g
}

// Brightness returns the mean level, from 0 to 255.
func (g *Glance) Brightness() float32 {
	var sum float32
	for _, level := range g.cells {
		sum += level
	}
	return sum / float32(len(g.cells))
}

// Changed reports whether the same part of f now looks different.
func (g *Glance) Changed(f *frame.Frame) bool {
	now, limit := Look(f, g.region), max(g.Brightness()*changeShare, changeFloor)
	for i, level := range g.cells {
		if d := now.cells[i] - level; d > limit || d < -limit {
			return true
		}
	}
	return false
}
