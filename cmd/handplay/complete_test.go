package main

import (
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/handplay/handplay/models"
)

func TestShellsAreOfferedGamesLevelsFormatsAndModels(t *testing.T) {
	t.Setenv("HANDPLAY_HOME", t.TempDir())
	model, err := os.ReadFile("../../vision/gestures.onnx")
	if err != nil {
		t.Fatal(err)
	}
	store, err := models.UserStore()
	if err != nil {
		t.Fatal(err)
	}
	if err := store.Add("mine", model); err != nil {
		t.Fatal(err)
	}

	for line, want := range map[string]struct{ offered, withheld string }{
		"play":                    {"slapjack", "mine"},
		"play rps --level":        {"hard", "people"},
		"play rps --format":       {"best-of:5", "wild"},
		"play slapjack --format":  {"wild", "csv"},
		"play rps --model":        {"mine", "rps"},
		"recognize --game":        {"rpsls", "mine"},
		"record --label":          {"spock", "blink"},
		"records list --level":    {"people", "rps"},
		"records export --format": {"csv", "wild"},
		"models use":              {models.BuiltinName, "rps"},
		"models remove":           {"mine", models.BuiltinName},
		"serve --log-level":       {"debug", "hard"},
	} {
		var out strings.Builder
		args := slices.Concat([]string{cobra.ShellCompNoDescRequestCmd}, strings.Fields(line), []string{""})
		status := run(t.Context(), args, strings.NewReader(""), &out, io.Discard)
		got := strings.Fields(out.String())
		if status != exitDone || !slices.Contains(got, want.offered) || slices.Contains(got, want.withheld) {
			t.Errorf("after %q: status %d and %q, want %s and not %s", line, status, got, want.offered, want.withheld)
		}
	}
}
