package onnx

import (
	"encoding/binary"
	"math"
	"slices"
)

// InputScale returns the constant by which a graph multiplies its input before anything else, as
// Keras's Rescaling layer does, or 0. Of a factor for each channel it returns the largest.
func InputScale(data []byte, input string) float64 {
	var r reader
	graph := r.one(data, 7)
	nodes, constants := r.all(graph, 1), map[string][]byte{}
	for _, constant := range r.all(graph, 5) {
		constants[string(r.one(constant, 8))] = constant
	}
	for _, node := range nodes { // which are in order of use
		operands, output := r.all(node, 1), string(r.one(node, 2))
		at := slices.IndexFunc(operands, func(name []byte) bool { return string(name) == input })
		switch op := string(r.one(node, 4)); {
		case op == "Constant":
			constants[output] = r.one(r.one(node, 5), 5)
		case at < 0, op == "Shape":
		case op == "Transpose", op == "Cast", op == "Identity":
			input = output
		case len(operands) == 2 && (op == "Mul" || op == "Div" && at == 0):
			var most float64
			for _, factor := range r.floats(constants[string(operands[1-at])]) {
				if op == "Div" {
					factor = 1 / factor
				}
				most = max(most, math.Abs(factor))
			}
			return most
		default:
			return 0
		}
	}
	return 0
}

// floats returns the values of a tensor of 32-bit floats, or none for any other.
func (r *reader) floats(tensor []byte) (values []float64) {
	if Type(r.int(tensor, 2)) != Float {
		return nil
	}
	for raw := slices.Concat(append(r.all(tensor, 4), r.one(tensor, 9))...); len(raw) >= 4; raw = raw[4:] {
		values = append(values, float64(math.Float32frombits(binary.LittleEndian.Uint32(raw))))
	}
	return values
}
