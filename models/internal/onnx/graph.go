// Package onnx builds ONNX graphs and writes them as files.
package onnx

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"
)

// A Type is the type of a tensor's elements, numbered as in the ONNX schema.
type Type int

// The element types in use.
const (
	Float Type = 1
	Uint8 Type = 2
	Int8  Type = 3
	Int32 Type = 6
	Int64 Type = 7
)

// A Port is an input or an output of a graph.
type Port struct {
	Name  string
	Type  Type
	Shape []int
}

// A Tensor is a constant.
type Tensor struct {
	Port
	Data []byte // little-endian
}

// Floats returns the elements of a Float tensor.
func (t Tensor) Floats() []float32 {
	values := make([]float32, len(t.Data)/4)
	for i := range values {
		values[i] = math.Float32frombits(binary.LittleEndian.Uint32(t.Data[4*i:]))
	}
	return values
}

// Attrs are a node's attributes. Each is an int, an []int or a string.
type Attrs = map[string]any

// A Node is an operator with one output. Op has its domain before a colon, unless that is ONNX's own.
type Node struct {
	Op     string
	Inputs []string
	Output string
	Attrs  Attrs
}

// A Graph is a network whose nodes stand in the order in which they run.
type Graph struct {
	Inputs, Outputs []Port
	Nodes           []Node
	Constants       []Tensor
	Metadata        map[string]string
	// Prefix begins the names of what is added, so that it can be joined to another graph.
	Prefix string
}

// Add appends a node and returns the name of its output.
func (g *Graph) Add(op string, attrs Attrs, inputs ...string) string {
	name := g.Prefix + "n" + strconv.Itoa(len(g.Nodes))
	g.Nodes = append(g.Nodes, Node{Op: op, Inputs: inputs, Output: name, Attrs: attrs})
	return name
}

// Output makes value an output of the graph, under the given name.
func (g *Graph) Output(name, value string, shape ...int) {
	g.Nodes = append(g.Nodes, Node{Op: "Identity", Inputs: []string{value}, Output: name})
	g.Outputs = append(g.Outputs, Port{name, Float, shape})
}

// Constant adds values, a slice of the Go type that matches typ, and returns their name. With no
// shape they are a scalar.
func (g *Graph) Constant(typ Type, values any, shape ...int) string {
	data, err := binary.Append(nil, binary.LittleEndian, values)
	if err != nil {
		panic(err) // values was not a slice of numbers
	}
	name := g.Prefix + "c" + strconv.Itoa(len(g.Constants))
	g.Constants = append(g.Constants, Tensor{Port{name, typ, shape}, data})
	return name
}

// Floats adds a Float constant.
func (g *Graph) Floats(values []float32, shape ...int) string {
	return g.Constant(Float, values, shape...)
}

// Scalar adds one Float.
func (g *Graph) Scalar(value float32) string { return g.Floats([]float32{value}) }

// Ints adds a list of Int64, the form in which operators take shapes, axes and indices.
func (g *Graph) Ints(values ...int) string {
	wide := make([]int64, len(values))
	for i, v := range values {
		wide[i] = int64(v)
	}
	return g.Constant(Int64, wide, len(values))
}

// Lookup returns the constant with the given name, or the zero Tensor.
func (g *Graph) Lookup(name string) Tensor {
	if i := slices.IndexFunc(g.Constants, func(t Tensor) bool { return t.Name == name }); i >= 0 {
		return g.Constants[i]
	}
	return Tensor{}
}
