package models

import (
	"errors"
	"fmt"

	"github.com/handplay/handplay/models/internal/onnx"
)

// A Graph is an ONNX graph that is being built. Each method returns the name of a new value.
type Graph interface {
	Add(op string, attributes map[string]any, inputs ...string) string
	Floats(values []float32, shape ...int) string
	Ints(values ...int) string
}

const exportedInput = "landmarks"

// Export returns a file of the model whose input is one hand's landmarks in pixels, [1, 21, 3], and
// which uses only ONNX's own means to prepare them. For a Posture, features must add the nodes that do so.
func (c *Classifier) Export(features func(g Graph, landmarks string) string) ([]byte, error) {
	parsed, err := onnx.Parse(c.file)
	if err != nil {
		return nil, err
	}
	input, g, info := parsed.Inputs[0], &onnx.Graph{Prefix: "export_"}, c.info
	var prepared string
	switch {
	case input.Name == exportedInput && info.Encoding == InPixels:
		return c.file, nil
	case info.Input == Posture:
		prepared = features(g, exportedInput)
	case info.Input != Landmarks:
		return nil, errors.New("it reads pictures and not landmarks (its stored file is ONNX already)")
	case info.Encoding == FromWrist || info.Encoding == InPixels && !info.Mirrored:
		prepared = encodeLandmarks(g, info, c.InputSize()/joints)
	default:
		return nil, fmt.Errorf("its encoding, %s, needs more than landmarks in pixels (its stored file is ONNX already)", info.Encoding)
	}
	g.Add("Reshape", nil, prepared, g.Ints(input.Shape...))
	g.Nodes[len(g.Nodes)-1].Output = input.Name
	metadata, err := Info{Input: Landmarks, Encoding: InPixels, Labels: info.Labels, Provenance: info.Provenance}.metadata()
	return withDigest(parsed.Wrap(onnx.Wrapping{
		Input: onnx.Port{Name: exportedInput, Type: onnx.Float, Shape: []int{1, joints, 3}}, Output: parsed.Outputs[0],
		Replaces: input.Name, Before: g.Nodes, Constants: g.Constants, Metadata: metadata, Drops: "handplay.",
	})), err
}

func encodeLandmarks(g Graph, info Info, axes int) string {
	x := exportedInput
	if info.Mirrored {
		x = g.Add("Mul", nil, x, g.Floats([]float32{-1, 1, 1}, 3))
	}
	x = g.Add("Gather", onnx.Attrs{"axis": 2}, x, g.Ints([]int{0, 1, 2}[:axes]...))
	if info.Encoding == FromWrist {
		x = g.Add("Sub", nil, x, g.Add("Gather", onnx.Attrs{"axis": 1}, x, g.Ints(0)))
		x = g.Add("Div", nil, x, g.Add("Max", nil, g.Add("ReduceMax", nil, g.Add("Abs", nil, x)), g.Floats([]float32{1e-6})))
	}
	return x
}
