package models

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// modelOf returns the file of a model that has the one label.
func modelOf(t *testing.T, label string) []byte {
	t.Helper()
	data, err := Import(fixed(floats(1, 42), []float32{1}, 1, 1).Encode(), labelled(label))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAStoreKeepsItsChoiceAndGuardsTheModelInUse(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not yet")
	s := NewStore(dir)
	expect := func(what string, err, want error) {
		t.Helper()
		if !errors.Is(err, want) {
			t.Fatalf("%s: got %v, want %v", what, err, want)
		}
	}
	if name, err := s.InUse(); name != BuiltinName || err != nil {
		t.Fatalf("a new store uses %q, %v", name, err)
	}
	expect("using what is not there", s.Use("mine"), ErrNoModel)
	expect("adding", s.Add("mine", modelOf(t, "rock")), nil)
	expect("adding again", s.Add("mine", modelOf(t, "paper")), ErrExists)
	expect("using", s.Use("mine"), nil)
	if name, err := NewStore(dir).InUse(); name != "mine" || err != nil {
		t.Errorf("reopened, the store uses %q, %v", name, err)
	}
	expect("removing the one in use", s.Remove("mine"), ErrInUse)
	expect("going back", s.Use(BuiltinName), nil)
	expect("removing", s.Remove("mine"), nil)
	expect("removing again", s.Remove("mine"), ErrNoModel)
}

func TestADamagedModelReplacesNothing(t *testing.T) {
	s, good := NewStore(t.TempDir()), modelOf(t, "rock")
	if err := s.Add("mine", good); err != nil {
		t.Fatal(err)
	}
	if _, err := s.Save("mine", good[:len(good)/2]); err == nil {
		t.Error("half a model was stored")
	}
	if kept, err := s.Save("mine", good); kept != "" || err != nil {
		t.Errorf("saving the same model again kept %q, %v", kept, err)
	}
	if data, err := os.ReadFile(s.file("mine")); err != nil || !bytes.Equal(data, good) {
		t.Errorf("the stored model changed: %v", err)
	}
}

func TestRacingSavesUnderOneNameLoseNoModel(t *testing.T) {
	dir, name := t.TempDir(), strings.Repeat("é", maxName)
	var saves sync.WaitGroup
	var want, got []string
	for i := range 8 {
		data := modelOf(t, fmt.Sprint("label_", i))
		want = append(want, string(data))
		saves.Go(func() {
			if _, err := NewStore(dir).Save(name, data); err != nil {
				t.Error(err)
			}
		})
	}
	saves.Wait()
	names, err := NewStore(dir).Names()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		data, _ := os.ReadFile(NewStore(dir).file(name))
		got = append(got, string(data))
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("the store holds %q, and not each of the 8 models once", names)
	}
}

func TestNames(t *testing.T) {
	for name, ok := range map[string]bool{
		"mine": true, "Zoë's": false, "Zoë 2.1": true, "じゃんけん": true,
		"": false, "Builtin": false, "..": false, ".hidden": false, "a/b": false, "-x": false, "a\n": false, strings.Repeat("a", 65): false,
	} {
		if err := CheckName(name); (err == nil) != ok {
			t.Errorf("CheckName(%q) = %v", name, err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringOf(rapid.RuneFrom([]rune("a1./\\ _-\x00é"))).Draw(t, "name")
		if CheckName(name) == nil && filepath.Dir(NewStore("/store").file(name)) != "/store" {
			t.Fatalf("%q leaves the store", name)
		}
	})
}
