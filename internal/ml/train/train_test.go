package train

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/mannequin"
)

// The tests share a data folder, and so one cache of the mannequin's landmarks.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "teach")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	os.Setenv("HANDPLAY_HOME", dir)
	m.Run()
}

func posed(shape mannequin.Shape, n int) *frame.Frame {
	rng := rand.New(rand.NewPCG(uint64(n), 7))
	h := mannequin.RandomHand(rng, shape)
	h.View = mannequin.Canonical(shape).View
	picture, _ := h.Photo(rng, 256)
	return frame.FromImage(picture)
}

func save(t *testing.T, f *frame.Frame, label, source string) dataset.Item {
	t.Helper()
	path := filepath.Join(t.TempDir(), "picture.jpg")
	if err := f.Save(path); err != nil {
		t.Fatal(err)
	}
	return dataset.Item{Path: path, Name: path, Label: label, Source: source}
}

func posedExamples(t *testing.T, shape mannequin.Shape, label string) (items []dataset.Item) {
	t.Helper()
	for n := range 16 {
		items = append(items, save(t, posed(shape, n), label, fmt.Sprint("take", n%2)))
	}
	return items
}

func adapt(t *testing.T, items []dataset.Item, base string, replace ...string) (Result, *vision.Recognizer) {
	t.Helper()
	teacher := newTeacher()
	teacher.Replace = replace
	result, err := teacher.Adapt(t.Context(), items, base)
	if err != nil {
		t.Fatal(err)
	}
	r, err := try(result.Model)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close() })
	return result, r
}

func expect(t *testing.T, r *vision.Recognizer, want map[mannequin.Shape]string) {
	t.Helper()
	for shape, label := range want {
		got, err := r.Recognize(frame.FromImage(mannequin.Canonical(shape).Cutout(300)), vision.Query{})
		if err != nil || got.Label != label {
			t.Errorf("%s reads as %s, %v; want %s", shape, got.Label, err, label)
		}
	}
}

func TestTeachingAddsGesturesOverridesMovesAndForgetsNothingElse(t *testing.T) {
	fixture.Slow(t)
	horns := posedExamples(t, mannequin.Horns, "horns")
	first, r := adapt(t, horns, "")
	expect(t, r, map[mannequin.Shape]string{
		mannequin.Horns: "horns", mannequin.Rock: gesture.Rock, mannequin.Paper: gesture.Paper, mannequin.Scissors: gesture.Scissors,
		mannequin.Lizard: gesture.Lizard, mannequin.Spock: gesture.Spock, mannequin.ThumbsUp: gesture.None,
	})
	if first.Current.Recall("horns").Hits > 0 || first.New.Recall("horns").Value() < 0.8 || first.Kept.Accuracy().Value() < 0.95 || len(first.Optimistic) > 0 {
		t.Errorf("validation = %+v", first.Validation)
	}
	if again, _ := adapt(t, horns, ""); !bytes.Equal(again.Model, first.Model) {
		t.Error("the same seed gave another model")
	}

	path := filepath.Join(t.TempDir(), "horns.onnx")
	if err := os.WriteFile(path, first.Model, 0o600); err != nil {
		t.Fatal(err)
	}
	_, r = adapt(t, posedExamples(t, mannequin.Scissors, gesture.Lizard), path, gesture.Scissors)
	expect(t, r, map[mannequin.Shape]string{mannequin.Scissors: gesture.Lizard, mannequin.Horns: "horns", mannequin.Rock: gesture.Rock})
}

func TestThirtyThumbsUpsHoldForOtherPeople(t *testing.T) {
	// The two HaGRID folders may share people, so they stay on one side.
	paths, err := filepath.Glob(filepath.Join(fixture.Shared(t, "train"), "*", "none", "thumbsup-*"))
	if err != nil {
		t.Fatal(err)
	}
	others := slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return strings.Contains(p, "hagrid") })
	var items []dataset.Item
	for _, path := range slices.DeleteFunc(paths, func(p string) bool { return slices.Contains(others, p) })[:30] {
		items = append(items, dataset.Item{Path: path, Name: path, Label: "thumbs_up", Source: "hagrid"})
	}
	result, r := adapt(t, items, "")
	if !slices.Equal(result.Optimistic, []string{"thumbs_up"}) {
		t.Errorf("optimistic = %v, want the one label with one source", result.Optimistic)
	}

	hits := 0
	for _, path := range others {
		f, err := frame.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := r.Recognize(f, vision.Query{}); err == nil && got.Label == "thumbs_up" {
			hits++
		}
	}
	if t.Logf("read %d of %d", hits, len(others)); len(others) == 0 || hits*100 < 85*len(others) {
		t.Error("want a recall of at least 0.85")
	}
}

func TestWhatTeachesNothingIsNamed(t *testing.T) {
	missing := dataset.Item{Path: filepath.Join(t.TempDir(), "gone.jpg"), Name: "gone.jpg", Label: "wave"}
	result, err := newTeacher().Adapt(t.Context(), []dataset.Item{save(t, frame.New(64, 64), "wave", ""), missing}, "")
	if err == nil || !strings.Contains(err.Error(), "no hand was found in any of the 1 pictures of wave") {
		t.Errorf("error = %v", err)
	}
	if len(result.Unreadable) != 1 || !strings.Contains(result.Unreadable[0].Error(), "gone.jpg") {
		t.Errorf("unreadable = %v", result.Unreadable)
	}
}

func TestAnInterruptedTrainingGivesNoModel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	teacher := newTeacher()
	teacher.Progress = func(string, int, int) { cancel() }
	for _, train := range []func([]dataset.Item) (Result, error){
		func(items []dataset.Item) (Result, error) { return teacher.Adapt(ctx, items, "") },
		func(items []dataset.Item) (Result, error) { return teacher.FromScratch(ctx, items) },
	} {
		if result, err := train(posedExamples(t, mannequin.Rock, gesture.Rock)[:2]); !errors.Is(err, context.Canceled) || result.Model != nil {
			t.Errorf("got %d bytes and %v", len(result.Model), err)
		}
	}
}

func newTeacher() Trainer {
	home := os.Getenv("HANDPLAY_HOME")
	return Trainer{Models: models.StoreIn(home), DataDir: home, Seed: 1}
}

// try returns a recogniser with the model in file.
func try(file []byte) (*vision.Recognizer, error) {
	r, err := modelstore.OpenBuiltin()
	if err != nil {
		return nil, err
	}
	m, err := models.NewClassifier(file)
	if err != nil {
		return nil, err
	}
	return r, r.Use(m)
}
