// Package tflite converts floating-point TFLite networks to ONNX.
package tflite

import (
	"errors"
	"runtime"
	"slices"
	"strconv"

	"github.com/handplay/handplay/models/internal/onnx"
)

// Options shape a converted network. With none, it takes and gives what the original does.
type Options struct {
	// Outputs lists the outputs to keep, by position. What only the others need is dropped.
	Outputs []int
	// Taps lists inner tensors, by index, to give as further outputs.
	Taps []int
	// Pixels, when set, makes the input bytes, which the graph scales from 0..255 to this range.
	Pixels *[2]float32
}

// Convert translates a TFLite file. It refuses an operator that it does not know, by name.
func Convert(data []byte, opts Options) (graph *onnx.Graph, err error) {
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case refusal:
			graph, err = nil, problem.error
		case runtime.Error: // an offset or an index that points nowhere
			graph, err = nil, errors.New("the TFLite model is damaged or cut short")
		default:
			panic(problem)
		}
	}()
	f, err := parse(slices.Clip(data))
	if err != nil {
		return nil, err
	}
	c := &converter{Graph: &onnx.Graph{}, file: f, opts: opts, makers: map[int]operator{}, values: map[int]*value{}}
	for _, op := range f.operators {
		for _, t := range op.outputs {
			c.makers[t] = op
		}
	}
	c.input(opts.Pixels)
	for i, t := range f.outputs {
		if opts.Outputs == nil || slices.Contains(opts.Outputs, i) {
			c.Output("output"+strconv.Itoa(i), c.plain(t), f.tensors[t].shape...)
		}
	}
	for _, t := range opts.Taps {
		c.Output("tensor"+strconv.Itoa(t), c.plain(t), f.tensors[t].shape...)
	}
	return c.Graph, nil
}

// A converter works back from the outputs, so it never meets an operator that nothing needs.
type converter struct {
	*onnx.Graph
	*file
	opts   Options
	makers map[int]operator // by the tensor that each makes
	values map[int]*value
}

// A value names a TFLite tensor in the ONNX graph, in either or both of two layouts.
type value struct {
	plain  string // as TFLite has it: NHWC for a picture
	planar string // NCHW, as ONNX's convolutions want it
}

func (c *converter) input(pixels *[2]float32) {
	if len(c.inputs) != 1 {
		refuse("the model has %d inputs, not one", len(c.inputs))
	}
	t := c.tensors[c.inputs[0]]
	if t.kind != typeFloat32 {
		refuse("the model's input is quantised: export it as floating point")
	}
	port := onnx.Port{Name: "input", Type: onnx.Float, Shape: t.shape}
	v := &value{plain: port.Name}
	if pixels != nil {
		port.Type = onnx.Uint8
		low, span := pixels[0], pixels[1]-pixels[0]
		planes := c.Add("Transpose", toPlanar, port.Name)
		v = &value{planar: c.Add("Mul", nil, c.Add("Cast", onnx.Attrs{"to": int(onnx.Float)}, planes), c.Scalar(span/255))}
		if low != 0 {
			v.planar = c.Add("Add", nil, v.planar, c.Scalar(low))
		}
	}
	c.Inputs, c.values[c.inputs[0]] = []onnx.Port{port}, v
}

var (
	toPlanar = onnx.Attrs{"perm": []int{0, 3, 1, 2}}
	toPlain  = onnx.Attrs{"perm": []int{0, 2, 3, 1}}
)

func (c *converter) value(t int) *value {
	v, met := c.values[t]
	if met && v == nil {
		refuse("tensor %q depends on itself", c.tensors[t].name)
	}
	if !met {
		c.values[t] = nil
		made := c.translate(c.makers[t])
		v = &made
		c.values[t] = v
	}
	return v
}

// weights returns the constant behind t, which may be stored at half precision.
func (c *converter) weights(t int) (tensor, bool) {
	if op := c.makers[t]; op.name == "DEQUANTIZE" {
		t = op.inputs[0]
	}
	return c.tensors[t], len(c.tensors[t].data) > 0
}

func (c *converter) plain(t int) string {
	if w, constant := c.weights(t); constant {
		return c.Floats(w.floats(), w.shape...)
	}
	v := c.value(t)
	if v.plain == "" {
		v.plain = c.Add("Transpose", toPlain, v.planar)
	}
	return v.plain
}

func (c *converter) planar(t int) string {
	if _, constant := c.weights(t); constant {
		return c.permuted(t, 0, 3, 1, 2)
	}
	v := c.value(t)
	if v.planar == "" {
		v.planar = c.Add("Transpose", toPlanar, v.plain)
	}
	return v.planar
}

// permuted adds the constant t, widened to four axes, with those in a new order.
func (c *converter) permuted(t int, order ...int) string {
	w, constant := c.weights(t)
	if !constant {
		refuse("tensor %q must be a constant", w.name)
	}
	from, shape := w.floats(), slices.Concat([]int{1, 1, 1, 1}[len(w.shape):], w.shape)
	var size, step [4]int
	for i, axis := range order {
		size[i], step[i] = shape[axis], volume(shape[axis+1:])
	}
	to := make([]float32, len(from))
	for i := range to {
		rest, at := i, 0
		for axis := 3; axis >= 0; axis-- {
			at += rest % size[axis] * step[axis]
			rest /= size[axis]
		}
		to[i] = from[at]
	}
	return c.Floats(to, size[:]...)
}

func (c *converter) shape(t int) []int { return c.tensors[t].shape }
