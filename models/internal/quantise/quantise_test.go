package quantise_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/handplay/handplay/models/internal/onnx"
	"github.com/handplay/handplay/models/internal/quantise"
)

// pixelFilter returns a graph that weighs the three colours of one pixel, and the name of the sum.
func pixelFilter(weights []float32) (*onnx.Graph, string) {
	g := &onnx.Graph{Inputs: []onnx.Port{{Name: "pixel", Type: onnx.Uint8, Shape: []int{1, 1, 1, 3}}}}
	planes := g.Add("Transpose", onnx.Attrs{"perm": []int{0, 3, 1, 2}}, "pixel")
	scaled := g.Add("Mul", nil, g.Add("Cast", onnx.Attrs{"to": int(onnx.Float)}, planes), g.Scalar(1.0/255))
	sum := g.Add("Conv", onnx.Attrs{"group": 1}, scaled, g.Floats(weights, 1, 3, 1, 1), g.Floats([]float32{0}, 1))
	g.Output("sum", sum, 1, 1, 1, 1)
	return g, sum
}

func TestWeightsKeepTheirValuesAndNoPairOverflowsSixteenBits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		weights := rapid.SliceOfN(rapid.Float32Range(-4, 4), 3, 3).Draw(t, "weights")
		g, sum := pixelFilter(weights)
		coded, err := quantise.Graph(g, map[string]quantise.Range{sum: {Low: -12, High: []float32{12}}})
		if err != nil {
			t.Fatal(err)
		}
		conv := coded.Nodes[slices.IndexFunc(coded.Nodes, func(n onnx.Node) bool { return n.Op == "QLinearConv" })]
		codes, step := coded.Lookup(conv.Inputs[3]).Data, coded.Lookup(conv.Inputs[4]).Floats()[0]
		for i, want := range weights {
			if got := float32(int8(codes[i])) * step; max(got-want, want-got) > 0.501*step {
				t.Errorf("weight %v became %v, in steps of %v", want, got, step)
			}
		}
		for pair := range slices.Chunk(codes, 2) {
			if white := math.MaxUint8 * (int(int8(pair[0])) + int(int8(pair[1]))); max(white, -white) > math.MaxInt16 {
				t.Errorf("a white pixel sums to %d", white)
			}
		}
	})
}

func TestAValueWithNoRangeIsRefusedByName(t *testing.T) {
	g, sum := pixelFilter([]float32{1, 1, 1})
	if _, err := quantise.Graph(g, nil); err == nil || !strings.Contains(err.Error(), "value "+sum+" has no range") {
		t.Errorf("got %v", err)
	}
}
