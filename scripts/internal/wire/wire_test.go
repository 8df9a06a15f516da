package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/protocol"
)

const root = "../../.."

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTheGeneratedFilesAreUpToDate(t *testing.T) {
	for path, want := range must(generate(root)) {
		if !bytes.Equal(must(os.ReadFile(filepath.Join(root, path))), want) {
			t.Errorf("%s is out of date: run scripts/generate", path)
		}
	}
}

func TestEveryGamesViewsFitTheDescriptionAndABrokenOneDoesNot(t *testing.T) {
	var description any
	compiler := jsonschema.NewCompiler()
	if err := yaml.Unmarshal(must(os.ReadFile(filepath.Join(root, asyncAPIFile))), &description); err != nil {
		t.Fatal(err)
	} else if err := compiler.AddResource("api.json", description); err != nil {
		t.Fatal(err)
	}
	schema := must(compiler.Compile("api.json#/components/messages/server-view/payload"))
	validate := func(view []byte) error {
		message := must(json.Marshal(protocol.Event{Type: protocol.TypeView, View: view}))
		return schema.Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(message))))
	}
	for _, game := range games.All() {
		host := must(gameplay.Start(game, gameplay.Options{Level: gameplay.Classic}, gameplay.Seeded(1)))
		for range 30 {
			view := host.View(gameplay.First)
			if err := validate(must(json.Marshal(view))); err != nil {
				t.Fatalf("%s: %v", game.Name, err)
			}
			if buttons := view.Ask.Buttons; len(buttons) > 0 {
				_ = host.Play(gameplay.Input{Kind: gameplay.Move, Move: buttons[0], At: host.Now()})
			}
			if at, set := host.Deadline(); set {
				host.Advance(at)
			}
		}
	}
	if validate([]byte(`{"game": 7}`)) == nil {
		t.Error("a broken view fits")
	}
}
