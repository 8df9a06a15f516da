package track

import (
	"github.com/handplay/handplay/vision/tuning"
)

const (
	sideCells   = 16
	cellSamples = 6 // along each side of a cell: enough to average out a webcam's noise
)

// A Thumbnail is a very small copy of part of a frame. It is cheap enough to make for every frame,
// and fine enough to show that a finger has moved.
type Thumbnail struct {
	region Region
	cells  [sideCells * sideCells]float32 // mean green, from 0 to 255
}

// NewThumbnail copies the part of f that r would cover if it were upright.
func NewThumbnail(f *Frame, r Region) Thumbnail {
	const samples = sideCells * cellSamples
	spread := func(centre float32, size int) (at [samples]int) {
		low, high := max(centre-r.Side/2, 0), min(centre+r.Side/2, float32(size))
		for i := range at {
			at[i] = min(max(int(low+(high-low)*(float32(i)+0.5)/samples), 0), size-1)
		}
		return at
	}
	t := Thumbnail{region: r}
	columns := spread(r.Centre.X, f.Width)
	for j, y := range spread(r.Centre.Y, f.Height) {
		row, cells := f.Pix[3*y*f.Width:], t.cells[j/cellSamples*sideCells:]
		for c := range sideCells {
			sum := 0
			for _, x := range columns[c*cellSamples:][:cellSamples] {
				sum += int(row[3*x+1])
			}
			cells[c] += float32(sum) / (cellSamples * cellSamples)
		}
	}
	return t
}

// Brightness returns the mean level, from 0 to 255.
func (t *Thumbnail) Brightness() float32 {
	var sum float32
	for _, level := range t.cells {
		sum += level
	}
	return sum / float32(len(t.cells))
}

// Changed reports whether the same part of f now looks different.
func (t *Thumbnail) Changed(f *Frame, light *tuning.Light) bool {
	now, limit := NewThumbnail(f, t.region), max(t.Brightness()*light.ChangeShare, light.ChangeLevels)
	for i, level := range t.cells {
		if d := now.cells[i] - level; d > limit || d < -limit {
			return true
		}
	}
	return false
}
