package modelstore

import (
	"archive/zip"
	"bytes"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// folderOf returns a temporary folder with the given labels.txt and files of testdata.
func folderOf(t *testing.T, labels string, names ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range names {
		write(t, filepath.Join(dir, name), must(os.ReadFile(filepath.Join("testdata", name))))
	}
	if labels != "" {
		write(t, filepath.Join(dir, labelsName), []byte(labels))
	}
	return dir
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, model string) *vision.Recognizer {
	t.Helper()
	t.Setenv("HANDPLAY_HOME", t.TempDir())
	r, err := Open(models.StoreIn(os.Getenv("HANDPLAY_HOME")), model)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close() })
	return r
}

func expect(t *testing.T, r *vision.Recognizer, f *frame.Frame, want string, allowed ...string) {
	t.Helper()
	if got, err := r.Recognize(f, vision.Query{Senses: vision.Hand, Labels: allowed}); err != nil || got.Label != want {
		t.Errorf("read %s (%.2f), %v; want %s", got.Label, got.Score, err, want)
	}
}

func plain(red, green, blue byte) *frame.Frame {
	return &frame.Frame{Pix: bytes.Repeat([]byte{blue, green, red}, 64*48), Width: 64, Height: 48}
}

func TestLandmarkClassifiersFromPythonReadTheMannequin(t *testing.T) {
	for name, model := range map[string]string{
		"scikit-learn": "testdata/sklearn.onnx",
		"PyTorch":      folderOf(t, "Rock\r\nPaper\r\nScissor\r\n", "pytorch.onnx", "pytorch.onnx.data"),
	} {
		t.Run(name, func(t *testing.T) {
			r := open(t, model)
			for _, label := range []string{"rock", "paper", "scissors", "none"} {
				expect(t, r, fixture.Picture(t, label), label)
			}
		})
	}
}

func TestATeachableMachineDownloadReadsWholePictures(t *testing.T) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	if err := w.AddFS(os.DirFS(folderOf(t, "0 Rock\n1 Thumbs Up\n2 Background\n", "colours.tflite"))); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "converted_tflite.zip")
	write(t, path, archive.Bytes())

	r := open(t, path)
	expect(t, r, plain(255, 0, 0), "rock")
	expect(t, r, plain(0, 255, 0), "thumbs_up")
	expect(t, r, plain(0, 255, 0), "none", "rock")
	expect(t, r, plain(0, 0, 255), "none")
}

func TestADetectorsBestAllowedBoxIsTheMove(t *testing.T) {
	r := open(t, "testdata/detector.onnx")
	expect(t, r, plain(90, 90, 90), "none")
	both := plain(0, 0, 255)
	copy(both.Pix, plain(0, 90, 0).Pix[:len(both.Pix)/2])
	expect(t, r, both, "bob_s_wave")
	expect(t, r, both, "paper", "rock", "paper")
}

func TestWhatAModelLacksIsNamed(t *testing.T) {
	task := filepath.Join(t.TempDir(), "gesture_recognizer.task")
	write(t, task, []byte("\x00\x00PK"))
	for want, model := range map[string]string{
		"as --encoding unit":               folderOf(t, "rock\npaper\nnone", "colours.tflite"),
		"no throw among its labels":        folderOf(t, "a\nb\nc", "pytorch.onnx", "pytorch.onnx.data"),
		"better as frame than as wrist":    "testdata/frame.onnx",
		"a MediaPipe Tasks bundle":         task,
		"put them in labels.txt":           folderOf(t, "", "colours.tflite"),
		"3 scores for 2 labels":            folderOf(t, "rock\npaper", "maker.tflite"),
		"labels.txt: line 2":               folderOf(t, "rock\n???\npaper", "colours.tflite"),
		"weights in pytorch.onnx.data":     folderOf(t, "a\nb\nc", "pytorch.onnx"),
		"holds several models":             "testdata",
		"holds no .onnx or .tflite":        t.TempDir(),
		"not an ONNX file":                 "testdata/README.md",
		"missing: no such model or file (": "missing",
	} {
		if _, err := Load(models.StoreIn(t.TempDir()), model); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestModelMakersScaleIsReadFromItsMetadata(t *testing.T) {
	m := must(LoadFile(folderOf(t, "rock\npaper\nnone", "maker.tflite"), Hints{}))
	defer m.Close()
	if got := m.Info().Encoding; got != models.Unit {
		t.Errorf("the encoding is %s", got)
	}
}

func TestAMirroredModelIsShownMirroredFrames(t *testing.T) {
	for _, c := range []struct {
		file     string
		encoding models.Encoding
	}{{"frame.onnx", models.InFrame}, {"left.onnx", models.Bytes}} {
		r := open(t, models.BuiltinName)
		score := func(mirrored bool, f *frame.Frame) float64 {
			if err := r.Use(must(LoadFile("testdata/"+c.file, Hints{Encoding: c.encoding, Mirrored: mirrored}))); err != nil {
				t.Fatal(err)
			}
			reading := must(r.Recognize(f, vision.Query{Senses: vision.Hand, Labels: []string{"rock"}}))
			return map[bool]float64{true: float64(reading.Score), false: 1 - float64(reading.Score)}[reading.Label == "rock"]
		}
		rock := fixture.Picture(t, "rock")
		if trained, told, untold := score(false, rock), score(true, rock.Mirrored()), score(false, rock.Mirrored()); trained < 0.9 || math.Abs(told-trained) > 0.1 || untold > 0.5 {
			t.Errorf("%s scores rock %.2f as it was trained, and its mirror image %.2f when told and %.2f when not", c.file, trained, told, untold)
		}
	}
}
