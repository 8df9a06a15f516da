// Package play runs a match for someone at a command line: on this machine or in
// a server's room, from a camera, the keyboard, a video or a list of moves.
package play

import (
	"slices"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/player"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
)

// Display is where a match is shown. It is called from one goroutine.
type Display interface {
	// Show is called whenever the state may have changed.
	Show(State)
	// Round is called once for each finished round, and End once after a match's last.
	Round(gameplay.View, gameplay.Round) error
	End(gameplay.View) error
	// Note tells the player something that is no part of the results.
	Note(string)
}

// State is all that there is to show at one moment.
type State struct {
	// View has no phase before the first match.
	View gameplay.View
	// Status says what is being waited for, while the match is not in play.
	Status string
	// Feedback is the latest frame's, if there is a camera.
	Feedback *player.Feedback
	Keys     []Key
}

// Controls are what a person plays with in real time. Either may be missing.
type Controls struct {
	Camera frame.Source
	// Recognizer reads the camera, unless a server does.
	Recognizer *vision.Recognizer
	// Keys come from someone who is there to be asked "Play again?".
	Keys <-chan rune
}

// A presenter is the part of playing that local and remote matches share.
type presenter struct {
	display  Display
	driver   *player.Driver
	state    State
	reported int // rounds
	ended    bool

	lastKey   rune
	pressedAt time.Time
}

// report passes on whichever of the rounds are new, the state, and the end if it has come.
func (p *presenter) report(rounds ...gameplay.Round) error {
	view := p.state.View
	for _, round := range rounds {
		if round.Number > p.reported {
			p.reported = round.Number
			if err := p.display.Round(view, round); err != nil {
				return err
			}
		}
	}
	p.display.Show(p.state)
	if view.Phase != gameplay.Over || p.ended {
		return nil
	}
	p.ended = true
	return p.display.End(view)
}

// handleReading gives a camera's reading to the driver, and keeps the feedback for the display.
func (p *presenter) handleReading(r timedReading) {
	p.state.Feedback = new(p.driver.HandleReading(r.Reading, r.captured))
}

// doubleTap is the longest gap between two presses of a key that count as one.
const doubleTap = 300 * time.Millisecond

// repeated reports whether a key is the second of a double tap, or is being held down.
func (p *presenter) repeated(key rune) bool {
	again := key == p.lastKey && time.Since(p.pressedAt) < doubleTap
	p.lastKey, p.pressedAt = key, time.Now()
	return again
}

// allows reports whether the move can be made now. Whoever can throw can also throw nothing.
func allows(ask gameplay.Ask, move string) bool {
	return slices.Contains(ask.Buttons, move) || move == gameplay.None && len(ask.Buttons) > 0
}

// taken reports whether the move is a cell of a board that waiting will not free.
func taken(ask gameplay.Ask, move string) bool {
	return ask.Grid > 0 && len(ask.Buttons) > 0 && !allows(ask, move)
}
