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

// Bilinear interpolation is done in fixed point, on several bytes at once, each in a 16-bit lane of a uint64.
const (
	placeBits  = 16 // of a position's fraction
	weightBits = 6
	whole      = 1 << weightBits
	eachLane   = 1 | 1<<16 | 1<<32
	spareBits  = 16 - 8 - weightBits // of a level's fraction, which are kept between the two directions
)

// interpolate mixes two rows of two pixels, each row in the six lowest bytes. It returns blue, red and green in lanes.
func interpolate(upper, lower, across, down uint64) uint64 {
	const bytes, levels = 0xff * eachLane, (1<<(8+spareBits) - 1) * eachLane
	even := (upper&bytes*(whole-down) + lower&bytes*down) >> (weightBits - spareBits) & levels
	odd := (upper>>8&bytes*(whole-down) + lower>>8&bytes*down) >> (weightBits - spareBits) & levels
	return ((even&0xffffffff|odd<<32)*(whole-across) + (odd>>16|even&0xffff00000000)*across + 0x80*eachLane) >> 8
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
			var upper, lower uint64
			if left, top := x>>placeBits, y>>placeBits; left >= 0 && left < f.Width-2 && top >= 0 && top < f.Height-1 {
				at := top*stride + 3*left
				upper, lower = binary.LittleEndian.Uint64(pix[at:]), binary.LittleEndian.Uint64(pix[at+stride:])
			} else if border == Nearest || left >= -1 && left < f.Width && top >= -1 && top < f.Height {
				upper, lower = f.at(left, top, border)|f.at(left+1, top, border)<<24, f.at(left, top+1, border)|f.at(left+1, top+1, border)<<24
			}
			mixed := interpolate(upper, lower, uint64(x>>(placeBits-weightBits)&(whole-1)), uint64(y>>(placeBits-weightBits)&(whole-1)))
			input[2], input[1], input[0] = byte(mixed), byte(mixed>>32), byte(mixed>>16)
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
