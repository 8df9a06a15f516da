package tflite

import (
	"errors"
	"slices"

	flatbuffers "github.com/google/flatbuffers/go"
)

// A Normalization says that a model takes (pixel - Mean) / Deviation, for pixels from 0 to 255.
// Each list has one value, or one for each channel.
type Normalization struct{ Mean, Deviation []float32 }

// InputNormalization returns what a model's TFLite Metadata says of its input, as Model Maker
// writes it, or nil. Field numbers are the slots of schema.fbs and metadata_schema.fbs.
func InputNormalization(data []byte) (n *Normalization, err error) {
	defer func() {
		if recover() != nil { // an offset or an index that points nowhere
			n, err = nil, errors.New("the TFLite model's metadata is damaged")
		}
	}()
	const normalizationOptions = 1
	model := root(data)
	for _, entry := range model.tables(6) {
		if string(entry.bytes(0)) != "TFLITE_METADATA" {
			continue
		}
		metadata := root(model.tables(4)[entry.int(1, 0)].bytes(0))
		for _, subgraph := range metadata.tables(3) {
			for _, input := range subgraph.tables(2) {
				units := input.tables(4)
				if i := slices.IndexFunc(units, func(unit table) bool { return unit.byte(0) == normalizationOptions }); i >= 0 {
					options := units[i].table(1)
					return &Normalization{options.floats(0), options.floats(1)}, nil
				}
			}
		}
	}
	return nil, nil
}

func root(data []byte) table {
	return table{flatbuffers.Table{Bytes: data, Pos: flatbuffers.GetUOffsetT(data)}}
}

func (t table) floats(n int) []float32 {
	_, b := t.vector(n, 4)
	return tensor{kind: typeFloat32, shape: []int{len(b) / 4}, data: b}.floats()
}
