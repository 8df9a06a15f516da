package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/handplay/handplay/internal/ml/eval"
	"github.com/handplay/handplay/internal/testutil/fixture"
)

func TestModelsAreAddedUsedAndRemoved(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HANDPLAY_HOME", home)
	step := func(status int, want string, args ...string) {
		t.Helper()
		expect(t, status, want, append([]string{"models"}, args...)...)
	}
	const samples = "../../internal/modelstore/testdata/"

	step(exitDone, "* builtin", "list")
	step(exitDone, "landmarks, 63 numbers, encoding wrist", "add", samples+"sklearn.onnx", "mine")
	step(exitFailed, "--replace", "add", samples+"detector.onnx", "--name", "mine")
	step(exitDone, "kept as mine.1", "add", samples+"detector.onnx", "--name", "mine", "--replace")
	step(exitUsage, "cannot name a model", "add", samples+"detector.onnx", "../mine")
	step(exitUsage, "--encoding is one of", "add", samples+"detector.onnx", "--encoding", "loud")
	step(exitFailed, "add it first", "use", samples+"detector.onnx")
	step(exitDone, "Now using mine", "use", "mine")
	step(exitDone, `{"name":"mine","in_use":true,"format":1,"input":"detector"`, "info", "--json")
	step(exitFailed, "is in use", "remove", "mine")
	step(exitFailed, "cannot be removed", "remove", "builtin")

	if err := os.Truncate(filepath.Join(home, "models", "mine.1.onnx"), 100); err != nil {
		t.Fatal(err)
	}
	step(exitFailed, "damaged or cut short", "use", "mine.1")
	step(exitDone, "* mine ", "list")
	step(exitDone, "unusable", "list")
	step(exitDone, "Removed mine.1", "remove", "mine.1")

	if err := os.WriteFile(filepath.Join(home, "models", "in-use.json"), []byte("{"), 0o644); err != nil {
		t.Fatal(err)
	}
	step(exitFailed, "models use builtin", "info")
	step(exitDone, "Now using builtin", "use", "builtin")
	step(exitUsage, "unknown command", "lst")
}

func TestAnExportCanBeAddedBackAndReadsAsTheOriginalDoes(t *testing.T) {
	handplay, file := newHome(t), filepath.Join(t.TempDir(), "new", "out.onnx")
	expectWords(t, handplay(exitDone, "models", "export", "builtin", file), "It leaves out")
	expectWords(t, handplay(exitDone, "models", "add", file, "back"), "landmarks, 63 numbers, encoding pixels")
	handplay(exitDone, "models", "export", "back", file)

	rows := filepath.Join(t.TempDir(), "rows.jsonl")
	handplay(exitDone, "eval", fixture.Shared(t, "check/throws"), "--game", "rpsls", "--model", "back", "--compare", "builtin", "--predictions", rows)
	text, _ := os.ReadFile(rows)
	all, agreed := objectsIn[eval.Prediction](t, string(text)), 0
	for _, p := range all {
		if p.Answer == p.Rival {
			agreed++
		}
	}
	if t.Logf("%d of %d agree", agreed, len(all)); agreed == 0 || 100*agreed < 97*len(all) {
		t.Error("want 97%")
	}
}
