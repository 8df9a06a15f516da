package tflite

import (
	"slices"

	"github.com/handplay/handplay/models/internal/onnx"
)

// translate adds the nodes that do what op does. The numbers given to op.options are field
// positions in that operator's options table.
func (c *converter) translate(op operator) value {
	switch op.name {
	case "CONV_2D":
		return c.convolve(op, c.permuted(op.inputs[1], 0, 3, 1, 2), 1, 3)
	case "DEPTHWISE_CONV_2D":
		return c.convolve(op, c.permuted(op.inputs[1], 3, 0, 1, 2), c.shape(op.inputs[0])[3], 4)
	case "FULLY_CONNECTED":
		return c.connect(op)
	case "MAX_POOL_2D":
		return c.pool(op, "MaxPool")
	case "AVERAGE_POOL_2D":
		return c.pool(op, "AveragePool")
	case "ADD":
		return c.activate(c.elementwise(op, "Add"), op.options.byte(0))
	case "SUB":
		return c.activate(c.elementwise(op, "Sub"), op.options.byte(0))
	case "MUL":
		return c.activate(c.elementwise(op, "Mul"), op.options.byte(0))
	case "PRELU":
		return c.prelu(op)
	case "LOGISTIC":
		return c.elementwise(op, "Sigmoid")
	case "HARD_SWISH":
		return c.elementwise(op, "HardSwish")
	case "RELU":
		return c.activate(*c.value(op.inputs[0]), fusedReLU)
	case "RELU6":
		return c.activate(*c.value(op.inputs[0]), fusedReLU6)
	case "SOFTMAX":
		return value{plain: c.Add("Softmax", nil, c.Add("Mul", nil, c.plain(op.inputs[0]), c.Scalar(op.options.float(0))))}
	case "PAD":
		return c.pad(op)
	case "MEAN":
		return c.mean(op)
	case "RESIZE_BILINEAR":
		return c.resize(op)
	case "RESHAPE", "SQUEEZE":
		return value{plain: c.reshape(c.plain(op.inputs[0]), c.shape(op.outputs[0])...)}
	case "STRIDED_SLICE":
		return c.slice(op)
	case "CONCATENATION":
		return c.concatenate(op)
	case "Landmarks2TransformMatrix":
		return c.cropMatrix(op)
	case "TransformTensorBilinear":
		return c.crop(op)
	case "TransformLandmarks":
		return c.uncrop(op)
	case "":
		refuse("the TFLite model is damaged: it uses a tensor that nothing makes")
	}
	refuse("the operator %s is not supported", op.name)
	return value{}
}

// Activations that an operator may carry.
const (
	fusedNone  = 0
	fusedReLU  = 1
	fusedReLU6 = 3
)

func (c *converter) activate(v value, fused byte) value {
	name := &v.plain
	if v.planar != "" {
		name, v.plain = &v.planar, ""
	}
	switch fused {
	case fusedNone:
	case fusedReLU:
		*name = c.Add("Relu", nil, *name)
	case fusedReLU6:
		*name = c.Add("Clip", nil, *name, c.Scalar(0), c.Scalar(6))
	default:
		refuse("the fused activation number %d is not supported", fused)
	}
	return v
}

func (c *converter) reshape(name string, shape ...int) string {
	return c.Add("Reshape", nil, name, c.Ints(shape...))
}

// window returns the attributes of a sliding window that spans the given height and width. SAME
// padding puts the odd pixel at the end.
func (c *converter) window(op operator, span [2]int) onnx.Attrs {
	const same = 0
	strides := []int{op.options.int(2, 1), op.options.int(1, 1)}
	pads := make([]int, 4)
	if op.options.byte(0) == same {
		in, out := c.shape(op.inputs[0]), c.shape(op.outputs[0])
		for i := range span {
			total := max((out[i+1]-1)*strides[i]+span[i]-in[i+1], 0)
			pads[i], pads[i+2] = total/2, total-total/2
		}
	}
	return onnx.Attrs{"strides": strides, "pads": pads}
}

func (c *converter) convolve(op operator, kernel string, groups, fusedField int) value {
	size := c.shape(op.inputs[1])
	dilations := []int{op.options.int(fusedField+2, 1), op.options.int(fusedField+1, 1)}
	attrs := c.window(op, [2]int{(size[1]-1)*dilations[0] + 1, (size[2]-1)*dilations[1] + 1})
	attrs["group"], attrs["dilations"], attrs["kernel_shape"] = groups, dilations, size[1:3]
	inputs := append([]string{c.planar(op.inputs[0]), kernel}, c.bias(op)...)
	return c.activate(value{planar: c.Add("Conv", attrs, inputs...)}, op.options.byte(fusedField))
}

func (c *converter) bias(op operator) []string {
	if len(op.inputs) < 3 || op.inputs[2] < 0 {
		return nil
	}
	return []string{c.plain(op.inputs[2])}
}

func (c *converter) connect(op operator) value {
	rows := c.reshape(c.plain(op.inputs[0]), -1, c.shape(op.inputs[1])[1])
	product := c.Add("Gemm", onnx.Attrs{"transB": 1}, append([]string{rows, c.plain(op.inputs[1])}, c.bias(op)...)...)
	return c.activate(value{plain: c.reshape(product, c.shape(op.outputs[0])...)}, op.options.byte(0))
}

func (c *converter) pool(op operator, name string) value {
	size := [2]int{op.options.int(4, 1), op.options.int(3, 1)}
	attrs := c.window(op, size)
	attrs["kernel_shape"] = size[:]
	return c.activate(value{planar: c.Add(name, attrs, c.planar(op.inputs[0]))}, op.options.byte(5))
}

// elementwise stays planar when every operand is a picture or a constant.
func (c *converter) elementwise(op operator, name string) value {
	planar := len(c.shape(op.outputs[0])) == 4 && !slices.ContainsFunc(op.inputs, func(t int) bool {
		_, constant := c.weights(t)
		return !constant && len(c.shape(t)) != 4
	})
	if planar {
		return value{planar: c.Add(name, nil, each(op.inputs, c.planar)...)}
	}
	return value{plain: c.Add(name, nil, each(op.inputs, c.plain)...)}
}

// prelu of a picture is slope*x + (1-slope)*relu(x), with each product a depthwise convolution. ONNX
// Runtime runs those in its convolutions' own memory layout, and reorders twice for its PRelu.
func (c *converter) prelu(op operator) value {
	w, constant := c.weights(op.inputs[1])
	shape := c.shape(op.inputs[0])
	if !constant || len(shape) != 4 || len(w.shape) == 0 || volume(w.shape) != shape[3] || w.shape[len(w.shape)-1] != shape[3] {
		return c.elementwise(op, "PRelu")
	}
	slopes := w.floats()
	rest := make([]float32, len(slopes))
	for i, slope := range slopes {
		rest[i] = 1 - slope
	}
	times := func(x string, gains []float32) string {
		return c.Add("Conv", onnx.Attrs{"group": len(gains), "kernel_shape": []int{1, 1}}, x, c.Floats(gains, len(gains), 1, 1, 1))
	}
	x := c.planar(op.inputs[0])
	return value{planar: c.Add("Add", nil, times(x, slopes), times(c.Add("Relu", nil, x), rest))}
}

func each(tensors []int, name func(int) string) []string {
	names := make([]string, len(tensors))
	for i, t := range tensors {
		names[i] = name(t)
	}
	return names
}

func (c *converter) pad(op operator) value {
	p := c.tensors[op.inputs[1]].ints() // before and after, for each of N, H, W and C
	if len(p) != 8 {
		refuse("the operator PAD is supported only on pictures")
	}
	return value{planar: c.Add("Pad", nil, c.planar(op.inputs[0]), c.Ints(p[0], p[6], p[2], p[4], p[1], p[7], p[3], p[5]))}
}

func (c *converter) mean(op operator) value {
	axes := c.tensors[op.inputs[1]].ints()
	var mean string
	if len(c.shape(op.inputs[0])) == 4 && slices.Equal(axes, []int{1, 2}) {
		mean = c.Add("GlobalAveragePool", nil, c.planar(op.inputs[0]))
	} else {
		mean = c.Add("ReduceMean", onnx.Attrs{"axes": axes}, c.plain(op.inputs[0]))
	}
	return value{plain: c.reshape(mean, c.shape(op.outputs[0])...)}
}

func (c *converter) resize(op operator) value {
	mode := "asymmetric"
	if op.options.byte(2) != 0 {
		mode = "align_corners"
	} else if op.options.byte(3) != 0 {
		mode = "half_pixel"
	}
	out := c.shape(op.outputs[0])
	attrs := onnx.Attrs{"mode": "linear", "coordinate_transformation_mode": mode}
	return value{planar: c.Add("Resize", attrs, c.planar(op.inputs[0]), "", "", c.Ints(out[0], out[3], out[1], out[2]))}
}

func (c *converter) slice(op operator) value {
	const masks = 5
	for field := range masks {
		if op.options.int(field, 0) != 0 {
			refuse("the operator STRIDED_SLICE is not supported with masks")
		}
	}
	list := func(input int) string { return c.Ints(c.tensors[op.inputs[input]].ints()...) }
	return value{plain: c.Add("Slice", nil, c.plain(op.inputs[0]), list(1), list(2), "", list(3))}
}

func (c *converter) concatenate(op operator) value {
	joined := c.Add("Concat", onnx.Attrs{"axis": op.options.int(0, 0)}, each(op.inputs, c.plain)...)
	return c.activate(value{plain: joined}, op.options.byte(1))
}
