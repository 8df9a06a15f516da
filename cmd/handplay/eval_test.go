package main

import (
	"encoding/csv"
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
	for want, times := range map[string]int{`"picture":"/9j/`: 1, "<b>.jpg": 0, "bad.jpg": 1, "http:": 0, "ZgotmplZ": 0} {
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
	rows := filepath.Join(t.TempDir(), "rows.csv")
	stdout, _ := invoke(t, exitDone, "eval", clip, "--game", "rps", "--json", "--predictions", rows)
	written, _ := os.ReadFile(rows)
	expectWords(t, string(written), "clip.mp4,0,rock,rock,", ",none,paper,", "clip.mp4,1.4,scissors,none,0,missed,")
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

func TestCorrectionsChangeLabelsAndNoFile(t *testing.T) {
	rock, paper := fixture.JPEG(t, "rock"), fixture.JPEG(t, "paper")
	dir := folderOf(t, map[string][]byte{
		"ann/rock/1.jpg": rock, "bob/rock/1.jpg": paper, "bob/rock/2.jpg": fixture.JPEG(t, "gone"),
		"handplay-corrections.csv": []byte("File;Label\r\nbob\\rock\\1.jpg;Paper\r\nlost.jpg;rock\r\n"),
	})
	more := folderOf(t, map[string][]byte{"more.csv": []byte("file,label\n2.jpg,exclude\n"), "vague.csv": []byte("file,label\nrock/1.jpg,paper\n")})
	rows := filepath.Join(dir, "rows.csv")
	for range 2 { // the second run does not take the first one's rows for labels
		stdout, stderr := invoke(t, exitDone, "eval", dir, "--game", "rps", "--json", "--corrections", filepath.Join(more, "more.csv"), "--predictions", rows)
		if got := objectsIn[evalObject](t, stdout)[0]; got.Frames != 2 || got.Accuracy != 1 {
			t.Errorf("got %s", stdout)
		}
		expectWords(t, stderr, "Corrections applied: 2", "lost.jpg")
	}
	_, stderr := invoke(t, exitFailed, "eval", dir, "--corrections", filepath.Join(more, "vague.csv"))
	expectWords(t, stderr, "fits both")
	_, stderr = invoke(t, exitFailed, "eval", dir, "--predictions", filepath.Join(more, "more.csv"))
	expectWords(t, stderr, "holds no predictions")

	stdout, stderr := invoke(t, exitDone, "landmarks", dir)
	table, err := csv.NewReader(strings.NewReader(stdout)).ReadAll()
	if err != nil || len(table) != 3 || len(table[2]) != 70 || table[2][3] != "paper" || strings.Contains(stdout, "'") {
		t.Errorf("got %v and %s", err, stdout)
	}
	expectWords(t, stderr, "no hand was found: 1")
}
