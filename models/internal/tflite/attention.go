package tflite

import "github.com/handplay/handplay/models/internal/onnx"

// The attention face mesh crops a feature map around each eye with three operators of MediaPipe's
// own. Written with standard ones, they leave the mesh a single graph that any ONNX Runtime runs.
// Their transforms are 1x4x4 matrices, of which only the first two rows do anything.

// cropMatrix gives the transform from a crop's pixels to the feature map's: the bounds of some
// landmarks, scaled, in the frame that is level with two of them.
func (c *converter) cropMatrix(op operator) value {
	options := flexMap(op.custom)
	if options["target_rotation_radians"][0] != 0 {
		refuse("the operator %s is not supported with a target rotation", op.name)
	}
	number := func(key string) float32 { return float32(options[key][0]) }
	xy := c.pick(c.reshape(c.plain(op.inputs[0]), -1, 3), 1, 0, 1)
	landmarks := func(key string) string {
		var indices []int
		for _, i := range options[key] {
			indices = append(indices, int(i))
		}
		return c.pick(xy, 0, indices...)
	}
	down := onnx.Attrs{"axes": []int{0}}

	along := c.Add("Sub", nil, landmarks("right_rotation_idx"), landmarks("left_rotation_idx"))
	along = c.Add("Div", nil, along, c.Add("ReduceL2", nil, along))
	across := c.Add("MatMul", nil, along, c.Floats([]float32{0, 1, -1, 0}, 2, 2))
	axes := c.Add("Concat", onnx.Attrs{"axis": 0}, along, across)
	turn := c.Add("Transpose", nil, axes)

	level := c.Add("MatMul", nil, landmarks("subset_idxs"), turn)
	low, high := c.Add("ReduceMin", down, level), c.Add("ReduceMax", down, level)
	size := c.Add("Mul", nil, c.Add("Sub", nil, high, low), c.Floats([]float32{number("scale_x"), number("scale_y")}, 2))
	corner := c.Add("Mul", nil, c.Add("Sub", nil, c.Add("Add", nil, low, high), size), c.Scalar(0.5))
	pixel := c.Add("Div", nil, size, c.Floats([]float32{number("output_width"), number("output_height")}, 2))

	rows := c.Add("Concat", onnx.Attrs{"axis": 1},
		c.Add("Mul", nil, turn, pixel),
		c.Floats([]float32{0, 0}, 2, 1),
		c.reshape(c.Add("MatMul", nil, corner, axes), 2, 1))
	matrix := c.Add("Concat", onnx.Attrs{"axis": 0}, rows, c.Floats([]float32{0, 0, 1, 0, 0, 0, 0, 1}, 2, 4))
	return value{plain: c.reshape(matrix, 1, 4, 4)}
}

// crop samples a feature map bilinearly at the transformed centres of the crop's pixels.
func (c *converter) crop(op operator) value {
	const maxSide = 256
	in, out := c.shape(op.inputs[0]), c.shape(op.outputs[0])
	if max(out[1], out[2]) > maxSide {
		refuse("the operator %s is not supported for crops over %d pixels", op.name, maxSide)
	}
	var centres []float32
	for y := range out[1] {
		for x := range out[2] {
			centres = append(centres, float32(x)+0.5, float32(y)+0.5)
		}
	}
	at := c.transform(c.Floats(centres, len(centres)/2, 2), op.inputs[1])
	grid := c.Add("Sub", nil, c.Add("Mul", nil, at, c.Floats([]float32{2 / float32(in[2]), 2 / float32(in[1])}, 2)), c.Scalar(1))
	return value{planar: c.Add("GridSample", nil, c.planar(op.inputs[0]), c.reshape(grid, 1, out[1], out[2], 2))}
}

// uncrop takes points found in a crop back to the picture.
func (c *converter) uncrop(op operator) value {
	shape := c.shape(op.outputs[0])
	if shape[len(shape)-1] != 2 {
		refuse("the operator %s is supported only on flat points", op.name)
	}
	return value{plain: c.reshape(c.transform(c.reshape(c.plain(op.inputs[0]), -1, 2), op.inputs[1]), shape...)}
}

// transform applies the tensor matrix to rows of x and y.
func (c *converter) transform(points string, matrix int) string {
	rows := c.pick(c.reshape(c.plain(matrix), 4, 4), 0, 0, 1)
	return c.Add("Gemm", onnx.Attrs{"transB": 1}, points, c.pick(rows, 1, 0, 1), c.reshape(c.pick(rows, 1, 3), 2))
}

func (c *converter) pick(name string, axis int, indices ...int) string {
	return c.Add("Gather", onnx.Attrs{"axis": axis}, name, c.Ints(indices...))
}
