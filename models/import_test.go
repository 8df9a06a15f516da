package models

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/handplay/handplay/models/internal/onnx"
)

// fixed returns a graph that gives the same output whatever its input is.
func fixed(input onnx.Port, output []float32, shape ...int) *onnx.Graph {
	input.Name = "x"
	g := &onnx.Graph{Inputs: []onnx.Port{input}}
	nothing := g.Add("Mul", nil, g.Add("ReduceMax", onnx.Attrs{"keepdims": 0}, g.Add("Cast", onnx.Attrs{"to": int(onnx.Float)}, "x")), g.Scalar(0))
	g.Output("y", g.Add("Add", nil, nothing, g.Floats(output, shape...)), shape...)
	return g
}

func floats(shape ...int) onnx.Port { return onnx.Port{Type: onnx.Float, Shape: shape} }

func labelled(labels ...string) ImportOptions {
	return ImportOptions{ExporterEncoding: Signed, Labels: func([]string) ([]string, error) { return labels, nil }}
}

func adoptGraph(g *onnx.Graph, a ImportOptions) (*Classifier, error) {
	data, err := Import(g.Encode(), a)
	if err != nil {
		return nil, err
	}
	return NewClassifier(data)
}

func TestImportTellsKindsApartByTheirShapes(t *testing.T) {
	shares, logits := []float32{0.25, 0.75}, []float32{-1, float32(math.Log(3)) - 1}
	for name, c := range map[string]struct {
		graph    *onnx.Graph
		kind     Kind
		encoding Encoding
	}{
		"flat landmarks":       {fixed(floats(1, 42), shares, 1, 2), Landmarks, FromWrist},
		"joints, with logits":  {fixed(floats(1, 21, 3), logits, 2), Landmarks, FromWrist},
		"channels last":        {fixed(floats(1, 8, 8, 3), shares, 1, 2), Picture, Signed},
		"grey, channels first": {fixed(floats(1, 1, 8, 8), logits, 1, 2, 1, 1), Picture, Signed},
		"bytes":                {fixed(onnx.Port{Type: onnx.Uint8, Shape: []int{1, 8, 8, 3}}, shares, 1, 2), Picture, Bytes},
		"a row a class":        {fixed(floats(1, 3, 8, 8), []float32{9, 9, 9, 9, 9, 9, 9, 9, 0.25, 0.1, 0, 0.75}, 1, 6, 2), Detector, Signed},
		"a row a box":          {fixed(floats(1, 3, 8, 8), []float32{9, 9, 9, 9, 0.75, 1, 9, 9, 9, 9, 0.25, 0}, 1, 2, 6), Detector, Signed},
	} {
		t.Run(name, func(t *testing.T) {
			m, err := adoptGraph(c.graph, labelled("rock", "paper"))
			if err != nil {
				t.Fatal(err)
			}
			defer m.Close()
			if info := m.Info(); info.Input != c.kind || info.Encoding != c.encoding {
				t.Errorf("imported as %s, %s; want %s, %s", info.Input, info.Encoding, c.kind, c.encoding)
			}
			got, err := m.Classify(make([]float32, m.InputSize()))
			if err != nil || !slices.EqualFunc(got, shares, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 }) {
				t.Errorf("scores are %v, %v; want %v", got, err, shares)
			}
			if again, err := Import(m.File(), ImportOptions{}); err != nil || !bytes.Equal(again, m.File()) {
				t.Errorf("adopting it again changed it: %v", err)
			}
		})
	}
}

func TestAnUnsuitableModelIsRefusedWithTheReason(t *testing.T) {
	shares, two := []float32{0.25, 0.75}, labelled("rock", "paper")
	hand := fixed(floats(1, 42), shares, 1, 2)
	ours := func(key, value string) *onnx.Graph {
		g := fixed(floats(1, 42), shares, 1, 2)
		g.Metadata, _ = Info{Input: Posture, Labels: []string{"rock", "paper"}}.metadata()
		g.Metadata[key] = value
		return g
	}
	for want, c := range map[string]struct {
		graph    *onnx.Graph
		adoption ImportOptions
	}{
		"shape [1 40], which is neither":      {fixed(floats(1, 40), shares, 1, 2), two},
		"up to 2048 pixels":                   {fixed(floats(1, 3, 1<<20, 1<<20), shares, 1, 2), two},
		"leaves the size of its picture open": {fixed(floats(1, 3, 0, 0), shares, 1, 2), two},
		"neither floating point nor bytes":    {fixed(onnx.Port{Type: onnx.Int64, Shape: []int{1, 42}}, shares, 1, 2), two},
		"gives 2 scores for 3 labels":         {hand, labelled("rock", "paper", "scissors")},
		"must be [1, 6, boxes]":               {fixed(floats(1, 3, 8, 8), make([]float32, 14), 1, 7, 2), two},
		"has no labels":                       {hand, ImportOptions{}},
		"the label rock twice":                {hand, labelled("rock", "rock")},
		"does not suit a landmarks model":     {hand, ImportOptions{Encoding: ImageNet}},
		"damaged: its scores":                 {fixed(floats(1, 42), []float32{float32(math.NaN()), 1}, 1, 2), two},
		"format 4":                            {ours(keyFormat, "4"), two},
		`the kind "sound"`:                    {ours(keyInput, "sound"), two},
		"metadata is damaged":                 {ours(keyLabels, "[1"), two},
		"cannot be a label":                   {ours(keyLabels, `["\u001b[2J", "paper"]`), two},
	} {
		if _, err := adoptGraph(c.graph, c.adoption); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestThePixelScaleIsTakenFromTheFileAndNeverGuessed(t *testing.T) {
	// first makes a picture classifier whose first step is an operation with a constant.
	first := func(op string, constant float32) *onnx.Graph {
		g := &onnx.Graph{Inputs: []onnx.Port{{Name: "x", Type: onnx.Float, Shape: []int{1, 8, 8, 3}}}}
		scaled := g.Add(op, nil, g.Add("Transpose", onnx.Attrs{"perm": []int{0, 3, 1, 2}}, "x"), g.Scalar(constant))
		g.Output("y", g.Add("GlobalAveragePool", nil, scaled), 1, 3, 1, 1)
		return g
	}
	ultralytics := first("Add", 0)
	ultralytics.Metadata = map[string]string{"names": "{0: 'rock', 1: 'paper', 2: 'none'}"}
	for name, c := range map[string]struct {
		graph       *onnx.Graph
		given, want Encoding
	}{
		"Keras's Rescaling, as in EfficientNet": {first("Mul", 1.0/255), "", Bytes},
		"a division by 127.5":                   {first("Div", 127.5), "", Bytes},
		"Ultralytics":                           {ultralytics, "", Unit},
		"the user's word":                       {first("Mul", 1.0/255), ImageNet, ImageNet},
		"some other factor":                     {first("Mul", 2), "", ""},
		"no sign":                               {first("Add", 0.001), "", ""},
	} {
		a := labelled("rock", "paper", "none")
		a.Encoding, a.ExporterEncoding = c.given, ""
		m, err := adoptGraph(c.graph, a)
		if c.want == "" && errors.Is(err, ErrNoEncoding) {
			continue
		} else if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := m.Info().Encoding; got != c.want || m.Close() != nil {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAModelWithAnyBlockZeroedIsRefused(t *testing.T) {
	weights := slices.Repeat([]float32{0.001}, 1000)
	labels := make([]string, len(weights))
	for i := range labels {
		labels[i] = "l" + strconv.Itoa(i)
	}
	file, err := Import(fixed(floats(1, 42), weights, 1, len(weights)).Encode(), labelled(labels...))
	if err != nil {
		t.Fatal(err)
	}
	for at := 0; at < len(file); at += 61 {
		damaged := slices.Clone(file)
		clear(damaged[at:min(at+64, len(file))])
		if _, err := NewClassifier(damaged); err == nil {
			t.Errorf("accepted with bytes %d to %d of %d zeroed", at, at+64, len(file))
		}
	}
}
