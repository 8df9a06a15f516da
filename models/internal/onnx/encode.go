package onnx

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
)

// These are old enough for any ONNX Runtime since 1.12, and new enough for GridSample.
const (
	irVersion = 8
	opset     = 16
)

// A message is an encoded protocol buffer. Field numbers are those of onnx.proto.
type message []byte

func (m message) int(field protowire.Number, v int) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(v))
}

func (m message) bytes(field protowire.Number, v []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), v)
}

func (m message) text(field protowire.Number, v string) message { return m.bytes(field, []byte(v)) }

// Encode returns the graph as an ONNX file. The same graph gives the same bytes.
func (g *Graph) Encode() []byte {
	graph := message{}.text(2, "handplay")
	domains := map[string]int{"": opset}
	for _, n := range g.Nodes {
		domain, op, foreign := strings.Cut(n.Op, ":")
		if foreign {
			domains[domain] = 1
		} else {
			domain, op = "", n.Op
		}
		graph = graph.bytes(1, n.encode(domain, op))
	}
	for _, t := range g.Constants {
		graph = graph.bytes(5, t.encode())
	}
	for _, p := range g.Inputs {
		graph = graph.bytes(11, p.encode())
	}
	for _, p := range g.Outputs {
		graph = graph.bytes(12, p.encode())
	}

	model := message{}.int(1, irVersion).text(2, "handplay").bytes(7, graph)
	for _, domain := range slices.Sorted(maps.Keys(domains)) {
		model = model.bytes(8, message{}.text(1, domain).int(2, domains[domain]))
	}
	return AppendMetadata(model, g.Metadata)
}

func (n Node) encode(domain, op string) message {
	var m message
	for _, input := range n.Inputs {
		m = m.text(1, input)
	}
	m = m.text(2, n.Output).text(4, op).text(7, domain)
	for _, name := range slices.Sorted(maps.Keys(n.Attrs)) {
		m = m.bytes(5, attribute(name, n.Attrs[name]))
	}
	return m
}

func attribute(name string, value any) message {
	const kindField, kindInt, kindString, kindInts = 20, 2, 3, 7
	m := message{}.text(1, name)
	switch value := value.(type) {
	case int:
		return m.int(3, value).int(kindField, kindInt)
	case string:
		return m.text(4, value).int(kindField, kindString)
	case []int:
		for _, v := range value {
			m = m.int(8, v)
		}
		return m.int(kindField, kindInts)
	}
	panic(fmt.Sprintf("onnx: attribute %s is a %T", name, value))
}

func (t Tensor) encode() message {
	var m message
	for _, size := range t.Shape {
		m = m.int(1, size)
	}
	return m.int(2, int(t.Type)).text(8, t.Name).bytes(9, t.Data)
}

func (p Port) encode() message {
	var shape message
	for _, size := range p.Shape {
		shape = shape.bytes(1, message{}.int(1, size))
	}
	tensor := message{}.int(1, int(p.Type)).bytes(2, shape)
	return message{}.text(1, p.Name).bytes(2, message{}.bytes(1, tensor))
}
