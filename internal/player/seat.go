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

// A seat follows one of the people in a camera's picture.
type seat struct {
	tuning *tuning.Tuning
	prompt gameplay.Prompt

	detector *detect.Detector
	throw    *detect.Throw   // nil unless a throw is awaited
	thrown   bool            // its window is complete
	pointer  *detect.Pointer // nil until the game asks for pointing

	playedAt  time.Time // the last frame of a match in play
	heldSince time.Time // of a gesture that may come to mean "ready"
}

func (s *seat) setPrompt(prompt gameplay.Prompt) {
	ask, was := prompt.Ask, s.prompt
	s.prompt = prompt
	if prompt.Game != was.Game || prompt.Phase == gameplay.Over {
		s.pointer = nil
	}
	if ask.Watch == gameplay.WatchPoint && (s.pointer == nil || ask.Grid != was.Ask.Grid && was.Ask.Grid > 0) {
		s.pointer = detect.NewPointer(ask.Grid, s.tuning)
	}
	if ask.Turn == was.Ask.Turn && ask.Watch == was.Ask.Watch {
		return
	}
	if s.throw, s.thrown = nil, false; ask.Watch == gameplay.WatchWindow {
		s.throw = detect.NewThrow(ask.To.Duration()-ask.From.Duration(), s.tuning)
	}
	if s.pointer != nil {
		s.pointer.Release()
	}
}

// respond handles a frame captured at a time of the match's clock. It returns the input that the
// frame makes, unless that is a throw.
func (s *seat) respond(events detect.Events, feedback *Feedback, at time.Duration) (in gameplay.Input, made bool) {
	switch ask, reading := s.prompt.Ask, &feedback.Reading; {
	case s.throw != nil:
		s.thrown = s.thrown || s.throw.Push(*reading, events, at-ask.From.Duration())
	case ask.Watch == gameplay.WatchFling && events.Flung:
		return s.input(gameplay.Move, ask.Move, at-(reading.Time-events.FlungAt)), true
	case ask.Watch == gameplay.WatchEyes && events.Frozen:
		reading.Label, reading.Score, reading.Reason = gesture.None, 1, detect.Frozen
	case ask.Watch == gameplay.WatchEyes && !reading.Repeated: // the eyes may have shut since a repeated picture
		return s.input(gameplay.Eyes, reading.Label, at), true
	case feedback.Cursor != nil && feedback.Cursor.Hold >= 1:
		s.pointer.Release()
		return s.input(gameplay.Move, feedback.Cursor.Target, at), true
	}
	return in, false
}

// endThrow returns the awaited throw, as read from the frames so far.
func (s *seat) endThrow() gameplay.Input {
	move, reason := s.throw.Result()
	in := s.input(gameplay.Move, move, s.prompt.Ask.To.Duration())
	if s.throw, s.thrown = nil, false; move == gesture.None {
		hint := Hint(reason)
		in.Hint, in.HintCode = hint.String(), hint[0].Code
	}
	return in
}

func (s *seat) input(kind gameplay.Kind, move string, captured time.Duration) gameplay.Input {
	// To a match, a capture time of zero means that none is known.
	return gameplay.Input{Kind: kind, Seat: s.prompt.Seat, Move: move, Captured: max(captured, 1)}
}

// cursor follows a pointing finger. It has a target and a hold only over a cell that may be taken now.
func (s *seat) cursor(reading vision.Reading) *protocol.Cursor {
	if s.pointer == nil {
		return nil
	}
	at, pointing := s.pointer.Push(reading)
	if !pointing {
		return nil
	}
	cursor, ask := &protocol.Cursor{X: at.X, Y: at.Y}, s.prompt.Ask
	if target := strconv.Itoa(at.Cell + 1); ask.Watch == gameplay.WatchPoint && slices.Contains(ask.Buttons, target) {
		cursor.Target, cursor.Hold = target, at.Hold
	}
	return cursor
}

func (s *seat) isReady(events detect.Events, now time.Time) bool {
	switch limits := &s.tuning.Player; {
	case s.prompt.Phase != "" && s.prompt.Phase != gameplay.Over:
		s.playedAt, s.heldSince = now, time.Time{}
	case events.Held == "" || now.Sub(s.playedAt) < limits.ReadyPause:
		s.heldSince = time.Time{}
	case events.Began:
		s.heldSince = now
	case !s.heldSince.IsZero() && now.Sub(s.heldSince) >= limits.ReadyHold:
		s.heldSince = time.Time{}
		return true
	}
	return false
}
