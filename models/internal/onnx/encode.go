package onnx

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/handplay/handplay/models/internal/onnx/pb"
)

// These are old enough for any ONNX Runtime since 1.12, and new enough for GridSample.
const (
	irVersion = 8
	opset     = 16
)

// Encode returns the graph as an ONNX file. The same graph gives the same bytes.
func (g *Graph) Encode() []byte {
	graph := &pb.Graph{
		Name: "handplay", Node: convert(g.Nodes, Node.message), Initializer: convert(g.Constants, Tensor.message),
		Input: convert(g.Inputs, Port.message), Output: convert(g.Outputs, Port.message),
	}
	model := &pb.Model{IrVersion: irVersion, ProducerName: "handplay", Graph: graph, OpsetImport: []*pb.OperatorSet{{Version: opset}}}
	for _, n := range graph.Node {
		if !importsDomain(model, n.Domain) {
			model.OpsetImport = append(model.OpsetImport, &pb.OperatorSet{Domain: n.Domain, Version: 1})
		}
	}
	return AppendMetadata(marshal(model), g.Metadata)
}

// AppendMetadata adds entries to the end of an ONNX file, in order of key.
func AppendMetadata(file []byte, entries map[string]string) []byte {
	var more pb.Model
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		more.MetadataProps = append(more.MetadataProps, &pb.Entry{Key: key, Value: strings.ToValidUTF8(entries[key], "?")})
	}
	return append(file, marshal(&more)...) // protocol buffers that follow each other are read as one
}

func importsDomain(model *pb.Model, domain string) bool {
	return slices.ContainsFunc(model.OpsetImport, func(set *pb.OperatorSet) bool { return set.Domain == domain })
}

func marshal(model *pb.Model) []byte {
	data, err := proto.Marshal(model)
	if err != nil {
		panic(err) // a name was not UTF-8, and every name is ours or has been parsed
	}
	return data
}

func convert[From, To any](values []From, one func(From) To) (converted []To) {
	for _, v := range values {
		converted = append(converted, one(v))
	}
	return converted
}

func widen(v int) int64 { return int64(v) }

func (n Node) message() *pb.Node {
	const kindInt, kindString, kindInts = 2, 3, 7
	m := &pb.Node{Input: n.Inputs, Output: []string{n.Output}, OpType: n.Op}
	if domain, op, foreign := strings.Cut(n.Op, ":"); foreign {
		m.Domain, m.OpType = domain, op
	}
	for _, name := range slices.Sorted(maps.Keys(n.Attrs)) {
		a := &pb.Attribute{Name: name}
		switch value := n.Attrs[name].(type) {
		case int:
			a.Type, a.I = kindInt, new(int64(value))
		case string:
			a.Type, a.S = kindString, []byte(value)
		case []int:
			a.Type, a.Ints = kindInts, convert(value, widen)
		default:
			panic(fmt.Sprintf("onnx: attribute %s is a %T", name, value))
		}
		m.Attribute = append(m.Attribute, a)
	}
	return m
}

func (t Tensor) message() *pb.Tensor {
	return &pb.Tensor{Name: t.Name, DataType: int32(t.Type), Dims: convert(t.Shape, widen), RawData: t.Data}
}

// message leaves the shape open if p has none.
func (p Port) message() *pb.ValueInfo {
	tensor := &pb.TensorType{ElemType: int32(p.Type)}
	if p.Shape != nil {
		tensor.Shape = &pb.Shape{Dim: convert(p.Shape, func(size int) *pb.Dimension { return &pb.Dimension{DimValue: new(int64(size))} })}
	}
	return &pb.ValueInfo{Name: p.Name, Type: &pb.Type{TensorType: tensor}}
}
