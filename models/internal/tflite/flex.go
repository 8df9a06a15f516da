package tflite

import (
	"bytes"
	"encoding/binary"
	"math"
)

// flexMap reads the options of a custom operator: a FlexBuffer map whose values are numbers or
// lists of integers. A number comes back as a list of one. Go's FlatBuffers runtime has no reader
// for this format.
func flexMap(data []byte) map[string][]float64 {
	b := flex(data)
	rootWidth := int(b[len(b)-1])
	width := 1 << (b[len(b)-2] & 3)
	values := b.follow(len(b)-2-rootWidth, rootWidth)
	count := b.uint(values-width, width)
	keys, keyWidth := b.follow(values-3*width, width), b.uint(values-2*width, width)

	options := map[string][]float64{}
	for i := range count {
		key, _, _ := bytes.Cut(b[b.follow(keys+i*keyWidth, keyWidth):], []byte{0})
		options[string(key)] = b.numbers(values+i*width, width, b[values+count*width+i])
	}
	return options
}

type flex []byte

func (b flex) uint(at, width int) int {
	var wide [8]byte
	copy(wide[:], b[at:at+width])
	return int(binary.LittleEndian.Uint64(wide[:]))
}

func (b flex) follow(at, width int) int { return at - b.uint(at, width) }

func (b flex) numbers(at, width int, packedType byte) []float64 {
	const float, vector, unsignedVector = 3, 10, 12
	switch kind := packedType >> 2; {
	case kind == float && width == 8:
		return []float64{math.Float64frombits(uint64(b.uint(at, width)))}
	case kind == float:
		return []float64{float64(math.Float32frombits(uint32(b.uint(at, width))))}
	case kind >= vector && kind <= unsignedVector:
		start, step := b.follow(at, width), 1<<(packedType&3)
		var list []float64
		for i := range b.uint(start-step, step) {
			list = append(list, float64(b.uint(start+i*step, step)))
		}
		return list
	}
	return []float64{float64(b.uint(at, width))}
}
