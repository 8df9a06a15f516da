package onnx

import (
	"errors"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

var errNotONNX = errors.New("not an ONNX file, or one that is damaged or cut short")

// ReadHeader returns all of an ONNX file but its nodes and its constants' shapes, without the cost
// of loading it. A size that the file leaves open is 0, and so is the Type of a port that is no tensor.
func ReadHeader(data []byte) (*Graph, error) {
	var r reader
	g := &Graph{Metadata: map[string]string{}}
	for _, entry := range r.all(data, 14) {
		g.Metadata[string(r.one(entry, 1))] = string(r.one(entry, 2))
	}
	graph := r.one(data, 7)
	for _, port := range r.all(graph, 11) {
		g.Inputs = append(g.Inputs, r.port(port))
	}
	for _, port := range r.all(graph, 12) {
		g.Outputs = append(g.Outputs, r.port(port))
	}
	for _, constant := range r.all(graph, 5) {
		name := string(r.one(constant, 8))
		g.Constants = append(g.Constants, Tensor{Port{Name: name, Type: Type(r.int(constant, 2))}, r.one(constant, 9)})
		// Older exporters list weights among the inputs.
		g.Inputs = slices.DeleteFunc(g.Inputs, func(p Port) bool { return p.Name == name })
	}
	if r.failed || len(g.Outputs) == 0 {
		return nil, errNotONNX
	}
	return g, nil
}

// A reader picks fields out of messages, and remembers whether any was malformed.
type reader struct{ failed bool }

func (r *reader) port(m []byte) Port {
	tensor := r.one(r.one(m, 2), 1)
	p := Port{Name: string(r.one(m, 1)), Type: Type(r.int(tensor, 1))}
	for _, dimension := range r.all(r.one(tensor, 2), 1) {
		p.Shape = append(p.Shape, max(r.int(dimension, 1), 0))
	}
	return p
}

// all returns each value of a field: a message or string without its length, a number as encoded.
func (r *reader) all(m []byte, field protowire.Number) (values [][]byte) {
	for len(m) > 0 {
		number, kind, size := protowire.ConsumeField(m)
		if size < 0 {
			r.failed = true
			return nil
		}
		if number == field {
			_, _, tag := protowire.ConsumeTag(m)
			value := m[tag:size]
			if kind == protowire.BytesType {
				value, _ = protowire.ConsumeBytes(value)
			}
			values = append(values, value)
		}
		m = m[size:]
	}
	return values
}

func (r *reader) one(m []byte, field protowire.Number) []byte {
	if values := r.all(m, field); len(values) > 0 {
		return values[len(values)-1]
	}
	return nil
}

func (r *reader) int(m []byte, field protowire.Number) int {
	v, _ := protowire.ConsumeVarint(r.one(m, field))
	return int(v)
}
