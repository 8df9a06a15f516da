package models

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	ort "github.com/yalue/onnxruntime_go"

	"github.com/handplay/handplay/models/internal/onnx"
	"github.com/handplay/handplay/models/internal/tflite"
)

// ImportOptions say what another program's model does not say about itself. Every field is optional.
type ImportOptions struct {
	// Name is the file's, for the model's provenance.
	Name string
	// Folder holds the file, and any weights that it keeps in other files.
	Folder fs.FS
	// Labels returns the labels in the order of the model's scores. It is given the names that
	// scikit-learn or Ultralytics left in the file, which are otherwise taken as they are.
	Labels func(inFile []string) ([]string, error)
	// Encoding is by default the one that the file states for pixels, and FromWrist for landmarks.
	Encoding Encoding
	// ExporterEncoding is that of the program that exported the model, if the caller knows which one
	// did. It is used for pixels when neither Encoding nor the file gives one.
	ExporterEncoding Encoding
	// Mirrored says that the model was trained on frames with left and right exchanged.
	Mirrored bool
	// Side is the width and height of the model's picture, where the file leaves them open.
	Side int
}

// Names of what Import adds to a graph.
const (
	wrappedInput  = "handplay_input"
	wrappedOutput = "handplay_scores"
)

// Import turns another program's landmark classifier, picture classifier or YOLO detector, in ONNX
// or floating-point TFLite, into the file of a Classifier. It tells them apart by their shapes, and
// wraps the graph so that it takes 32-bit floats and gives probabilities. A file of handplay's
// own is returned as it is, with a digest added if it has none.
func Import(data []byte, a ImportOptions) (_ []byte, err error) {
	var normalization *tflite.Normalization
	if len(data) >= 8 && string(data[4:8]) == "TFL3" {
		original := data
		if data, err = ConvertTFLite(original); err != nil {
			return nil, err
		}
		if normalization, err = tflite.InputNormalization(original); err != nil {
			return nil, err
		}
	}
	parsed, err := onnx.Parse(data)
	if err != nil {
		return nil, err
	}
	if parsed.Metadata[keyDigest] != "" {
		return data, nil
	} else if _, ours := parsed.Metadata[keyFormat]; ours {
		return withDigest(data), nil
	}
	if err := parsed.Inline(a.Folder, maxFileSize); err != nil {
		return nil, err
	}
	info, input, err := a.describe(parsed)
	if err != nil {
		return nil, err
	}
	classes, zipped := parsed.Classes()
	w, err := wrapping(parsed, input, zipped)
	if err != nil {
		return nil, err
	}
	shape, probable, err := probe(parsed.Wrap(w), w)
	if err != nil {
		return nil, err
	}

	if info.Input == Picture && len(shape) == 3 && min(shape[1], shape[2]) > 1 {
		info.Input, w.Output.Shape = Detector, shape
	} else {
		w.Output.Shape = []int{1, volume(shape)}
		w.After = then(w.After, onnx.Node{Op: "Flatten", Attrs: onnx.Attrs{"axis": 0}})
		if !probable {
			w.After = then(w.After, onnx.Node{Op: "Softmax"})
		}
	}

	if info.Input != Landmarks {
		info.Encoding = cmp.Or(a.Encoding, statedEncoding(parsed, normalization), a.ExporterEncoding)
	}
	if info.Labels = classes; classes == nil {
		info.Labels = ultralyticsNames(parsed.Metadata["names"])
	}
	if a.Labels != nil {
		if info.Labels, err = a.Labels(info.Labels); err != nil {
			return nil, err
		}
	}
	if info.Encoding == "" {
		return nil, ErrNoEncoding
	}
	if w.Metadata, err = info.metadata(); err != nil {
		return nil, err
	}
	return withDigest(parsed.Wrap(w)), nil
}

// describe returns what can be told from a model's input, and that input's shape with no size left open.
func (a ImportOptions) describe(parsed *onnx.File) (Info, []int, error) {
	if len(parsed.Inputs) != 1 {
		return Info{}, nil, fmt.Errorf("the model has %d inputs, not one", len(parsed.Inputs))
	}
	info := Info{Input: Landmarks, Mirrored: a.Mirrored, Provenance: Provenance{ImportedFrom: a.Name}}
	shape := slices.Clone(parsed.Inputs[0].Shape)
	if r, ok := rasterOf(shape); ok && volume(shape) != 2*joints && volume(shape) != 3*joints {
		height, width := ultralyticsSize(parsed.Metadata["imgsz"])
		r.Width, r.Height = cmp.Or(r.Width, a.Side, width), cmp.Or(r.Height, a.Side, height)
		if r.Width == 0 || r.Height == 0 {
			return Info{}, nil, errors.New("the model leaves the size of its picture open: add it with --side, the size that it was trained on")
		}
		info.Input, shape = Picture, r.shape()
	}
	for i := range shape {
		shape[i] = max(shape[i], 1)
	}
	info.Encoding = cmp.Or(a.Encoding, info.Input.Encodings()[0])
	return info, shape, info.checkInput(shape)
}

// wrapping casts a model's input from, and its scores to, 32-bit floats.
func wrapping(parsed *onnx.File, shape []int, scores string) (onnx.Wrapping, error) {
	const half, double onnx.Type = 10, 11
	fractional := func(p onnx.Port) bool { return p.Type == onnx.Float || p.Type == half || p.Type == double }
	input := parsed.Inputs[0]
	if !fractional(input) && input.Type != onnx.Uint8 {
		return onnx.Wrapping{}, errors.New("the model's input is neither floating point nor bytes")
	}
	if scores == "" {
		i := slices.IndexFunc(parsed.Outputs, fractional)
		if i < 0 {
			return onnx.Wrapping{}, errors.New("the model gives no scores: export it with the probability of each label")
		}
		scores = parsed.Outputs[i].Name
	}
	return onnx.Wrapping{
		Input:    onnx.Port{Name: wrappedInput, Type: onnx.Float, Shape: shape},
		Output:   onnx.Port{Name: wrappedOutput, Type: onnx.Float},
		Replaces: input.Name,
		Before:   []onnx.Node{{Op: "Cast", Inputs: []string{wrappedInput}, Output: input.Name, Attrs: onnx.Attrs{"to": int(input.Type)}}},
		After:    []onnx.Node{{Op: "Cast", Inputs: []string{scores}, Output: wrappedOutput, Attrs: onnx.Attrs{"to": int(onnx.Float)}}},
	}, nil
}

// then adds a node to the end of a chain whose last output is wrappedOutput, and keeps it so.
func then(chain []onnx.Node, next onnx.Node) []onnx.Node {
	link := wrappedOutput + "_" + strconv.Itoa(len(chain))
	chain[len(chain)-1].Output = link
	next.Inputs, next.Output = []string{link}, wrappedOutput
	return append(chain, next)
}

// probe runs a wrapped model on noise, to learn what its file need not say: the shape of its
// output, and whether that holds probabilities or logits.
func probe(data []byte, w onnx.Wrapping) (shape []int, probable bool, err error) {
	network, err := newNetwork(data, w.Input, []onnx.Port{w.Output})
	if err != nil {
		return nil, false, err
	}
	defer network.Close()
	var sizes ort.Shape
	for _, size := range w.Input.Shape {
		sizes = append(sizes, int64(size))
	}
	input, err := ort.NewEmptyTensor[float32](sizes)
	if err != nil {
		return nil, false, err
	}
	defer input.Destroy() //nolint:errcheck // it only frees memory

	rng := rand.New(rand.NewPCG(1, 1))
	probable = true
	for _, spread := range []float32{0.1, 1, 4} {
		noise := input.GetData()
		for i := range noise {
			noise[i] = spread * (2*rng.Float32() - 1)
		}
		outputs := []ort.Value{nil}
		if err := network.session.Run([]ort.Value{input}, outputs); err != nil {
			return nil, false, fmt.Errorf("the model does not run: %w", err)
		}
		scores, ok := outputs[0].(*ort.Tensor[float32])
		probable = probable && ok && areProbabilities(scores.GetData())
		shape = shape[:0]
		for _, size := range outputs[0].GetShape() {
			shape = append(shape, int(size))
		}
		if err := outputs[0].Destroy(); err != nil {
			return nil, false, err
		}
	}
	return shape, probable, nil
}

var pythonEntry = regexp.MustCompile(`\d+: (?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)")`)

// ultralyticsNames reads class names from a Python dictionary, such as {0: 'rock', 1: 'paper'}.
func ultralyticsNames(text string) (names []string) {
	for _, match := range pythonEntry.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1]+match[2])
	}
	return names
}

// ultralyticsSize reads a picture's size from a Python list, such as [480, 640], or returns zeros.
func ultralyticsSize(text string) (height, width int) {
	first, second, _ := strings.Cut(strings.Trim(text, "[]"), ", ")
	height, _ = strconv.Atoi(first)
	width, _ = strconv.Atoi(second)
	return height, width
}
