package engine

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/handplay/handplay/internal/fixture"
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
	r, err := Open(model)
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
	t.Setenv("HANDPLAY_HOME", t.TempDir())
	for want, model := range map[string]string{
		"put them in labels.txt":           folderOf(t, "", "colours.tflite"),
		"3 scores for 2 labels":            folderOf(t, "rock\npaper", "colours.tflite"),
		"labels.txt: line 2":               folderOf(t, "rock\n???\npaper", "colours.tflite"),
		"weights in pytorch.onnx.data":     folderOf(t, "a\nb\nc", "pytorch.onnx"),
		"holds several models":             "testdata",
		"holds no .onnx or .tflite":        t.TempDir(),
		"not an ONNX file":                 "testdata/README.md",
		"missing: no such model or file (": "missing",
	} {
		if _, err := Load(model); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLabelsMayBeNumbered(t *testing.T) {
	for text, want := range map[string]string{
		"Rock\n\n paper \n":     "rock paper",
		"1 Paper\n0 Rock":       "rock paper",
		"1. rock\n2.\tpaper":    "rock paper",
		"0\n1":                  "0 1",
		"2 fingers\nfist":       "2_fingers fist",
		"0 Class 1\n1 Class 2":  "class_1 class_2",
		"0 rock\n2 paper":       "",
		"0 rock\n0 paper":       "",
		"# nothing but a note ": "",
	} {
		if got, err := parseLabels(text); strings.Join(got, " ") != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %v, %v; want %q", text, got, err, want)
		}
	}
}

func FuzzParseLabels(f *testing.F) {
	f.Add("0 Rock\n1 Paper\n")
	f.Fuzz(func(t *testing.T, text string) {
		if labels, err := parseLabels(text); err == nil && (len(labels) == 0 || slices.Contains(labels, "")) {
			t.Errorf("got the labels %q", labels)
		}
	})
}
