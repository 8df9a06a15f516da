package onnx

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
)

func sample() *Graph {
	g := &Graph{Inputs: []Port{{"x", Float, []int{1, 2}}}, Metadata: map[string]string{"key": "value"}}
	g.Output("y", g.Add("Add", nil, "x", g.Floats([]float32{1, 2}, 2)), 1, 2)
	return g
}

func TestAHeaderSaysWhatWasEncoded(t *testing.T) {
	want := sample()
	got, err := ReadHeader(want.Encode())
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(got.Inputs, want.Inputs) || !reflect.DeepEqual(got.Outputs, want.Outputs) || !reflect.DeepEqual(got.Metadata, want.Metadata) {
		t.Errorf("read %+v, want %+v", got, want)
	}
}

// outside returns a file whose one constant is kept elsewhere, as described by keys and values.
func outside(where ...string) []byte {
	constant := message{}.int(2, int(Uint8)).text(8, "w").int(14, 1)
	for i := 0; i < len(where); i += 2 {
		constant = constant.bytes(13, message{}.text(1, where[i]).text(2, where[i+1]))
	}
	return message{}.bytes(7, message{}.bytes(5, constant).bytes(12, Port{"w", Uint8, nil}.encode()))
}

var folder = fstest.MapFS{"weights": {Data: []byte("abcdef")}}

func TestWeightsComeOnlyFromInsideTheirFile(t *testing.T) {
	data, err := Inline(outside("location", "./weights", "offset", "2", "length", "3"), folder, 100)
	if err != nil {
		t.Fatal(err)
	}
	if g, err := ReadHeader(data); err != nil || string(g.Constants[0].Data) != "cde" {
		t.Errorf("got %+v, %v; want the constant cde", g, err)
	}
	for want, file := range map[string][]byte{
		"must be in the model's folder": outside("location", "../weights"),
		"put that file beside it":       outside("location", "gone"),
		"cut short":                     outside("location", "weights", "offset", "5", "length", "3"),
	} {
		if _, err := Inline(file, folder, 100); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := Inline(outside("location", "weights"), folder, 5); err == nil {
		t.Error("weights past the limit were read")
	}
}

func FuzzReadHeader(f *testing.F) {
	f.Add(sample().Encode())
	f.Add(outside("location", "weights", "offset", "1"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := ReadHeader(data); err != nil {
			return
		}
		Classes(data)
		if inlined, err := Inline(data, folder, 100); err == nil {
			data = inlined
		}
		output := Port{"out", Float, []int{1, 3}}
		g, err := ReadHeader(Wrap(data, Wrapping{Output: output, Metadata: map[string]string{"added": "yes"}}))
		if err != nil || !reflect.DeepEqual(g.Outputs, []Port{output}) || g.Metadata["added"] != "yes" {
			t.Errorf("a wrapped file reads as %+v, %v", g, err)
		}
	})
}
