package main

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/handplay/handplay/internal/protocol/report"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision/frame"
)

func TestRecognizeDoesTheOtherFilesWhenOneIsBad(t *testing.T) {
	rock := fixture.JPEG(t, "rock")
	dir := folderOf(t, map[string][]byte{
		"a fête.JPG": rock, "b.jpg": rock[:len(rock)/2], "c/d.jpg": fixture.JPEG(t, "gone"), "notes.txt": nil,
	})
	stdout, stderr := invoke(t, exitFailed, "recognize", dir, "missing.png", "--game", "rps", "--json")
	frames := objectsIn[report.Frame](t, stdout)
	if len(frames) != 2 || frames[0].Source != filepath.Join(dir, "a fête.JPG") || frames[0].Label != "rock" ||
		len(frames[0].Hands) != 1 || frames[1].Label != "none" {
		t.Errorf("got %s", stdout)
	}
	if lines := slices.Collect(strings.Lines(stderr)); len(lines) != 2 || !strings.Contains(lines[0], "b.jpg: truncated") ||
		!strings.Contains(lines[1], "missing.png: no such file") {
		t.Errorf("complained %s", stderr)
	}
}

func TestRecognizeGivesAClipsEventsAndAnAnnotatedCopy(t *testing.T) {
	out := filepath.Join(t.TempDir(), "seen.mp4")
	stdout, _ := invoke(t, exitDone, "recognize", fixture.Clip(t, "rock", "paper"), "--game", "rps", "--events", "--json", "--annotate", out)
	events := objectsIn[report.Event](t, stdout)
	if len(events) != 2 || events[0].Label != "rock" || events[1].Label != "paper" || events[0].End >= events[1].Start {
		t.Errorf("got %s", stdout)
	}
	video, err := frame.OpenVideo(out)
	if err != nil {
		t.Fatal(err)
	}
	n := 0
	fixture.Each(t, video, func(*frame.Frame) { n++ })
	if n != 2*fixture.FPS {
		t.Errorf("the copy has %d frames, want %d", n, 2*fixture.FPS)
	}
}

func TestRecognizeDrawsOnACopyOfAPictureAndPrintsItsNameAsText(t *testing.T) {
	const name = "\x1b[2J.jpg"
	dir, out := folderOf(t, map[string][]byte{name: fixture.JPEG(t, "paper")}), filepath.Join(t.TempDir(), "seen.png")
	stdout, _ := invoke(t, exitDone, "recognize", filepath.Join(dir, name), "--annotate", out)
	if !strings.Contains(stdout, `\x1b[2J.jpg  paper`) {
		t.Errorf("got %q", stdout)
	}
	boneGreen := []byte{140, 230, 60}
	if drawn, err := frame.Load(out); err != nil || bytes.Count(drawn.Pix, boneGreen) < 100 {
		t.Errorf("the copy shows no skeleton: %v", err)
	}
}

func TestWrongUsageOfTheDataCommandsIsRefusedBeforeAnyWork(t *testing.T) {
	for want, args := range map[string]string{
		"chess":             "recognize a.jpg --game chess",
		"overwritten":       "recognize a.jpg --annotate a.jpg",
		"from 0 to 1":       "eval d --min-f1 97",
		"no condition":      "eval d --conditions foggy",
		"--label and --out": "record --label rock",
		"cannot be a label": "record --label ../.. --out d",
	} {
		if _, stderr := invoke(t, exitUsage, strings.Fields(args)...); !strings.Contains(stderr, want) {
			t.Errorf("%s: got %q, want %q", args, stderr, want)
		}
	}
}
