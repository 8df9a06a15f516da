package models

import (
	"bytes"
	"math"
	"slices"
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

func labelled(labels ...string) Adoption {
	return Adoption{Labels: func([]string) ([]string, error) { return labels, nil }}
}

func adoptGraph(g *onnx.Graph, a Adoption) (*Classifier, error) {
	data, err := Adopt(g.Encode(), a)
	if err != nil {
		return nil, err
	}
	return NewClassifier(data)
}

func TestAdoptTellsKindsApartByTheirShapes(t *testing.T) {
	shares, logits := []float32{0.25, 0.75}, []float32{-1, float32(math.Log(3)) - 1}
	for name, c := range map[string]struct {
		graph    *onnx.Graph
		kind     Kind
		encoding Encoding
	}{
		"flat landmarks":       {fixed(floats(1, 42), shares, 1, 2), Landmarks, FromWrist},
		"joints, with logits":  {fixed(floats(1, 21, 3), logits, 2), Landmarks, FromWrist},
		"channels last":        {fixed(floats(1, 8, 8, 3), shares, 1, 2), Picture, Signed},
		"grey, channels first": {fixed(floats(1, 1, 8, 8), logits, 1, 2, 1, 1), Picture, Unit},
		"bytes":                {fixed(onnx.Port{Type: onnx.Uint8, Shape: []int{1, 8, 8, 3}}, shares, 1, 2), Picture, Bytes},
		"a row a class":        {fixed(floats(1, 3, 8, 8), []float32{9, 9, 9, 9, 9, 9, 9, 9, 0.25, 0.1, 0, 0.75}, 1, 6, 2), Detector, Unit},
		"a row a box":          {fixed(floats(1, 3, 8, 8), []float32{9, 9, 9, 9, 0.75, 1, 9, 9, 9, 9, 0.25, 0}, 1, 2, 6), Detector, Unit},
	} {
		t.Run(name, func(t *testing.T) {
			m, err := adoptGraph(c.graph, labelled("rock", "paper"))
			if err != nil {
				t.Fatal(err)
			}
			defer m.Close()
			if info := m.Info(); info.Input != c.kind || info.Encoding != c.encoding {
				t.Errorf("adopted as %s, %s; want %s, %s", info.Input, info.Encoding, c.kind, c.encoding)
			}
			got, err := m.Classify(make([]float32, m.InputSize()))
			if err != nil || !slices.EqualFunc(got, shares, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 }) {
				t.Errorf("scores are %v, %v; want %v", got, err, shares)
			}
			if again, err := Adopt(m.File(), Adoption{}); err != nil || !bytes.Equal(again, m.File()) {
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
		g.Metadata, _ = Info{Format: format, Input: Posture, Labels: []string{"rock", "paper"}}.metadata()
		g.Metadata[key] = value
		return g
	}
	for want, c := range map[string]struct {
		graph    *onnx.Graph
		adoption Adoption
	}{
		"shape [1 40], which is neither":      {fixed(floats(1, 40), shares, 1, 2), two},
		"up to 2048 pixels":                   {fixed(floats(1, 3, 1<<20, 1<<20), shares, 1, 2), two},
		"leaves the size of its picture open": {fixed(floats(1, 3, 0, 0), shares, 1, 2), two},
		"neither floating point nor bytes":    {fixed(onnx.Port{Type: onnx.Int64, Shape: []int{1, 42}}, shares, 1, 2), two},
		"gives 2 scores for 3 labels":         {hand, labelled("rock", "paper", "scissors")},
		"must be [1, 6, boxes]":               {fixed(floats(1, 3, 8, 8), make([]float32, 14), 1, 7, 2), two},
		"has no labels":                       {hand, Adoption{}},
		"the label rock twice":                {hand, labelled("rock", "rock")},
		"does not suit a landmarks model":     {hand, Adoption{Encoding: ImageNet}},
		"damaged: its scores":                 {fixed(floats(1, 42), []float32{float32(math.NaN()), 1}, 1, 2), two},
		"format 2":                            {ours(keyFormat, "2"), two},
		`the kind "sound"`:                    {ours(keyInput, "sound"), two},
		"metadata is damaged":                 {ours(keyLabels, "[1"), two},
		"cannot be a label":                   {ours(keyLabels, `["\u001b[2J", "paper"]`), two},
	} {
		if _, err := adoptGraph(c.graph, c.adoption); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
