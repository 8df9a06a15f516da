package modelstore

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handplay/handplay/internal/ml/label"
	"github.com/handplay/handplay/internal/userfile"
	"github.com/handplay/handplay/models"
)

// Hints say what another program's model does not say about itself. Each is optional.
type Hints struct {
	Labels   string // a file of labels; by default the names in the model, else labels.txt beside it
	Encoding models.Encoding
	Mirrored bool // it was trained on frames with left and right exchanged
	Side     int  // of the model's picture, where its file leaves that open
}

// LoadFile loads a model of handplay's or of another program's. The source is its file, or a folder
// or a zip that holds one model, as Teachable Machine's download does.
func LoadFile(source string, hints Hints) (*models.Classifier, error) {
	m, err := loadFile(source, hints)
	if errors.Is(err, models.ErrNoEncoding) {
		err = fmt.Errorf("%w: give it to handplay models add as --encoding unit (0 to 1), signed (-1 to 1), bytes (0 to 255) or imagenet", err)
	}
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
		return loadOnly(os.DirFS(source), source, hints)
	case !info.Mode().IsRegular():
		return nil, errors.New("not a file")
	case strings.EqualFold(filepath.Ext(source), ".zip"):
		archive, err := zip.OpenReader(source)
		if err != nil {
			return nil, err
		}
		defer archive.Close()
		return loadOnly(archive, source, hints)
	}
	if err := CheckFormat(source); err != nil {
		return nil, err
	}
	return importFile(os.DirFS(filepath.Dir(source)), filepath.Base(source), source, hints)
}

// CheckFormat refuses a file whose name shows it to be a kind of model that cannot be converted.
func CheckFormat(name string) error {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".task":
		return errors.New("a MediaPipe Tasks bundle cannot be used, because its classifier reads the output of the bundle's other networks " +
			"(teach the same pictures with handplay train)")
	case ".h5", ".keras", ".pb":
		return errors.New("a Keras or TensorFlow model must be exported as floating-point TFLite, or as ONNX")
	case ".pt", ".pth", ".safetensors", ".pkl", ".joblib":
		return errors.New("a PyTorch or scikit-learn model must be exported as ONNX")
	}
	return nil
}

// exporterEncoding knows Teachable Machine's download by the names that the site gives it.
func exporterEncoding(name, source string) models.Encoding {
	if name == "model_unquant.tflite" || strings.HasPrefix(filepath.Base(source), "converted_tflite") {
		return models.Signed
	}
	return ""
}

// loadOnly loads the one model that is in a folder, or one level down.
func loadOnly(files fs.FS, source string, hints Hints) (*models.Classifier, error) {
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
	return importFile(folder, path.Base(found[0]), source, hints)
}

func importFile(folder fs.FS, name, source string, hints Hints) (*models.Classifier, error) {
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
	load := func(encoding models.Encoding) (*models.Classifier, error) {
		imported, err := models.Import(data, models.ImportOptions{
			Name: name, Folder: folder, Side: hints.Side, Mirrored: hints.Mirrored,
			Encoding: encoding, ExporterEncoding: exporterEncoding(name, source),
			Labels: func(inFile []string) ([]string, error) {
				foreign = true
				return findLabels(inFile, hints.Labels, folder)
			},
		})
		if err != nil {
			return nil, err
		}
		return checked(models.NewClassifier(imported))
	}
	m, err := load(hints.Encoding)
	switch {
	case err != nil:
		return nil, err
	case !foreign && hints != (Hints{}):
		err = errors.New("a model of handplay's says its own labels and input, which cannot be changed")
	case foreign && hints.Encoding == "" && m.Info().Input == models.Landmarks:
		err = confirmEncoding(m.Info(), load)
	}
	if err != nil {
		return nil, errors.Join(err, m.Close())
	}
	return m, nil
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
	text, err := userfile.ReadAllText(f, maxLabels)
	if err == nil {
		labels, err = label.ParseList(text)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmp.Or(named, labelsName), err)
	}
	return labels, nil
}
