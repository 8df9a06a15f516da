package onnx

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"

	"google.golang.org/protobuf/encoding/protowire"
)

// A Wrapping puts nodes around the graph of another program's file, whose own nodes stay as they
// are, but for any ZipMap.
type Wrapping struct {
	Input, Output Port   // the new graph's only ones; an Output with no shape leaves it open
	Replaces      string // the old input, which Before must make
	Before, After []Node
	Metadata      map[string]string // added to the file's own
}

// Wrap returns a file that ReadHeader has accepted, wrapped.
func Wrap(data []byte, w Wrapping) []byte {
	var r reader
	var graph message
	for _, n := range w.Before {
		graph = graph.bytes(1, n.encode("", n.Op))
	}
	old := r.one(data, 7)
	for _, node := range r.all(old, 1) {
		// scikit-learn's exporter can put a ZipMap after doubles, which makes the whole graph invalid.
		if string(r.one(node, 4)) != "ZipMap" {
			graph = graph.bytes(1, node)
		}
	}
	graph = append(graph, r.without(old, 1, 11, 12)...)
	for _, n := range w.After {
		graph = graph.bytes(1, n.encode("", n.Op))
	}
	graph = graph.bytes(11, w.Input.encode())
	for _, input := range r.all(old, 11) { // older files must list their weights here too
		if string(r.one(input, 1)) != w.Replaces {
			graph = graph.bytes(11, input)
		}
	}
	if w.Output.Shape == nil {
		tensor := message{}.int(1, int(w.Output.Type))
		graph = graph.bytes(12, message{}.text(1, w.Output.Name).bytes(2, message{}.bytes(1, tensor)))
	} else {
		graph = graph.bytes(12, w.Output.encode())
	}

	model := r.without(data, 7).bytes(7, graph)
	if !slices.ContainsFunc(r.all(data, 8), func(set []byte) bool { return len(r.one(set, 1)) == 0 }) {
		model = model.bytes(8, message{}.int(2, opset))
	}
	return AppendMetadata(model, w.Metadata)
}

// AppendMetadata adds entries to the end of an ONNX file, in order of key.
func AppendMetadata(model []byte, entries map[string]string) []byte {
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		model = message(model).bytes(14, message{}.text(1, key).text(2, entries[key]))
	}
	return model
}

// Classes reads what scikit-learn's exporter leaves in a file: the names of the classes, if they
// are text, and the tensor behind the ZipMap that turns probabilities into a dictionary, if any.
func Classes(data []byte) (names []string, zipped string) {
	var r reader
	var found [][]byte
	graph := r.one(data, 7)
	for _, constant := range r.all(graph, 5) {
		if string(r.one(constant, 8)) == "classes" {
			found = r.all(constant, 6)
		}
	}
	for _, node := range r.all(graph, 1) {
		if string(r.one(node, 4)) == "ZipMap" {
			zipped = string(r.one(node, 1))
		}
		for _, attribute := range r.all(node, 5) {
			if string(r.one(attribute, 1)) == "classlabels_strings" {
				found = r.all(attribute, 9)
			}
		}
	}
	for _, name := range found {
		names = append(names, string(name))
	}
	return names, zipped
}

// Inline returns a file that ReadHeader has accepted, with the weights that it keeps in other files
// of its folder moved into it. They may come to limit bytes.
func Inline(data []byte, folder fs.FS, limit int) ([]byte, error) {
	var r reader
	weights := weightFiles{folder, limit, map[string][]byte{}}
	old := r.one(data, 7)
	graph := r.without(old, 5)
	for _, constant := range r.all(old, 5) {
		const external = 1
		if r.int(constant, 14) == external {
			where := map[string]string{}
			for _, entry := range r.all(constant, 13) {
				where[string(r.one(entry, 1))] = string(r.one(entry, 2))
			}
			raw, err := weights.read(where)
			if err != nil {
				return nil, fmt.Errorf("the model keeps its weights in %s: %w", where["location"], err)
			}
			constant = r.without(constant, 13, 14).bytes(9, raw)
		}
		if graph = graph.bytes(5, constant); len(graph) > len(data)+limit {
			return nil, errWeightsTooLarge
		}
	}
	return r.without(data, 7).bytes(7, graph), nil
}

var errWeightsTooLarge = errors.New("the weights are too large")

type weightFiles struct {
	folder fs.FS
	room   int // bytes that may still be read
	files  map[string][]byte
}

func (w *weightFiles) read(where map[string]string) ([]byte, error) {
	name := path.Clean(where["location"])
	if w.files[name] == nil {
		if w.folder == nil || !fs.ValidPath(name) {
			return nil, errors.New("that file must be in the model's folder")
		}
		info, err := fs.Stat(w.folder, name)
		if err != nil {
			return nil, errors.New("put that file beside it")
		}
		if !info.Mode().IsRegular() || info.Size() < 0 || info.Size() > int64(w.room) {
			return nil, errWeightsTooLarge
		}
		if w.files[name], err = fs.ReadFile(w.folder, name); err != nil {
			return nil, err
		}
		w.room -= len(w.files[name])
	}
	file := w.files[name]
	offset, offsetErr := strconv.Atoi(cmp.Or(where["offset"], "0"))
	length, err := strconv.Atoi(cmp.Or(where["length"], strconv.Itoa(len(file)-offset)))
	if offsetErr != nil || err != nil || offset < 0 || length < 0 || length > len(file)-offset {
		return nil, errors.New("that file is cut short, or another model's")
	}
	return file[offset : offset+length], nil
}

// without returns a copy of a message that lacks the given fields.
func (r *reader) without(m []byte, fields ...protowire.Number) message {
	var kept message
	for len(m) > 0 {
		number, _, size := protowire.ConsumeField(m)
		if size < 0 {
			r.failed = true
			break
		}
		if !slices.Contains(fields, number) {
			kept = append(kept, m[:size]...)
		}
		m = m[size:]
	}
	return kept
}
