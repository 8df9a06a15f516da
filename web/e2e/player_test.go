package e2e

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision/mannequin"
	"github.com/handplay/handplay/web/internal/browser"
)

// The beginnings of what is announced to screen readers.
const (
	round    = "Round "
	gameOver = "Game over. "
)

// performing is a visitor whose camera shows each stance for the same time, in a loop.
func performing(t *testing.T, each time.Duration, stances ...string) browser.Options {
	t.Helper()
	steps := make([]mannequin.Step, len(stances))
	for i, stance := range stances {
		steps[i] = mannequin.Step{Stance: stance, For: each}
	}
	return browser.Options{Clip: fixture.Camera(t, steps...)}
}

// visit opens an address on a server of its own.
func visit(t *testing.T, address string, o browser.Options) *browser.Page {
	t.Helper()
	p := browser.Open(t, browser.Serve(t).URL, o)
	p.Visit(address)
	return p
}

// getReady presses whichever button the lobby offers, unless a gesture has got there first.
func getReady(p *browser.Page) {
	p.Until("being ready", func() bool {
		if !p.TryClick("Skip and play") {
			p.TryClick("Ready!")
		}
		return p.Shows("Waiting for the other player") || p.Is(`document.querySelector(".scoreboard")`)
	})
}

var firstMove = regexp.MustCompile(`^Round \d+\. [^:]+: ([\w ]+)\.`)

// movesOf returns the visitor's own move in each round so far.
func movesOf(p *browser.Page) []string {
	var moves []string
	for _, line := range p.Announcements(round) {
		moves = append(moves, strings.ToLower(firstMove.FindStringSubmatch(line)[1]))
	}
	return moves
}

// keyPace is the pause between a test's key presses, which keeps them within the server's rate limit.
const keyPace = 50 * time.Millisecond

// clipOf is a camera that shows two stances in turn, each for its own time.
func clipOf(t *testing.T, first string, firstFor time.Duration, second string, secondFor time.Duration) string {
	t.Helper()
	return fixture.Camera(t, mannequin.Step{Stance: first, For: firstFor}, mannequin.Step{Stance: second, For: secondFor})
}
