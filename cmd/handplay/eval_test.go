package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/handplay/handplay/internal/testutil/fixture"
)

type evalObject struct {
	Frames   int
	Accuracy float64
	MacroF1  float64 `json:"macro_f1"`
	Labels   map[string]struct {
		Precision, Recall, F1 float64
		Support               int
	}
	Events           struct{ Found, Missed, False int }
	Model, Condition string
	Compared         []evalObject
	Unreadable       []string
}

func TestEvalCountsEveryFrameAndListsWhatItCannotRead(t *testing.T) {
	empty := fixture.JPEG(t, "gone")
	dir := folderOf(t, map[string][]byte{
		"ann/Rock/1.jpg": fixture.JPEG(t, "rock"), "ann/Rock/<b>.jpg": empty, "ann/Rock/bad.jpg": nil,
		"bob/Paper/1.jpg": fixture.JPEG(t, "paper"), "bob/Lizard/1.jpg": empty,
	})
	path := filepath.Join(t.TempDir(), "report.html")
	stdout, stderr := invoke(t, exitFailed, "eval", dir, "--game", "rps", "--json", "--report", path)
	got := objectsIn[evalObject](t, stdout)[0]
	if got.Frames != 4 || got.Accuracy != 0.75 || got.Labels["rock"].Recall != 0.5 || got.Labels["none"].Support != 1 ||
		len(got.Unreadable) != 1 || !strings.Contains(stderr, "bad.jpg: the file is empty") {
		t.Errorf("got %s%s", stdout, stderr)
	}
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for want, times := range map[string]int{"data:image/jpeg;base64,": 1, "&lt;b&gt;.jpg": 1, "bad.jpg": 1, "http:": 0, "ZgotmplZ": 0} {
		if n := strings.Count(string(page), want); n != times {
			t.Errorf("the page has %q %d times, want %d", want, n, times)
		}
	}
}

func TestEvalComparesAndFailsBelowAThreshold(t *testing.T) {
	dir := folderOf(t, map[string][]byte{"rock/1.jpg": fixture.JPEG(t, "rock"), "rock/2.jpg": fixture.JPEG(t, "paper")})
	stdout, _ := invoke(t, exitDone, "eval", dir, "--game", "rps", "--min-accuracy", "0.5", "--compare", "builtin", "--json")
	if got := objectsIn[evalObject](t, stdout)[0]; len(got.Compared) != 1 || got.Compared[0].MacroF1 != got.MacroF1 {
		t.Errorf("got %s", stdout)
	}
	stdout, stderr := invoke(t, exitFailed, "eval", dir, "--game", "rps", "--min-f1", "0.9", "--conditions", "mirrored")
	if !strings.Contains(stdout, "0.500 (0.09-0.91)") || !strings.Contains(stdout, "builtin, mirrored") ||
		!strings.Contains(stderr, "macro F1 is 0.6667, below 0.9") {
		t.Errorf("got %s%s", stdout, stderr)
	}
}

func TestEvalScoresAClipsEvents(t *testing.T) {
	clip := fixture.Clip(t, "rock", "paper")
	if err := os.WriteFile(strings.TrimSuffix(clip, ".mp4")+".labels.csv", []byte("0;0,6;Rock\n1,4;2;Scissor\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	stdout, _ := invoke(t, exitDone, "eval", clip, "--game", "rps", "--json")
	if got := objectsIn[evalObject](t, stdout)[0]; got.Frames != 18 || got.Events.Found != 1 || got.Events.Missed != 1 || got.Events.False != 1 {
		t.Errorf("got %s", stdout)
	}
}

func TestTheBuiltInModelReadsStrangers(t *testing.T) {
	t.Setenv("HANDPLAY_HOME", t.TempDir())
	throws := fixture.Shared(t, "check/throws")
	invoke(t, exitDone, "eval", throws, "--game", "rpsls", "--min-f1", "0.98", "--min-recall", "0.93")
	invoke(t, exitDone, "eval", fixture.Shared(t, "check/standoff"), filepath.Join(throws, "subhih", "reload"),
		filepath.Join(throws, "subhih", "none"), "--game", "007", "--min-f1", "0.94")
}

func TestAFaceIsNoMoveHoweverPoorThePicture(t *testing.T) {
	t.Setenv("HANDPLAY_HOME", t.TempDir())
	stdout, _ := invoke(t, exitDone, "eval", fixture.Shared(t, "check/throws/webcam-knockcat"), "--game", "rpsls", "--conditions", "all", "--json")
	got := objectsIn[evalObject](t, stdout)[0]
	if len(got.Compared) != 4 {
		t.Fatalf("got %s", stdout)
	}
	for _, trial := range append(got.Compared, got) {
		if trial.Accuracy != 1 {
			t.Errorf("%q: accuracy %v", trial.Condition, trial.Accuracy)
		}
	}
}
