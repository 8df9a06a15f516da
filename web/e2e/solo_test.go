package e2e

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/mannequin"
	"github.com/handplay/handplay/web/internal/browser"
)

func TestGesturesPassTheCameraCheckAndPlayAMatchWithNoMouse(t *testing.T) {
	throws := gesture.Throws()
	p := visit(t, "/?game=rpsls&format=rounds:5&pace=throw", browser.Options{Script: browser.ControlledCamera})
	for _, throw := range throws {
		p.ShowCamera(fixture.JPEG(t, throw))
		p.WaitForAnnouncement(strings.ToUpper(throw[:1])+throw[1:]+": got it!", 1)
	}
	p.WaitFor(`document.querySelector(".corner.you .bones")`)
	p.ShowCamera(fixture.JPEG(t, "paper")) // which means "ready"
	p.WaitFor(`document.querySelector(".scoreboard")`)
	for i, throw := range throws {
		p.ShowCamera(fixture.JPEG(t, throw))
		p.WaitForAnnouncement(round, i+1)
	}
	if p.WaitForAnnouncement(gameOver, 1); !slices.Equal(movesOf(p), throws) {
		t.Errorf("played %q, want %q", movesOf(p), throws)
	}
}

func TestAThrowIsReadOnTheBeatAndAGestureAsksForAnotherMatch(t *testing.T) {
	p := visit(t, "/?game=rps&format=rounds:1", browser.Options{Script: browser.ControlledCamera})
	p.ShowCamera(fixture.JPEG(t, "scissors"))
	p.WaitForAnnouncement("Scissors: got it!", 1)
	p.Click("Skip and play")
	p.WaitForAnnouncement(gameOver, 1)
	p.ShowCamera(fixture.JPEG(t, "paper")) // which means "play again", and is then the throw
	if p.WaitForAnnouncement(gameOver, 2); !slices.Equal(movesOf(p), []string{"scissors", "paper"}) {
		t.Errorf("threw %q, want scissors and then paper", movesOf(p))
	}
	if heard := p.Announcements(""); !slices.Contains(heard, "1, 2") || !slices.Contains(heard, "Go!") {
		t.Errorf("the count is not among the announcements %q", heard)
	}
}

func TestAClipPlaysStandoffToItsEnding(t *testing.T) {
	p := visit(t, "/?game=007&level=easy&pace=throw", performing(t, 2*time.Second, "reload", "shoot"))
	getReady(p)
	p.WaitForAnnouncement(gameOver, 1)
	moves := slices.Compact(slices.Sorted(slices.Values(movesOf(p))))
	if !slices.Equal(moves, []string{"reload", "shoot"}) {
		t.Errorf("played %q, want the clip's reload and shoot", moves)
	}
}

func TestAClipThatKeepsBlinkingLosesTheStaringContest(t *testing.T) {
	p := visit(t, "/?game=staring&level=hard", browser.Options{Clip: clipOf(t, "open", time.Second, "blink", 400*time.Millisecond)})
	p.WaitForAnnouncement("Blink: got it!", 1)
	getReady(p)
	if ending := p.WaitForAnnouncement(gameOver, 1); !strings.Contains(ending, "Kool A.I. wins!") {
		t.Errorf("got %q after %q", ending, p.Announcements(round))
	}
}

func TestAClipSlapsItsWayToTheEndOfSlapjack(t *testing.T) {
	p := visit(t, "/?game=slapjack&level=hard&format=wild", performing(t, 400*time.Millisecond, "rock", "paper"))
	getReady(p)
	p.Until("a slap by the clip", func() bool { return slices.Contains(movesOf(p), "slap") })
	// A lucky slap wins cards back, so the clip alone could go on for long. The key ends it sooner.
	p.Until("the ending", func() bool {
		p.Press('f')
		time.Sleep(keyPace)
		return len(p.Announcements(gameOver)) > 0
	})
}

func TestAPointingClipPlaysTicTacToeToItsEnding(t *testing.T) {
	p := visit(t, "/?game=tictactoe&level=hard&format=rounds:1", browser.Options{Clip: pointingClip(t)})
	p.WaitForAnnouncement("Point: got it!", 1)
	getReady(p)
	if ending := p.WaitForAnnouncement(gameOver, 1); strings.Contains(ending, "You win!") {
		t.Errorf("got %q against a Kool A.I. that never loses", ending)
	}
}

// pointingClip holds a finger on each square in turn.
func pointingClip(t *testing.T) string {
	t.Helper()
	const framesPerSquare = 45 // a second and a half
	hand := mannequin.Canonical(mannequin.Pointing).Cutout(180)
	var movie []byte
	for square := range 9 {
		picture := image.NewRGBA(image.Rect(0, 0, mannequin.ClipWidth, mannequin.ClipHeight))
		draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{Y: 130}), image.Point{}, draw.Src)
		// The fingertip is at the top of the cutout.
		corner := image.Pt(85+150*(square%3), 100+105*(square/3))
		draw.Draw(picture, hand.Bounds().Add(corner), hand, image.Point{}, draw.Over)
		still, err := frame.FromImage(picture).JPEG(85)
		if err != nil {
			t.Fatal(err)
		}
		movie = append(movie, bytes.Repeat(still, framesPerSquare)...)
	}
	path := filepath.Join(t.TempDir(), "pointing.mjpeg")
	if err := os.WriteFile(path, movie, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
