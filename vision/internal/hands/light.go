package hands

import (
	"math"

	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/tuning"
)

// skinOffset is what is added to the blue, green and red of a grey to give it the colour of skin.
var skinOffset = [3]float64{-24, -16, 45}

// A tint is a guess at which greys are skin. It gives the share of skinOffset for a level, from the
// frame's median level. Levels run from 0 to 1.
type tint func(level, median float64) float64

// The first finds five palms in six on grey training pictures, where no tint finds half.
var tints = []tint{
	func(level, _ float64) float64 { return midtone(level) },
	func(level, median float64) float64 { return midtone(level) * min(math.Abs(level-median)*12, 1) },
	func(level, _ float64) float64 { return midtone(math.Sqrt(level)) / 2 },
	func(_, _ float64) float64 { return 0 },
}

func midtone(level float64) float64 { return 4 * level * (1 - level) }

// light describes a frame's levels.
type light struct {
	gain   float64 // that makes it bright enough
	median float64
	grey   bool
}

func measure(f *frame.Frame, t *tuning.Light) light {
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
	l := light{gain: 1, median: percentile(50), grey: float64(chroma) < t.GreyChroma*float64(n)}
	if peak := percentile(99); peak < t.DimLevel {
		l.gain = min(t.TargetLevel/max(peak, 1), t.MaxGain)
	}
	return l
}

// correct returns f if it is bright and in colour. Otherwise it returns a brightened or tinted
// copy, made in scratch.
func (l light) correct(f, scratch *frame.Frame, skin tint) *frame.Frame {
	if l.gain == 1 && !l.grey {
		return f
	}
	var tables [3][256]byte
	for i := range 256 {
		level, share := min(float64(i)*l.gain, 255), 0.0
		if l.grey {
			share = skin(level/255, l.median*l.gain/255)
		}
		for c := range tables {
			tables[c][i] = byte(min(max(level+share*skinOffset[c], 0), 255))
		}
	}
	*scratch = frame.Frame{Pix: append(scratch.Pix[:0], f.Pix...), Width: f.Width, Height: f.Height, Time: f.Time}
	for p := scratch.Pix; len(p) >= 3; p = p[3:] {
		p[0], p[1], p[2] = tables[0][p[0]], tables[1][p[1]], tables[2][p[2]]
	}
	return scratch
}
