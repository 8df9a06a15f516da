package models

import (
	"fmt"
	"io/fs"

	"github.com/handplay/handplay/models/internal/onnx"
	"github.com/handplay/handplay/models/internal/tflite"
)

// ConvertTFLite converts a floating-point TFLite network to ONNX, with the same input and outputs. It
// refuses an operator that it does not know, by name.
func ConvertTFLite(data []byte) ([]byte, error) {
	graph, err := tflite.Convert(data, tflite.Options{})
	if err != nil {
		return nil, err
	}
	return graph.Encode(), nil
}

// A source says where one of MediaPipe's networks lies in Google's npm packages, and what of it to keep.
type source struct {
	name     string
	file     string
	from, to int // bytes of a file that holds several networks
	options  tflite.Options
}

var (
	unsigned = &[2]float32{0, 1}
	signed   = &[2]float32{-1, 1}

	sources = []source{
		{"face", "face_mesh_solution_packed_assets.data", 3757224, 3986256, tflite.Options{Pixels: signed}},
		{"mesh", "face_mesh_solution_packed_assets.data", 0, 2495952, tflite.Options{
			Pixels:  unsigned,
			Outputs: []int{0, 2, 3, 6}, // the mesh, the eyes and presence
			Taps:    []int{359, 363},   // what each eye's head has made of it halfway
		}},
		{"body", "pose_landmark_lite.tflite", 0, 0, tflite.Options{Pixels: unsigned, Outputs: []int{0, 1}}},
	}
)

// ImportPretrained converts the face and body networks, from the unpacked files of MediaPipe's npm
// packages, and returns each ONNX file by its name. They take RGB bytes, row by row.
func ImportPretrained(packages fs.FS) (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, s := range sources {
		graph, err := s.convert(packages)
		if err != nil {
			return nil, fmt.Errorf("the %s network: %w", s.name, err)
		}
		files[s.name+".onnx"] = graph.Encode()
	}
	return files, nil
}

func (s source) convert(packages fs.FS) (*onnx.Graph, error) {
	data, err := fs.ReadFile(packages, s.file)
	switch {
	case err != nil:
		return nil, err
	case len(data) < s.to:
		return nil, fmt.Errorf("%s is cut short", s.file)
	case s.to > 0:
		data = data[s.from:s.to]
	}
	return tflite.Convert(data, s.options)
}
