package terminal

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/cli/play"
	"github.com/handplay/handplay/internal/player"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/classify"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/hand"
)

// views returns each view of a match in which the player always makes the last move on offer.
func views(t *testing.T, game *gameplay.Game, name string) []gameplay.View {
	t.Helper()
	host, err := gameplay.Start(game, gameplay.Options{Level: gameplay.Easy, Names: [2]string{name}}, gameplay.Seeded(1))
	if err != nil {
		t.Fatal(err)
	}
	all := []gameplay.View{{}}
	for range 300 {
		view := host.View(gameplay.First)
		all = append(all, view)
		if buttons := view.Ask.Buttons; len(buttons) > 0 {
			_ = host.Play(gameplay.Input{Kind: gameplay.Move, Move: buttons[len(buttons)-1], At: host.Now()})
		}
		if at, ok := host.Deadline(); ok {
			host.Advance(at)
		}
	}
	return all
}

func TestEveryGameFitsAnOrdinaryTerminal(t *testing.T) {
	feedback := &player.Feedback{Reading: vision.Reading{Label: gesture.None, Reason: classify.NoHand, Width: 640, Height: 480}}
	for _, game := range games.All() {
		for _, view := range views(t, game, "Ada") {
			lines := layout{game: game}.draw(play.State{View: view, Feedback: feedback}, 80)
			for _, line := range lines {
				if utf8.RuneCountInString(line) > 80 || len(lines) > 24 {
					t.Fatalf("too large:\n%s", strings.Join(lines, "\n"))
				}
			}
		}
	}
}

func TestANameCannotCommandTheTerminal(t *testing.T) {
	for _, game := range games.All() {
		var out strings.Builder
		lines := &Lines{Out: &out, Notes: &out, Prompt: true}
		for _, view := range views(t, game, "\x1b[2J\a") {
			out.WriteString(strings.Join(layout{game: game}.draw(play.State{View: view}, 80), "\n"))
			lines.Show(play.State{View: view})
			if view.Last != nil && (lines.Round(view, *view.Last) != nil || lines.End(view) != nil) {
				t.Fatal("writing failed")
			}
		}
		if text := out.String(); strings.ContainsAny(text, "\x1b\a") || !strings.Contains(text, `\x1b[2J`) {
			t.Errorf("%s does not spell the name out", game.Name)
		}
	}
}

func TestTheSkeletonIsDrawnAsInAMirror(t *testing.T) {
	var h hand.Hand
	for joint := range h.Landmarks {
		h.Landmarks[joint] = hand.Point{X: 5, Y: 5}
	}
	h.Landmarks[hand.ThumbTip] = hand.Point{X: -1e6, Y: -1e6}
	lines := drawMirror(vision.Reading{Hands: []hand.Hand{h}, Width: 640, Height: 480})
	if want := "│" + strings.Repeat(" ", mirrorColumns-1) + "⠈│"; lines[1] != want {
		t.Errorf("got\n%s", strings.Join(lines, "\n"))
	}
}

func TestArrowKeysAreNoMoves(t *testing.T) {
	keys := make(chan rune, 10)
	readKeys(strings.NewReader("r\x1b[As\x1bOP\x1b[15~\r"), keys)
	var got []rune
	for key := range keys {
		got = append(got, key)
	}
	if string(got) != "rs\r" {
		t.Errorf("got %q", string(got))
	}
}
