package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/handplay/handplay/internal/testutil/fixture"
)

// movesIn returns the moves that a video plays in a game.
func movesIn(t *testing.T, game, video string) string {
	out, _ := invoke(t, exitDone, "play", game, "--video", video, "--level", "easy", "--seed", "1", "--json")
	var moves []string
	for line := range strings.Lines(out) {
		var event struct{ Type, You string }
		if err := json.Unmarshal([]byte(line), &event); err != nil {
			t.Fatal(err)
		}
		if event.Type == "round" {
			moves = append(moves, event.You)
		}
	}
	return strings.Join(moves, " ")
}

func TestRealVideosInUnusualFormatsPlayTheirOwnMoves(t *testing.T) {
	for name, want := range map[string]string{
		"interlaced.mp4": "rock paper scissors", "wide-pixels.mp4": "rock paper scissors", "phone-turned.webm": "rock paper scissors lizard spock",
	} {
		if got := movesIn(t, "rpsls", fixture.Shared(t, "faults/"+name)); got != want {
			t.Errorf("%s plays %q, want %q", name, got, want)
		}
	}
}

func TestAQuickReloadBetweenTwoShotsIsAMove(t *testing.T) {
	steps := fixture.Steps("shoot", "reload", "shoot")
	steps[1].For /= 2
	if got := movesIn(t, "007", fixture.Video(t, steps...)); got != "shoot reload shoot" {
		t.Errorf("played %q", got)
	}
}

func TestARealGunThatKicksIsOneShot(t *testing.T) {
	if got := movesIn(t, "007", fixture.Shared(t, "check/video/standoff-handland.mp4")); got != "reload block shoot" {
		t.Errorf("played %q", got)
	}
}
