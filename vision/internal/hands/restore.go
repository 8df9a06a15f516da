package hands

import (
	"math"

	"github.com/handplay/handplay/vision/frame"
)

// The hand networks were trained on well-lit skin, so a dim frame is brightened for them and a grey
// one is tinted.

const (
	// A frame is dim if nearly all of it is under dimLevel, and is then raised to fullLevel.
	dimLevel, fullLevel, maxGain = 120, 220, 5
	// A frame is grey if blue and red differ by less than this, on average.
	greyChroma = 1.5
)

// blush is what is added to the blue, green and red of a grey to make it skin.
var blush = [3]float64{-24, -16, 45}

// A tint is a guess at which greys are skin. It gives the share of blush for a level, from the
// level of most of the frame. Levels run from 0 to 1.
type tint func(level, usual float64) float64

// The first finds five palms in six on grey training pictures, where no tint finds half.
var tints = [...]tint{
	func(level, _ float64) float64 { return midtone(level) },
	func(level, usual float64) float64 { return midtone(level) * min(math.Abs(level-usual)*12, 1) },
	func(level, _ float64) float64 { return midtone(math.Sqrt(level)) / 2 },
	func(_, _ float64) float64 { return 0 },
}

func midtone(level float64) float64 { return 4 * level * (1 - level) }

// light describes a frame's levels.
type light struct {
	peak, median float64 // the levels that 99 and 50 in 100 pixels stay under
	grey         bool
}

func measure(f *frame.Frame) light {
	const samples = 1500
	var counts [256]int
	n, chroma := 0, 0
	for i, step := 0, 3*(f.Width*f.Height/samples|1); i < len(f.Pix); i += step {
		b, g, r := f.Pix[i], f.Pix[i+1], f.Pix[i+2]
		counts[max(b, g, r)]++
		n, chroma = n+1, chroma+int(max(b, r)-min(b, r))
	}
	percentile := func(percent int) float64 {
		level := 0
		for under := counts[0]; under*100 < n*percent; under += counts[level] {
			level++
		}
		return float64(level)
	}
	return light{percentile(99), percentile(50), float64(chroma) < greyChroma*float64(n)}
}

// restore returns f if its light is good, and otherwise a better copy, made in scratch.
func (l light) restore(f, scratch *frame.Frame, skin tint) *frame.Frame {
	gain := 1.0
	if l.peak < dimLevel {
		gain = min(fullLevel/max(l.peak, 1), maxGain)
	} else if !l.grey {
		return f
	}
	var tables [3][256]byte
	for i := range 256 {
		level, share := min(float64(i)*gain, 255), 0.0
		if l.grey {
			share = skin(level/255, l.median*gain/255)
		}
		for c := range tables {
			tables[c][i] = byte(min(max(level+share*blush[c], 0), 255))
		}
	}
	*scratch = frame.Frame{Pix: append(scratch.Pix[:0], f.Pix...), Width: f.Width, Height: f.Height, Time: f.Time}
	for p := scratch.Pix; len(p) >= 3; p = p[3:] {
		p[0], p[1], p[2] = tables[0][p[0]], tables[1][p[1]], tables[2][p[2]]
	}
	return scratch
}
