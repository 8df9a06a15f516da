package main

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/handplay/handplay/internal/ml/label"
	"github.com/handplay/handplay/internal/protocol/report"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision/mannequin"
)

func TestOneFolderTrainsAModelThatReadsItsLabel(t *testing.T) {
	handplay := newHome(t)
	picture := fixture.JPEG(t, "thumbs_up")
	dir := folderOf(t, map[string][]byte{
		"Thumbs Up/1.jpg": picture, "Thumbs Up/2.jpg": picture, "Thumbs Up/3.jpg": picture, "Thumbs Up/4.jpg": picture,
		"Thumbs Up/broken.jpg": picture[:200],
	})
	expectWords(t, handplay(exitFailed, "train", filepath.Join(dir, "Thumbs Up"), "--name", "mine"),
		"thumbs_up 4", "builtin (current)", "mine (new)", "probably too high", "broken.jpg", "models use mine")
	expectWords(t, handplay(exitDone, "models", "list"), "4 from ", "1 of 1 (same source)")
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

// newHome gives a test its own models, and returns a way to run commands on them.
func newHome(t *testing.T) func(status int, args ...string) string {
	fixture.Slow(t)
	t.Setenv("HANDPLAY_HOME", t.TempDir())
	return func(status int, args ...string) string {
		t.Helper()
		var out strings.Builder
		if got := run(t.Context(), args, nil, &out, &out); got != status {
			t.Fatalf("%v: exit status %d, want %d\n%s", args, got, status, &out)
		}
		return out.String()
	}
}

func expectWords(t *testing.T, out string, words ...string) {
	t.Helper()
	for _, want := range words {
		if !strings.Contains(out, want) {
			t.Errorf("%q is not in:\n%s", want, out)
		}
	}
}

func TestTheREADMEsWaveIsLearntAndAStillPalmStaysPaper(t *testing.T) {
	handplay := newHome(t)
	readme, err := os.ReadFile(filepath.Join(fixture.Root(t), "README.md"))
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	var out strings.Builder
	for _, command := range regexp.MustCompile(`scripts/run ((record|train|models use) [^#\n]*)`).FindAllSubmatch(readme, -1) {
		args := strings.Fields(string(command[1]))
		if args[0] == "record" {
			args = append(args, "--video", fixture.Movement(t, 1, mannequin.Wave, 4)) // in place of the camera
		}
		out.WriteString(handplay(exitDone, args...))
	}
	expectWords(t, out.String(), "It will be taught as a movement", "Learnt as a movement", "Now using mine")

	// The other two are taught from videos, on top of the wave.
	for _, motion := range []mannequin.Motion{mannequin.Swipe, mannequin.Beckon} {
		dir := filepath.Join("clips", string(motion))
		if err := errors.Join(os.MkdirAll(dir, 0o700), os.Rename(fixture.Movement(t, 2, motion, 3), filepath.Join(dir, "1.mp4"))); err != nil {
			t.Fatal(err)
		}
	}
	handplay(exitDone, "train", "clips", "--name", "three")
	expectWords(t, handplay(exitDone, "models", "list"), "beckon swipe wave", time.Now().Format("2006-"), "mine")

	events := func(clip string) (moving, all []string) {
		for _, e := range objectsIn[report.Event](t, handplay(exitDone, "recognize", clip, "--model", "three", "--events", "--json")) {
			if all = append(all, e.Label); !label.IsBuiltin(e.Label) {
				moving = append(moving, e.Label)
			}
		}
		return moving, all
	}
	for motion, times := range map[mannequin.Motion]int{mannequin.Wave: 2, mannequin.Swipe: 1, mannequin.Beckon: 2} {
		if got, all := events(fixture.Movement(t, 3, motion, times)); !slices.Equal(got, []string{string(motion)}) {
			t.Errorf("another person's %s gave %s", motion, all)
		}
	}
	if _, all := events(fixture.Clip(t, "paper", "rock", "paper")); strings.Join(all, " ") != "paper rock paper" {
		t.Errorf("held throws gave %s", all)
	}
}

func TestALessonThatIsAKnownGestureIsRefusedUnlessItReplacesIt(t *testing.T) {
	handplay := newHome(t)
	paper, horns := fixture.JPEG(t, "paper"), fixture.JPEG(t, "horns")
	dir := folderOf(t, map[string][]byte{"hello/1.jpg": paper, "hello/2.jpg": paper, "bull/3.jpg": horns, "metal/4.jpg": horns})
	expectWords(t, handplay(exitFailed, "train", dir, "--name", "mine"),
		"hello clashes with paper", "1.jpg", "--replace paper", "metal clashes with bull")
	handplay(exitFailed, "models", "info", "mine")

	handplay(exitDone, "train", filepath.Join(dir, "hello"), "--name", "mine", "--replace", "Paper")
	expectWords(t, handplay(exitDone, "recognize", fixture.PictureFile(t, "paper"), "--model", "mine"), "hello")

	truth := folderOf(t, map[string][]byte{"paper/a.jpg": paper, "rock/b.jpg": fixture.JPEG(t, "rock")})
	expectWords(t, handplay(exitFailed, "eval", truth, "--model", "mine", "--compare", "builtin", "--fail-on-regression"),
		"trained on 1 of these 2", "fixed 0 and broke 1", "could be chance", "a.jpg", "a regression in paper")
	handplay(exitDone, "eval", truth, "--model", "builtin", "--compare", "mine", "--fail-on-regression")
}
