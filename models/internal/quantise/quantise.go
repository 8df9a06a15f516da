// Package quantise rewrites a MobileNet-like graph to compute its convolutions in eight bits.
package quantise

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/handplay/handplay/models/internal/onnx"
)

// A Range is what one value of a graph was seen to hold on real pictures.
type Range struct {
	Low float32 `json:"low"`
	// High has an entry for each channel of a rectified value, whose channels differ too much to
	// share 256 steps, and one entry otherwise.
	High []float32 `json:"high"`
}

// Calibrated returns the values of g for which Graph needs a range, and whether each is rectified.
func Calibrated(g *onnx.Graph) map[string]bool {
	rectified := map[string]bool{}
	for _, n := range g.Nodes {
		switch n.Op {
		case "Conv", "Add":
			rectified[n.Output] = false
		case "Clip":
			delete(rectified, n.Inputs[0])
			rectified[n.Output] = true
		}
	}
	return rectified
}

// ONNX Runtime's fast kernels want a multiple of four channels, or of lanes in a depthwise convolution.
const lanes = 16

// A coded value is held in bytes: channel c of the real value is (byte-zero) * scale * gain[c].
type coded struct {
	name  string
	scale float32
	zero  uint8
	gain  []float32 // nil for ones
	spare int       // channels of zeros that follow the real ones
}

type quantiser struct {
	*onnx.Graph
	from   *onnx.Graph
	ranges map[string]Range
	coded  map[string]coded  // by name in from
	floats map[string]string // the same, for values that are not coded
}

// Graph quantises g, which takes pixels from 0 to 1 as bytes. Convolutions, their ReLU6 and sums
// become integer operators, and whatever follows stays in floating point. The result takes a fourth
// byte a pixel, which it ignores.
func Graph(g *onnx.Graph, ranges map[string]Range) (*onnx.Graph, error) {
	for name := range Calibrated(g) {
		if len(ranges[name].High) == 0 {
			return nil, fmt.Errorf("value %s has no range: calibrate the network again", name)
		}
	}
	input := g.Inputs[0]
	input.Shape = append(input.Shape[:3:3], 4)
	q := &quantiser{&onnx.Graph{Inputs: []onnx.Port{input}}, g, ranges, map[string]coded{}, map[string]string{}}

	// The graph opens by transposing, casting and scaling its bytes, which are a code already.
	transpose, scale, rest := g.Nodes[0], g.Nodes[2], g.Nodes[3:]
	q.coded[scale.Output] = coded{name: q.Add(transpose.Op, transpose.Attrs, input.Name), scale: 1.0 / 255, spare: 1}

	for i, n := range rest {
		switch n.Op {
		case "Conv":
			if rest[i+1].Op == "Clip" {
				n.Output = rest[i+1].Output // bytes saturate, which does the clipping
			}
			q.convolve(n)
		case "Clip":
		case "Add":
			sum := q.code(n.Output)
			inputs := slices.Concat(q.operand(q.coded[n.Inputs[0]]), q.operand(q.coded[n.Inputs[1]]), q.operand(sum)[1:])
			sum.name = q.Add("com.microsoft:QLinearAdd", nil, inputs...)
			q.coded[n.Output] = sum
		default:
			q.copy(n)
		}
	}
	for _, port := range g.Outputs {
		q.Output(port.Name, q.floats[port.Name], port.Shape...)
	}
	return q.Graph, nil
}

// code chooses how the named value is held.
func (q *quantiser) code(name string) coded {
	r := q.ranges[name]
	if len(r.High) > 1 {
		return coded{scale: 1.0 / 255, gain: r.High, spare: (lanes - len(r.High)%lanes) % lanes}
	}
	scale := (r.High[0] - r.Low) / 255
	return coded{scale: scale, zero: uint8(round(-r.Low / scale))}
}

func (q *quantiser) operand(c coded) []string {
	return []string{c.name, q.Scalar(c.scale), q.Constant(onnx.Uint8, []uint8{c.zero})}
}

// convolve folds the gains of its input and output into the weights, which have a scale a channel.
func (q *quantiser) convolve(n onnx.Node) {
	in, out := q.coded[n.Inputs[0]], q.code(n.Output)
	kernel := q.from.Lookup(n.Inputs[1])
	weights, biases := kernel.Floats(), q.from.Lookup(n.Inputs[2]).Floats()
	channels, taps := kernel.Shape[0], kernel.Shape[2]*kernel.Shape[3]
	depthwise := n.Attrs["group"] != 1

	shape, attrs := slices.Clone(kernel.Shape), maps.Clone(n.Attrs)
	if shape[0] += out.spare; depthwise {
		attrs["group"] = shape[0]
	} else {
		shape[1] += in.spare
	}
	codes, scales, offsets := make([]int8, shape[0]*shape[1]*taps), slices.Repeat([]float32{1}, shape[0]), make([]int32, shape[0])
	for c := range channels {
		filter := weights[c*kernel.Shape[1]*taps:][:kernel.Shape[1]*taps]
		bias := biases[c] / gain(out, c)
		peak := max(abs(bias)/in.scale/(1<<23), 1e-12) // keeps the bias within 32 bits
		for i := range filter {
			source := i / taps
			if depthwise {
				source = c
			}
			filter[i] *= gain(in, source) / gain(out, c)
			peak = max(peak, abs(filter[i]))
			if !depthwise && source%2 == 1 {
				// Without VNNI, x86 adds the products of each pair of channels in sixteen bits.
				peak = max(peak, abs(filter[i]+filter[i-taps]))
			}
		}
		scales[c] = peak / math.MaxInt8
		offsets[c] = round(bias / (scales[c] * in.scale))
		for i, w := range filter {
			codes[c*shape[1]*taps+i] = int8(round(w / scales[c]))
		}
	}
	out.name = q.Add("QLinearConv", attrs, slices.Concat(
		q.operand(in),
		[]string{q.Constant(onnx.Int8, codes, shape...), q.Floats(scales, shape[0]), q.Constant(onnx.Int8, []int8{0})},
		q.operand(out)[1:],
		[]string{q.Constant(onnx.Int32, offsets, shape[0])},
	)...)
	q.coded[n.Output] = out
}

// copy adds a floating-point node as it is.
func (q *quantiser) copy(n onnx.Node) {
	inputs := make([]string, len(n.Inputs))
	for i, name := range n.Inputs {
		if c, ok := q.coded[name]; ok {
			inputs[i] = q.Add("DequantizeLinear", nil, q.operand(c)...)
			if c.gain != nil {
				inputs[i] = q.Add("Mul", nil, inputs[i], q.Floats(c.gain, len(c.gain), 1, 1))
			}
		} else if t := q.from.Lookup(name); t.Name != "" {
			inputs[i] = q.Constant(t.Type, t.Data, t.Shape...)
		} else {
			inputs[i] = q.floats[name]
		}
	}
	q.floats[n.Output] = q.Add(n.Op, n.Attrs, inputs...)
}

func gain(c coded, channel int) float32 {
	if c.gain == nil {
		return 1
	}
	return c.gain[channel]
}

func abs(v float32) float32 { return max(v, -v) }

func round(v float32) int32 { return int32(math.Round(float64(v))) }
