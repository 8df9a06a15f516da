package onnx

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/handplay/handplay/models/internal/onnx/pb"
)

// A Wrapping puts nodes around the graph of another program's file, whose own nodes stay as they
// are, but for any ZipMap.
type Wrapping struct {
	Input, Output Port   // the new graph's only ones; an Output with no shape leaves it open
	Replaces      string // the old input, which Before must make
	Before, After []Node
	Constants     []Tensor
	Metadata      map[string]string // added to the file's own
	Drops         string            // if set, the file's own metadata with this prefix is left out
}

// Wrap returns the file, wrapped.
func (f *File) Wrap(w Wrapping) []byte {
	model := proto.CloneOf(f.model)
	g := model.Graph
	// scikit-learn's exporter can put a ZipMap after doubles, which makes the whole graph invalid.
	own := slices.DeleteFunc(g.Node, func(n *pb.Node) bool { return n.OpType == "ZipMap" })
	g.Node = slices.Concat(convert(w.Before, Node.message), own, convert(w.After, Node.message))
	g.Initializer = append(g.Initializer, convert(w.Constants, Tensor.message)...)
	model.MetadataProps = slices.DeleteFunc(model.MetadataProps, func(e *pb.Entry) bool { return w.Drops != "" && strings.HasPrefix(e.Key, w.Drops) })
	// Older files must list their weights among the inputs.
	weights := slices.DeleteFunc(g.Input, func(v *pb.ValueInfo) bool { return v.Name == w.Replaces })
	g.Input, g.Output = slices.Insert(weights, 0, w.Input.message()), []*pb.ValueInfo{w.Output.message()}
	if !importsDomain(model, "") {
		model.OpsetImport = append(model.OpsetImport, &pb.OperatorSet{Version: opset})
	}
	return AppendMetadata(marshal(model), w.Metadata)
}

// Inline moves into f the weights that it keeps in other files of its folder, up to limit bytes.
func (f *File) Inline(folder fs.FS, limit int) error {
	const external = 1
	weights := weightFiles{folder, limit, map[string][]byte{}}
	for _, t := range f.model.Graph.Initializer {
		if t.DataLocation != external {
			continue
		}
		where := entries(t.ExternalData)
		raw, err := weights.read(where)
		if err != nil {
			return fmt.Errorf("the model keeps its weights in %s: %w", where["location"], err)
		}
		if limit -= len(raw); limit < 0 {
			return errWeightsTooLarge
		}
		t.RawData, t.ExternalData, t.DataLocation = raw, nil, 0
	}
	return nil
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
