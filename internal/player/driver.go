// Package player is the fifth step for a frame: it makes a move when the game asks for one. It knows
// no game, only what a prompt asks for. The terminal, video files, remote play and the server all
// use its Driver, so a gesture means the same in each.
package player

import (
	"slices"
	"strconv"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/detect"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/tuning"
)

// Feedback is what to show a player about one frame.
type Feedback struct {
	Reading  vision.Reading
	Gesture  string           // the steady gesture being held, or ""
	Pointing bool             // the playing hand points, whatever the game
	Cursor   *protocol.Cursor // where it points, in a game that is played by pointing
	Ready    bool             // true once, when a new gesture has been held while no match is in play
}

// A Driver turns one camera's readings into one player's moves. It is for one goroutine at a time.
type Driver struct {
	play   func(gameplay.Input)
	tuning *tuning.Tuning
	prompt gameplay.Prompt
	zero   time.Time // when the match's clock read zero

	detector *detect.Detector
	throw    *detect.Throw   // nil unless a throw is awaited
	pointer  *detect.Pointer // nil until the game asks for pointing

	playedAt  time.Time // the last frame of a match in play
	heldSince time.Time // of a gesture that may come to mean "ready"
}

// NewDriver returns a Driver that waits for a match, and then calls play with each input for it.
func NewDriver(play func(gameplay.Input)) *Driver {
	t := tuning.Default()
	return &Driver{play: play, tuning: t, detector: detect.New(t)}
}

// SetPrompt says what the match wants now, and when its clock read zero. The zero Prompt is no match.
func (d *Driver) SetPrompt(prompt gameplay.Prompt, zero time.Time) {
	ask, was := prompt.Ask, d.prompt
	d.prompt, d.zero = prompt, zero
	if prompt.Game != was.Game || prompt.Phase == gameplay.Over {
		d.pointer = nil
	}
	if ask.Watch == gameplay.WatchPoint && (d.pointer == nil || ask.Grid != was.Ask.Grid && was.Ask.Grid > 0) {
		d.pointer = detect.NewPointer(ask.Grid, d.tuning)
	}
	if ask.Turn == was.Ask.Turn && ask.Watch == was.Ask.Watch {
		return
	}
	if d.throw = nil; ask.Watch == gameplay.WatchWindow {
		d.throw = detect.NewThrow(ask.To.Duration()-ask.From.Duration(), d.tuning)
	}
	if d.pointer != nil {
		d.pointer.Release()
	}
}

// HandleReading takes the camera's next frame, and plays the input that it completes, if any.
func (d *Driver) HandleReading(reading vision.Reading, captured time.Time) Feedback {
	events, ask, at := d.detector.Push(reading), d.prompt.Ask, captured.Sub(d.zero)
	feedback := Feedback{
		Reading: reading, Gesture: events.Held, Pointing: events.Pointing,
		Cursor: d.cursor(reading), Ready: d.isReady(events, captured),
	}
	switch {
	case d.throw != nil:
		if d.throw.Push(reading, events, at-ask.From.Duration()) {
			d.EndThrow()
		}
	case ask.Watch == gameplay.WatchGesture && events.Move != "":
		d.play(d.input(gameplay.Move, events.Move, at))
	case ask.Watch == gameplay.WatchFling && events.Flung:
		d.play(d.input(gameplay.Move, ask.Move, at-(reading.Time-events.FlungAt)))
	case ask.Watch == gameplay.WatchEyes && events.Frozen:
		feedback.Reading.Label, feedback.Reading.Score, feedback.Reading.Reason = gesture.None, 1, detect.Frozen
	case ask.Watch == gameplay.WatchEyes && !reading.Repeated: // the eyes may have shut since a repeated picture
		d.play(d.input(gameplay.Eyes, reading.Label, at))
	case feedback.Cursor != nil && feedback.Cursor.Hold >= 1:
		d.pointer.Release()
		d.play(d.input(gameplay.Move, feedback.Cursor.Target, at))
	}
	return feedback
}

// NeedsFullRate reports whether every frame matters now, so that none may be skipped.
func (d *Driver) NeedsFullRate(now time.Time) bool {
	ask := d.prompt.Ask
	return ask.Watch == gameplay.WatchEyes || ask.Watch == gameplay.WatchFling ||
		d.throw != nil && now.Sub(d.zero) >= ask.From.Duration()-d.tuning.Throw.WindUp
}

// Timeout returns a channel that is ready when a live camera's frames for a throw are overdue. The
// caller must then call EndThrow. The channel is nil while no throw is awaited.
func (d *Driver) Timeout() <-chan time.Time {
	if d.throw == nil {
		return nil
	}
	return time.After(time.Until(d.zero.Add(d.throwDeadline())))
}

func (d *Driver) throwDeadline() time.Duration {
	return d.prompt.Ask.To.Duration() + d.tuning.Throw.WaitForFrames
}

// EndThrow plays the awaited throw, as read from the frames so far.
func (d *Driver) EndThrow() {
	move, reason := d.throw.Result()
	in := d.input(gameplay.Move, move, d.prompt.Ask.To.Duration())
	if d.throw = nil; move == gesture.None {
		in.Hint = Hint(reason)
	}
	d.play(in)
}

func (d *Driver) input(kind gameplay.Kind, move string, captured time.Duration) gameplay.Input {
	// To a match, a capture time of zero means that none is known.
	return gameplay.Input{Kind: kind, Seat: d.prompt.Seat, Move: move, Captured: max(captured, 1)}
}

// cursor follows a pointing finger. It has a target and a hold only over a cell that may be taken now.
func (d *Driver) cursor(reading vision.Reading) *protocol.Cursor {
	if d.pointer == nil {
		return nil
	}
	at, pointing := d.pointer.Push(reading)
	if !pointing {
		return nil
	}
	cursor, ask := &protocol.Cursor{X: at.X, Y: at.Y}, d.prompt.Ask
	if target := strconv.Itoa(at.Cell + 1); ask.Watch == gameplay.WatchPoint && slices.Contains(ask.Buttons, target) {
		cursor.Target, cursor.Hold = target, at.Hold
	}
	return cursor
}

func (d *Driver) isReady(events detect.Events, now time.Time) bool {
	switch limits := &d.tuning.Player; {
	case d.prompt.Phase != "" && d.prompt.Phase != gameplay.Over:
		d.playedAt, d.heldSince = now, time.Time{}
	case events.Held == "" || now.Sub(d.playedAt) < limits.ReadyPause:
		d.heldSince = time.Time{}
	case events.Began:
		d.heldSince = now
	case !d.heldSince.IsZero() && now.Sub(d.heldSince) >= limits.ReadyHold:
		d.heldSince = time.Time{}
		return true
	}
	return false
}
