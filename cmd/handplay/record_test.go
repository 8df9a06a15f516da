package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/handplay/handplay/internal/testutil/fixture"
)

func TestRecordCountsInAndAddsToWhatIsThere(t *testing.T) {
	t.Setenv("HANDPLAY_HOME", t.TempDir())
	dir, clip := t.TempDir(), fixture.Clip(t, "paper")
	var kept [2]int
	for i := range kept {
		_, stderr := invoke(t, exitDone, "record", "--label", "High Five", "--out", dir, "--video", clip, "--count-in", "0.5")
		if !strings.HasPrefix(stderr, "Show high_five in 1...\nRecording") {
			t.Errorf("said %q", stderr)
		}
		expectWords(t, stderr, "train will refuse high_five, which clashes with paper")
		entries, _ := os.ReadDir(filepath.Join(dir, "high_five"))
		kept[i] = len(entries)
	}
	if kept[0] == 0 || kept[1] != 2*kept[0] {
		t.Errorf("the folder had %v pictures after each take", kept)
	}
}

func TestRecordSaysWhenNoHandIsSeen(t *testing.T) {
	dir := t.TempDir()
	_, stderr := invoke(t, exitFailed, "record", "--label", "rock", "--out", dir, "--video", fixture.Clip(t, "gone"))
	if entries, _ := os.ReadDir(dir); len(entries) > 0 || !strings.Contains(stderr, "No hand seen") || !strings.Contains(stderr, "nothing was recorded") {
		t.Errorf("left %v and said %q", entries, stderr)
	}
}
