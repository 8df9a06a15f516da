// Calibrate measures the ranges of the hand network's values on real pictures, for quantising it.
//
//	go run ./models/internal/calibrate hand_landmark_full.tflite PICTURES > models/hand-ranges.json
package main

import (
	"fmt"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/image/draw"

	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/models/internal/onnx"
	"github.com/handplay/handplay/models/internal/quantise"
	"github.com/handplay/handplay/models/internal/tflite"
)

const (
	side     = 224
	every    = 3    // pictures, of which one is used
	headroom = 1.05 // for hands that the pictures did not show
	// A channel that was never seen to fire keeps some room, and none needs more than ReLU6 leaves.
	lowestHigh, highestHigh = 0.5, 6
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: calibrate NETWORK.tflite PICTURES")
	}
	if err := run(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func run(path, pictures string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	graph, err := tflite.Convert(data, tflite.Options{Pixels: &[2]float32{0, 1}})
	if err != nil {
		return err
	}
	rectified := quantise.Calibrated(graph)
	names := slices.Sorted(maps.Keys(rectified))
	probe(graph, names, rectified)
	network, err := models.NewNetwork(graph.Encode())
	if err != nil {
		return err
	}
	defer network.Close()
	peaks, err := observe(network, pictures)
	if err != nil {
		return err
	}

	lines := make([]string, len(names))
	for i, name := range names {
		var highs []string
		for _, high := range peaks[2*i+1] {
			if rectified[name] {
				high = min(max(high*headroom, lowestHigh), highestHigh)
			}
			highs = append(highs, fmt.Sprintf("%.3g", high))
		}
		lines[i] = fmt.Sprintf(`%q:{"low":%.3g,"high":[%s]}`, name, 0-peaks[2*i][0], strings.Join(highs, ","))
	}
	_, err = fmt.Printf("{\n%s\n}\n", strings.Join(lines, ",\n"))
	return err
}

// probe replaces the graph's outputs with two for each named value: its least, negated, and its greatest.
func probe(g *onnx.Graph, names []string, rectified map[string]bool) {
	g.Outputs = nil
	for _, name := range names {
		channels, axes := 1, []int{0, 1, 2, 3}
		if rectified[name] {
			conv := g.Nodes[slices.IndexFunc(g.Nodes, func(n onnx.Node) bool { return n.Output == name })-1]
			channels, axes = g.Lookup(conv.Inputs[1]).Shape[0], []int{0, 2, 3}
		}
		g.Output(name+"-low", g.Add("Neg", nil, g.Add("ReduceMin", nil, name)), 1, 1, 1, 1)
		g.Output(name+"-high", g.Add("ReduceMax", onnx.Attrs{"axes": axes}, name), 1, channels, 1, 1)
	}
}

// observe returns the greatest of each of the network's outputs over the pictures in a folder.
func observe(network *models.Network, folder string) ([][]float32, error) {
	call, err := network.Begin()
	if err != nil {
		return nil, err
	}
	defer call.End()
	peaks := make([][]float32, len(call.Outputs))
	for i, output := range call.Outputs {
		peaks[i] = make([]float32, len(output))
	}
	seen := 0
	return peaks, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if ext := filepath.Ext(path); err != nil || ext != ".jpg" && ext != ".png" {
			return err
		}
		if seen++; seen%every != 0 {
			return nil
		}
		if err := load(path, call.Bytes); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if err := call.Run(); err != nil {
			return err
		}
		for i, output := range call.Outputs {
			for c, v := range output {
				peaks[i][c] = max(peaks[i][c], v)
			}
		}
		return nil
	})
}

func load(path string, rgb []byte) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	picture, _, err := image.Decode(file)
	if err != nil {
		return err
	}
	scaled := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.ApproxBiLinear.Scale(scaled, scaled.Rect, picture, picture.Bounds(), draw.Src, nil)
	for i := range side * side {
		copy(rgb[3*i:3*i+3], scaled.Pix[4*i:])
	}
	return nil
}
