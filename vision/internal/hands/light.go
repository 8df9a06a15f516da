package hands

import (
	"github.com/handplay/handplay/vision/internal/track"
	"github.com/handplay/handplay/vision/tuning"
)

// brighten returns f if it is bright enough, and otherwise a brighter copy, made in scratch.
func brighten(f, scratch *track.Frame, t *tuning.Light) *track.Frame {
	peak := peakLevel(f)
	if peak >= t.DimLevel {
		return f
	}
	var table [256]byte
	for level := range table {
		table[level] = byte(min(float64(level)*min(t.TargetLevel/max(peak, 1), t.MaxGain), 255))
	}
	*scratch = track.Frame{Pix: append(scratch.Pix[:0], f.Pix...), Width: f.Width, Height: f.Height, Time: f.Time}
	for i, level := range scratch.Pix {
		scratch.Pix[i] = table[level]
	}
	return scratch
}

// peakLevel returns the level that 99% of a sample of f's pixels do not pass.
func peakLevel(f *track.Frame) float64 {
	const samples = 1500
	var counts [256]int
	n := 0
	for i, step := 0, 3*(f.Width*f.Height/samples|1); i < len(f.Pix); i += step {
		counts[max(f.Pix[i], f.Pix[i+1], f.Pix[i+2])]++
		n++
	}
	level := 0
	for under := counts[0]; under*100 < n*99; under += counts[level] {
		level++
	}
	return float64(level)
}
