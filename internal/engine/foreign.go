package engine

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handplay/handplay/internal/label"
	"github.com/handplay/handplay/internal/textfile"
	"github.com/handplay/handplay/models"
)

// Hints say what another program's model does not say about itself. Each is optional.
type Hints struct {
	Labels   string // a file of labels; by default the names in the model, else labels.txt beside it
	Encoding models.Encoding
	Side     int // of the model's picture, where its file leaves that open
}

// LoadFile loads a model of handplay's or of another program's. The source is its file, or a folder
// or a zip that holds one model, as Teachable Machine's download does.
func LoadFile(source string, hints Hints) (*models.Classifier, error) {
	m, err := loadFile(source, hints)
	if missing := new(fs.PathError); errors.As(err, &missing) && missing.Path == source {
		err = missing.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	return m, nil
}

func loadFile(source string, hints Hints) (*models.Classifier, error) {
	info, err := os.Stat(source)
	if err != nil {
		return nil, err
	}
	switch {
	case info.IsDir():
		return loadOnly(os.DirFS(source), hints)
	case !info.Mode().IsRegular():
		return nil, errors.New("not a file")
	case strings.EqualFold(filepath.Ext(source), ".zip"):
		archive, err := zip.OpenReader(source)
		if err != nil {
			return nil, err
		}
		defer archive.Close()
		return loadOnly(archive, hints)
	}
	return adopt(os.DirFS(filepath.Dir(source)), filepath.Base(source), hints)
}

// loadOnly loads the one model that is in a folder, or one level down.
func loadOnly(files fs.FS, hints Hints) (*models.Classifier, error) {
	var found []string
	for _, pattern := range []string{"*.onnx", "*.tflite", "*/*.onnx", "*/*.tflite"} {
		matches, _ := fs.Glob(files, pattern) // fails only on a malformed pattern
		found = append(found, matches...)
	}
	found = slices.DeleteFunc(found, func(name string) bool { return strings.HasPrefix(path.Base(name), ".") })
	switch {
	case len(found) == 0:
		return nil, errors.New("holds no .onnx or .tflite file (in Teachable Machine, export as TensorFlow Lite, floating point)")
	case len(found) > 1:
		return nil, fmt.Errorf("holds several models, so name one: %s", strings.Join(found, ", "))
	}
	folder, err := fs.Sub(files, path.Dir(found[0]))
	if err != nil {
		return nil, err
	}
	return adopt(folder, path.Base(found[0]), hints)
}

func adopt(folder fs.FS, name string, hints Hints) (*models.Classifier, error) {
	f, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := models.ReadFile(f)
	if err != nil {
		return nil, err
	}
	foreign := false
	data, err = models.Adopt(data, models.Adoption{
		Name: name, Folder: folder, Encoding: hints.Encoding, Side: hints.Side,
		Labels: func(inFile []string) ([]string, error) {
			foreign = true
			return findLabels(inFile, hints.Labels, folder)
		},
	})
	if err != nil {
		return nil, err
	}
	if !foreign && hints != (Hints{}) {
		return nil, errors.New("a model of handplay's says its own labels and input, which cannot be changed")
	}
	return checked(models.NewClassifier(data))
}

const (
	labelsName = "labels.txt"
	maxLabels  = 1 << 20 // bytes
)

func findLabels(inFile []string, named string, folder fs.FS) (labels []string, err error) {
	var f fs.File
	switch {
	case named != "":
		f, err = os.Open(named)
	case len(inFile) > 0:
		for _, name := range inFile {
			name, err := label.Normalize(name)
			if err != nil {
				return nil, err
			}
			labels = append(labels, name)
		}
		return labels, nil
	default:
		if f, err = folder.Open(labelsName); errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("the model does not name its labels: put them in %s beside it, one a line", labelsName)
		}
	}
	if err != nil {
		return nil, err
	}
	defer f.Close()
	text, err := io.ReadAll(textfile.NewReader(f, maxLabels))
	if err == nil {
		labels, err = parseLabels(string(text))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmp.Or(named, labelsName), err)
	}
	return labels, nil
}
