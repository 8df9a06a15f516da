package onnx

import (
	"io/fs"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/handplay/handplay/models/internal/onnx/pb"
)

func sample() *Graph {
	g := &Graph{Inputs: []Port{{"x", Float, []int{1, 2}}}, Metadata: map[string]string{"key": "value"}}
	g.Output("y", g.Add("Add", nil, "x", g.Floats([]float32{1, 2}, 2)), 1, 2)
	return g
}

func TestAParsedFileHoldsWhatWasEncoded(t *testing.T) {
	want := sample()
	got, err := Parse(want.Encode())
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(got.Inputs, want.Inputs) || !reflect.DeepEqual(got.Outputs, want.Outputs) || !reflect.DeepEqual(got.Metadata, want.Metadata) {
		t.Errorf("read %+v, want %+v", got, want)
	}
}

// outside returns a file whose one constant is kept elsewhere, as described by keys and values.
func outside(where ...string) []byte {
	constant := &pb.Tensor{Name: "w", DataType: int32(Uint8), DataLocation: 1}
	for i := 0; i < len(where); i += 2 {
		constant.ExternalData = append(constant.ExternalData, &pb.Entry{Key: where[i], Value: where[i+1]})
	}
	return marshal(&pb.Model{Graph: &pb.Graph{Initializer: []*pb.Tensor{constant}, Output: []*pb.ValueInfo{{Name: "w"}}}})
}

func inline(data []byte, folder fs.FS, limit int) ([]byte, error) {
	f, err := Parse(data)
	if err != nil {
		return nil, err
	}
	err = f.Inline(folder, limit)
	return marshal(f.model), err
}

var folder = fstest.MapFS{"weights": {Data: []byte("abcdef")}}

func TestWeightsComeOnlyFromInsideTheirFile(t *testing.T) {
	data, err := inline(outside("location", "./weights", "offset", "2", "length", "3"), folder, 100)
	if err != nil {
		t.Fatal(err)
	}
	if g, err := Parse(data); err != nil || string(g.Constants[0].Data) != "cde" {
		t.Errorf("got %+v, %v; want the constant cde", g, err)
	}
	for want, file := range map[string][]byte{
		"must be in the model's folder": outside("location", "../weights"),
		"put that file beside it":       outside("location", "gone"),
		"cut short":                     outside("location", "weights", "offset", "5", "length", "3"),
	} {
		if _, err := inline(file, folder, 100); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := inline(outside("location", "weights"), folder, 5); err == nil {
		t.Error("weights past the limit were read")
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample().Encode())
	f.Add(outside("location", "weights", "offset", "1"))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Parse(data)
		if err != nil {
			return
		}
		file.Classes()
		file.InputScale("x")
		_ = file.Inline(folder, 100) // a file that is refused can still be wrapped
		output := Port{"out", Float, []int{1, 3}}
		g, err := Parse(file.Wrap(Wrapping{Output: output, Metadata: map[string]string{"added": "yes"}}))
		if err != nil || !reflect.DeepEqual(g.Outputs, []Port{output}) || g.Metadata["added"] != "yes" {
			t.Errorf("a wrapped file reads as %+v, %v", g, err)
		}
	})
}
