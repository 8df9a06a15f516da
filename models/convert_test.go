package models

import (
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/handplay/handplay/models/internal/tflite"
)

func originals(t *testing.T) string {
	t.Helper()
	dir := os.Getenv("HANDPLAY_TEST_TFLITE")
	if dir == "" {
		t.Fatal("the networks cannot be found: run the tests with scripts/test or scripts/exec")
	}
	return dir
}

// runOnPattern gives a network the picture that scripts/peer/litert.py gives LiteRT.
func runOnPattern(t *testing.T, file []byte) [][]float32 {
	t.Helper()
	network, err := NewNetwork(file)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { network.Close() })
	call, err := network.Begin()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(call.End)
	side := network.input.Shape[1]
	for i := range 3 * side * side {
		y, x, channel := i/3/side, i/3%side, i%3
		if level := byte(x*(channel+1) + y*y/64); call.Bytes != nil {
			call.Bytes[i] = level
		} else {
			call.Floats[i] = float32(level) / 255
		}
	}
	if err := call.Run(); err != nil {
		t.Fatal(err)
	}
	return call.Outputs
}

func TestConvertedHandNetworksAgreeWithLiteRT(t *testing.T) {
	var want map[string][][]float64
	data, err := os.ReadFile("testdata/litert.json")
	if err == nil {
		err = json.Unmarshal(data, &want)
	}
	if err != nil {
		t.Fatal(err)
	}
	for name, s := range map[string]source{
		"palm":                {"palm", "hands_solution_packed_assets.data", 2341291, 4326731, tflite.Options{Pixels: unsigned}},
		"hand":                {"hand", "hand_landmark_full.tflite", 0, 0, tflite.Options{Pixels: unsigned}},
		"hand, taking floats": {"hand", "hand_landmark_full.tflite", 0, 0, tflite.Options{}},
	} {
		t.Run(name, func(t *testing.T) {
			graph, err := s.convert(os.DirFS(originals(t)))
			if err != nil {
				t.Fatal(err)
			}
			got, worst := runOnPattern(t, graph.Encode()), 0.0
			if len(got) != len(want[s.name]) {
				t.Fatalf("%d outputs, want %d", len(got), len(want[s.name]))
			}
			for o, values := range want[s.name] {
				for i, v := range values {
					worst = max(worst, math.Abs(float64(got[o][i*max(len(got[o])/64, 1)])-v))
				}
			}
			if t.Logf("the greatest difference is %.2g", worst); !(worst <= 1e-3) {
				t.Error("want at most 1e-3")
			}
		})
	}
}

func TestImportingPackagesNamesTheFileThatIsMissingOrShort(t *testing.T) {
	const name = "face_mesh_solution_packed_assets.data"
	for _, packages := range []fstest.MapFS{{}, {name: {Data: []byte("short")}}} {
		if _, err := ImportPretrained(packages); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("error = %v, want it to name %s", err, name)
		}
	}
}
