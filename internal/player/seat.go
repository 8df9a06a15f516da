// Package player turns what a camera sees into a player's moves. It knows no game:
// it watches for whatever the player's view asks for. The terminal and the
// server both play through it, so a gesture means the same in both.
package player

import (
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/vision"
)

// The labels that mean something to a seat itself.
const (
	fist     = "rock"
	openHand = "paper"
	levelGun = "shoot"
	gunUp    = "reload"
)

const (
	// readyHold is how long a gesture is held to mean "ready" or "Play again".
	readyHold = time.Second
	// afterglow keeps a cheer at the end of a match from starting the next.
	afterglow = 1500 * time.Millisecond
	// lastFrames is how long after a throw's window its frames are waited for.
	// The rules wait longer than this for the throw.
	lastFrames = 500 * time.Millisecond
)

// Sight is what was seen in one frame.
type Sight struct {
	Reading       vision.Reading
	Captured      time.Time
	Width, Height int
	Print         Print
}

// Outcome is what a Sight amounts to.
type Outcome struct {
	// Reading is the sight's, as the player should be told it.
	Reading vision.Reading
	// Input, if any, is for the match. Its At is left for whoever plays it.
	Input *gameplay.Input
	// Gesture is the steady gesture being held, or "".
	Gesture string
	// Pointing says that the player's hand points, whatever the game.
	Pointing bool
	// Cursor is where the player points, in a game that is played so.
	Cursor *Cursor
	// Ready is true, once, when a new gesture has been held while no match is in play.
	Ready bool
}

// Seat watches one camera for one player. The zero value waits for a match.
// It is not safe for concurrent use.
type Seat struct {
	place gameplay.Seat
	phase gameplay.Phase
	game  string
	ask   gameplay.Ask
	zero  time.Time

	steadier vision.Steadier
	window   window
	recoil   recoil
	fling    fling
	pointer  pointer
	pulse    pulse

	lastPlayed time.Time // the last frame of a match in play
	heldSince  time.Time // of a gesture that may come to mean "ready"
}

// Show tells the seat what the match wants now. zero is the moment at which the
// match's clock stood at zero.
func (s *Seat) Show(prompt gameplay.Prompt, zero time.Time) {
	if prompt.Ask.Turn != s.ask.Turn || prompt.Ask.Watch != s.ask.Watch {
		s.window = window{}
		s.pointer.release()
	}
	if prompt.Game != s.game || prompt.Phase == gameplay.Over {
		s.pointer = pointer{}
	}
	if prompt.Ask.Watch == gameplay.WatchPoint {
		s.pointer.grid = prompt.Ask.Grid
	}
	s.place, s.phase, s.game, s.ask, s.zero = prompt.Seat, prompt.Phase, prompt.Game, prompt.Ask, zero
}

// See takes the camera's next frame.
func (s *Seat) See(sight Sight) Outcome {
	reading, at := sight.Reading, sight.Captured.Sub(s.zero)
	began, _ := s.steadier.Push(reading)
	if began != nil && !isMove(began.Label) {
		began = nil
	}
	move := s.recoil.see(reading, began)
	flungAt, flung := s.fling.see(reading.Label, sight.Captured)

	out := Outcome{Reading: reading}
	if held := s.steadier.Current(); isMove(held) {
		out.Gesture = held
	}
	out.Ready = s.ready(out.Gesture, began != nil, sight.Captured)
	out.Pointing = len(reading.Hands) > 0 && pointing(&reading.Hands[0].World)
	out.Cursor = s.pointer.see(sight, out.Pointing, s.ask)

	switch s.ask.Watch {
	case gameplay.WatchWindow:
		if s.window.see(reading, at-s.ask.From.Duration(), at >= s.ask.To.Duration()) {
			out.Input = s.Expire()
		}
	case gameplay.WatchGesture:
		if move != "" {
			out.Input = s.input(gameplay.Move, move, at)
		}
	case gameplay.WatchEyes:
		// A repeated picture is a missing one: the eyes may have shut since.
		if repeated, frozen := s.pulse.see(sight); frozen {
			out.Reading = vision.Reading{Time: reading.Time, Label: vision.None, Score: 1, Reason: Frozen}
		} else if !repeated {
			out.Input = s.input(gameplay.Eyes, reading.Label, at)
		}
	case gameplay.WatchFling:
		if flung {
			out.Input = s.input(gameplay.Move, s.ask.Move, flungAt.Sub(s.zero))
		}
	case gameplay.WatchPoint:
		if out.Cursor != nil && out.Cursor.Hold >= 1 {
			s.pointer.release()
			out.Input = s.input(gameplay.Move, out.Cursor.Target, at)
		}
	}
	return out
}

// Hurry reports whether every frame matters now, so that none may be skipped.
func (s *Seat) Hurry(now time.Time) bool {
	switch s.ask.Watch {
	case gameplay.WatchWindow:
		return !s.window.closed && now.Sub(s.zero) >= s.ask.From.Duration()-windUp
	case gameplay.WatchEyes, gameplay.WatchFling:
		return true
	default:
		return false
	}
}

// Deadline returns when to call Expire, should the camera have stopped by then.
func (s *Seat) Deadline() (time.Time, bool) {
	return s.zero.Add(s.ask.To.Duration() + lastFrames), s.ask.Watch == gameplay.WatchWindow && !s.window.closed
}

// Expire reads the throw from the frames seen so far. It returns nil if none is due.
func (s *Seat) Expire() *gameplay.Input {
	if _, due := s.Deadline(); !due {
		return nil
	}
	move, hint := s.window.close()
	in := s.input(gameplay.Move, move, s.ask.To.Duration())
	in.Hint = hint
	return in
}

// Flush returns the move that the end of a recording cut short, or nil.
func (s *Seat) Flush() *gameplay.Input {
	if move := s.recoil.next(); move != "" && s.ask.Watch == gameplay.WatchGesture {
		return s.input(gameplay.Move, move, 0)
	}
	if in := s.Expire(); in != nil && in.Move != gameplay.None {
		return in
	}
	return nil
}

func (s *Seat) input(kind gameplay.Kind, move string, captured time.Duration) *gameplay.Input {
	// To a match, a capture time of zero means that none is known.
	return &gameplay.Input{Kind: kind, Seat: s.place, Move: move, Captured: max(captured, 1)}
}

func (s *Seat) ready(gesture string, began bool, now time.Time) bool {
	switch {
	case s.phase != "" && s.phase != gameplay.Over:
		s.lastPlayed, s.heldSince = now, time.Time{}
	case gesture == "" || now.Sub(s.lastPlayed) < afterglow:
		s.heldSince = time.Time{}
	case began:
		s.heldSince = now
	case !s.heldSince.IsZero() && now.Sub(s.heldSince) >= readyHold:
		s.heldSince = time.Time{}
		return true
	}
	return false
}

// isMove reports whether a label is something that a player does on purpose.
func isMove(label string) bool {
	return label != "" && label != gameplay.None && label != vision.EyesOpen
}
