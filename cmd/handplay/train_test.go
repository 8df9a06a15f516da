package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/handplay/handplay/internal/testutil/fixture"
)

func TestOneFolderTrainsAModelThatReadsItsLabel(t *testing.T) {
	fixture.Slow(t)
	picture := fixture.JPEG(t, "thumbs_up")
	dir := folderOf(t, map[string][]byte{
		"Thumbs Up/1.jpg": picture, "Thumbs Up/2.jpg": picture, "Thumbs Up/3.jpg": picture, "Thumbs Up/4.jpg": picture,
		"Thumbs Up/broken.jpg": picture[:200],
	})
	t.Setenv("HANDPLAY_HOME", t.TempDir())
	handplay := func(status int, args ...string) string {
		t.Helper()
		var out strings.Builder
		if got := run(t.Context(), args, nil, &out, &out); got != status {
			t.Fatalf("%v: exit status %d, want %d\n%s", args, got, status, &out)
		}
		return out.String()
	}

	out := handplay(exitFailed, "train", filepath.Join(dir, "Thumbs Up"), "--name", "mine")
	for _, want := range []string{"thumbs_up 4", "builtin (current)", "mine (new)", "probably too high", "broken.jpg", "models use mine"} {
		if !strings.Contains(out, want) {
			t.Errorf("train did not say %q:\n%s", want, out)
		}
	}
	handplay(exitDone, "models", "use", "mine")
	for _, label := range []string{"thumbs_up", "rock"} {
		if out := handplay(exitDone, "recognize", fixture.PictureFile(t, label), "--json"); !strings.Contains(out, `"label":"`+label) {
			t.Errorf("%s reads as %.120s", label, out)
		}
	}
}

func TestTrainRefusesABadNameBeforeAnyWork(t *testing.T) {
	invoke(t, exitUsage, "train", "nowhere")
	invoke(t, exitUsage, "train", "nowhere", "--name", "../escape")
	invoke(t, exitUsage, "train", "nowhere", "--name", "builtin")
}
