package track

import (
	"encoding/binary"
	"time"

	"github.com/handplay/handplay/vision/hand"
)

// A Frame has the fields of a frame.Frame, without that package's need of C libraries.
type Frame struct {
	Pix           []byte // blue, green and red of each pixel, in rows with no padding
	Width, Height int
	Time          time.Duration
}

// A Network takes a square picture of RGB or RGBA bytes. It must be safe for concurrent use.
type Network interface {
	// InputShape returns 1, the height, the width and the bytes of a pixel.
	InputShape() []int
	// Apply calls fill, runs the network, and calls read. Neither may keep what it is given.
	Apply(fill func(input []byte), read func(input []byte, outputs [][]float32)) error
}

// A Border is what a crop shows beyond the frame.
type Border int

// Detectors expect black, and landmark networks the nearest pixel.
const (
	Black Border = iota
	Nearest
)

// Run runs a network on r's part of f.
func (r Region) Run(n Network, f *Frame, border Border, read func(input []byte, outputs [][]float32)) error {
	return n.Apply(func(input []byte) { r.Crop(f, border, input, n.InputShape()[1]) }, read)
}

// Bilinear interpolation is done in fixed point, on all three colours at once, each in a lane of a uint64.
const (
	placeBits  = 16 // of a position's fraction
	weightBits = 6
	whole      = 1 << weightBits
	laneBits   = 8 + 2*weightBits + 1
	rounding   = 1 << (2*weightBits - 1) * (1 | 1<<laneBits | 1<<(2*laneBits))
)

// lanes spreads the three lowest bytes.
func lanes(bgr uint64) uint64 {
	return bgr&0xff | bgr&0xff00<<(laneBits-8) | bgr&0xff0000<<(2*laneBits-16)
}

// Crop fills side by side pixels, RGB or RGBA by their length, with r's part of f.
func (r Region) Crop(f *Frame, border Border, input []byte, side int) {
	fixed := func(p hand.Point) (x, y int) { return int(p.X * (1 << placeBits)), int(p.Y * (1 << placeBits)) }
	// Pixels are counted from their centres here, and regions from a pixel's corner.
	rowX, rowY := fixed(r.Project(hand.Point{X: 0.5, Y: 0.5}, side).Sub(hand.Point{X: 0.5, Y: 0.5}))
	stepX, stepY := fixed(Turn(hand.Point{X: r.Side / float32(side)}, r.Angle))
	pix, stride, size := f.Pix, 3*f.Width, len(input)/(side*side)
	for range side {
		x, y := rowX, rowY
		for range side {
			var a, b, c, d uint64
			if left, top := x>>placeBits, y>>placeBits; left >= 0 && left < f.Width-2 && top >= 0 && top < f.Height-1 {
				at := top*stride + 3*left
				upper, lower := binary.LittleEndian.Uint64(pix[at:]), binary.LittleEndian.Uint64(pix[at+stride:])
				a, b, c, d = upper, upper>>24, lower, lower>>24
			} else if border == Nearest || left >= -1 && left < f.Width && top >= -1 && top < f.Height {
				a, b, c, d = f.at(left, top, border), f.at(left+1, top, border), f.at(left, top+1, border), f.at(left+1, top+1, border)
			}
			across, down := uint64(x>>(placeBits-weightBits)&(whole-1)), uint64(y>>(placeBits-weightBits)&(whole-1))
			sum := (lanes(a)*(whole-across)+lanes(b)*across)*(whole-down) + (lanes(c)*(whole-across)+lanes(d)*across)*down
			sum = (sum + rounding) >> (2 * weightBits)
			input[2], input[1], input[0] = byte(sum), byte(sum>>laneBits), byte(sum>>(2*laneBits))
			input, x, y = input[size:], x+stepX, y+stepY
		}
		rowX, rowY = rowX-stepY, rowY+stepX
	}
}

// at returns the bytes of a pixel that may be outside the frame.
func (f *Frame) at(x, y int, border Border) uint64 {
	nearX, nearY := min(max(x, 0), f.Width-1), min(max(y, 0), f.Height-1)
	if border == Black && (nearX != x || nearY != y) {
		return 0
	}
	p := f.Pix[3*(nearY*f.Width+nearX):]
	return uint64(p[0]) | uint64(p[1])<<8 | uint64(p[2])<<16
}
