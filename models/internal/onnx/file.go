package onnx

import (
	"cmp"
	"errors"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/handplay/handplay/models/internal/onnx/pb"
)

// A File is a parsed ONNX file.
type File struct {
	// Graph has all but the nodes and the constants' shapes. A size that the file leaves open is 0,
	// and so is the Type of a port that is not a tensor.
	Graph
	model *pb.Model
}

// Parse reads an ONNX file, without the cost of loading it.
func Parse(data []byte) (*File, error) {
	model := new(pb.Model)
	if proto.Unmarshal(data, model) != nil || len(model.GetGraph().GetOutput()) == 0 {
		return nil, errors.New("not an ONNX file, or one that is damaged or cut short")
	}
	g := Graph{Metadata: entries(model.MetadataProps), Inputs: convert(model.Graph.Input, port), Outputs: convert(model.Graph.Output, port)}
	for _, t := range model.Graph.Initializer {
		g.Constants = append(g.Constants, Tensor{Port{Name: t.Name, Type: Type(t.DataType)}, t.RawData})
		// Older exporters list weights among the inputs.
		g.Inputs = slices.DeleteFunc(g.Inputs, func(p Port) bool { return p.Name == t.Name })
	}
	return &File{g, model}, nil
}

func entries(list []*pb.Entry) map[string]string {
	byKey := map[string]string{}
	for _, e := range list {
		byKey[e.Key] = e.Value
	}
	return byKey
}

func port(v *pb.ValueInfo) Port {
	tensor := v.GetType().GetTensorType()
	size := func(d *pb.Dimension) int { return max(int(d.GetDimValue()), 0) }
	return Port{v.Name, Type(tensor.GetElemType()), convert(tensor.GetShape().GetDim(), size)}
}

// Classes reads what scikit-learn's exporter leaves in a file: the names of the classes, if they
// are text, and the tensor behind the ZipMap that turns probabilities into a dictionary, if any.
func (f *File) Classes() (names []string, zipped string) {
	var found [][]byte
	for _, t := range f.model.Graph.Initializer {
		if t.Name == "classes" {
			found = t.StringData
		}
	}
	for _, node := range f.model.Graph.Node {
		if node.OpType == "ZipMap" {
			zipped = cmp.Or(node.Input...)
		}
		for _, a := range node.Attribute {
			if a.Name == "classlabels_strings" {
				found = a.Strings
			}
		}
	}
	return convert(found, func(name []byte) string { return string(name) }), zipped
}

// InputScale returns the constant by which a graph multiplies an input before anything else, as
// Keras's Rescaling layer does, or 0. If each channel has a factor, it returns the largest.
func (f *File) InputScale(input string) (scale float32) {
	constants := map[string]*pb.Tensor{}
	for _, t := range f.model.Graph.Initializer {
		constants[t.Name] = t
	}
	for _, node := range f.model.Graph.Node { // which are in order of use
		switch at, op := slices.Index(node.Input, input), node.OpType; {
		case op == "Constant":
			constants[cmp.Or(node.Output...)] = cmp.Or(node.Attribute...).GetT()
		case at < 0, op == "Shape":
		case op == "Transpose", op == "Cast", op == "Identity":
			input = cmp.Or(node.Output...)
		case len(node.Input) == 2 && (op == "Mul" || op == "Div" && at == 0) && Type(constants[node.Input[1-at]].GetDataType()) == Float:
			factors := constants[node.Input[1-at]]
			for _, factor := range append(Tensor{Data: factors.RawData}.Floats(), factors.FloatData...) {
				if op == "Div" {
					factor = 1 / factor
				}
				scale = max(scale, factor, -factor)
			}
			return scale
		default:
			return 0
		}
	}
	return 0
}
