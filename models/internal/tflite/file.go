package tflite

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	flatbuffers "github.com/google/flatbuffers/go"
	"github.com/x448/float16"
)

// Element types, numbered as in TFLite's schema.
const (
	typeFloat32 = 0
	typeFloat16 = 1
	typeInt32   = 2
)

// A file is the first subgraph of a TFLite model.
type file struct {
	tensors         []tensor
	operators       []operator
	inputs, outputs []int
}

type tensor struct {
	name  string
	kind  byte
	shape []int
	data  []byte // empty unless it is a constant
}

type operator struct {
	name            string
	inputs, outputs []int
	options         table
	custom          []byte // a FlexBuffer
}

// parse reads a model. Field numbers are the slots of TFLite's schema.fbs. Like everything that
// reads a FlatBuffer, it panics on a damaged one.
func parse(data []byte) (*file, error) {
	if len(data) < 8 || string(data[4:8]) != "TFL3" {
		return nil, errors.New("not a TFLite model")
	}
	model := root(data)
	codes, graph, buffers := model.tables(1), model.tables(2)[0], model.tables(4)

	f := &file{inputs: graph.ints(1), outputs: graph.ints(2)}
	for _, t := range graph.tables(0) {
		f.tensors = append(f.tensors, tensor{
			shape: t.ints(0), kind: t.byte(1), data: buffers[t.int(2, 0)].bytes(0), name: string(t.bytes(3)),
		})
	}
	for _, op := range graph.tables(3) {
		code := codes[op.int(0, 0)]
		name := string(code.bytes(1))
		if name == "" {
			name = builtinName(max(int(code.byte(0)), code.int(3, 0)))
		}
		f.operators = append(f.operators, operator{name, op.ints(1), op.ints(2), op.table(4), op.bytes(5)})
	}
	return f, nil
}

func (t tensor) floats() []float32 {
	var values []float32
	switch t.kind {
	case typeFloat32:
		for b := t.data; len(b) > 0; b = b[4:] {
			values = append(values, math.Float32frombits(binary.LittleEndian.Uint32(b)))
		}
	case typeFloat16:
		for b := t.data; len(b) > 0; b = b[2:] {
			values = append(values, float16.Frombits(binary.LittleEndian.Uint16(b)).Float32())
		}
	default:
		refuse("tensor %q is quantised: export the model with floating-point weights", t.name)
	}
	if len(values) != volume(t.shape) {
		refuse("tensor %q has %d values for the shape %v", t.name, len(values), t.shape)
	}
	return values
}

func (t tensor) ints() []int {
	if t.kind != typeInt32 || len(t.data) == 0 {
		refuse("tensor %q must be a constant list of integers", t.name)
	}
	return int32s(t.data)
}

func int32s(b []byte) []int {
	values := make([]int, len(b)/4)
	for i := range values {
		values[i] = int(flatbuffers.GetInt32(b[4*i:]))
	}
	return values
}

func volume(shape []int) int {
	n := 1
	for _, size := range shape {
		n *= size
	}
	return n
}

// A refusal is why a sound model cannot be converted. It is raised by refuse and caught by Convert.
type refusal struct{ error }

func refuse(format string, args ...any) { panic(refusal{fmt.Errorf(format, args...)}) }

// A table reads a FlatBuffer table by field number. The zero table has no fields.
type table struct{ flatbuffers.Table }

func (t table) field(n int) flatbuffers.UOffsetT {
	if t.Bytes == nil {
		return 0
	}
	return flatbuffers.UOffsetT(t.Offset(flatbuffers.VOffsetT(4 + 2*n)))
}

func (t table) byte(n int) byte {
	if at := t.field(n); at != 0 {
		return t.GetByte(t.Pos + at)
	}
	return 0
}

func (t table) int(n, absent int) int {
	if at := t.field(n); at != 0 {
		return int(t.GetInt32(t.Pos + at))
	}
	return absent
}

func (t table) float(n int) float32 { return math.Float32frombits(uint32(t.int(n, 0))) }

func (t table) table(n int) table {
	if at := t.field(n); at != 0 {
		return table{flatbuffers.Table{Bytes: t.Bytes, Pos: t.Indirect(t.Pos + at)}}
	}
	return table{}
}

// vector returns where a vector starts, and the bytes of its elements, which are width wide.
func (t table) vector(n, width int) (flatbuffers.UOffsetT, []byte) {
	at := t.field(n)
	if at == 0 {
		return 0, nil
	}
	start := t.Vector(at)
	return start, t.Bytes[start:len(t.Bytes):len(t.Bytes)][:t.VectorLen(at)*width]
}

func (t table) bytes(n int) []byte {
	_, b := t.vector(n, 1)
	return b
}

func (t table) ints(n int) []int {
	_, b := t.vector(n, 4)
	return int32s(b)
}

func (t table) tables(n int) []table {
	start, b := t.vector(n, 4)
	tables := make([]table, len(b)/4)
	for i := range tables {
		tables[i] = table{flatbuffers.Table{Bytes: t.Bytes, Pos: t.Indirect(start + flatbuffers.UOffsetT(4*i))}}
	}
	return tables
}
