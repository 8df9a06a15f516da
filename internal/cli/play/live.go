package play

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/handplay/handplay/gameplay"
)

// errQuit ends a loop when all is well.
var errQuit = errors.New("quit")

// Live plays by the wall clock. With keys it offers one match after another until the player quits.
func (l Local) Live(ctx context.Context, controls Controls) error {
	h := l.newMatch()
	var camera cameraReader
	defer camera.stop()
	if controls.Keys != nil {
		h.state.Keys = keysFor(l.Game, l.Options.SameScreen)
	}
	if controls.Camera != nil {
		camera.recognize(ctx, controls.Camera, controls.Recognizer.NewStream(l.query()))
	} else if err := h.start(time.Now()); err != nil {
		return err
	}

	for {
		if err := h.catchUp(controls); err != nil || h.ended && controls.Keys == nil {
			return err
		}
		camera.fullRate.Store(h.driver.NeedsFullRate(time.Now()))
		var err error
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-h.alarm():
		case <-camera.timeout(h.driver):
			h.driver.EndThrow()
		case err = <-camera.ended:
		case reading := <-camera.readings:
			// With nobody at the keys, the first frame starts the match.
			if h.handleReading(reading); h.state.Feedback.Ready || h.host == nil && controls.Keys == nil {
				err = h.start(time.Now())
			}
		case key, ok := <-controls.Keys:
			err = h.handleKey(key, ok)
		}
		if errors.Is(err, errQuit) || errors.Is(err, io.EOF) {
			return h.quit()
		} else if err != nil {
			return err
		}
	}
}

func (h *localMatch) playing() bool { return h.host != nil && !h.host.Over() }

func (h *localMatch) catchUp(controls Controls) error {
	if h.playing() {
		h.host.Advance(time.Since(h.zero))
	}
	if !h.playing() && controls.Keys != nil {
		h.state.Status = startHint(h.Game, controls, h.host != nil)
	}
	if h.host == nil {
		return h.report()
	}
	return h.refresh()
}

// alarm is ready when the match next needs to know the time.
func (h *localMatch) alarm() <-chan time.Time {
	if h.playing() {
		if at, set := h.host.Deadline(); set {
			return time.After(time.Until(h.zero.Add(at)))
		}
	}
	return nil
}

func (h *localMatch) handleKey(key rune, open bool) error {
	switch {
	case !open || isQuit(key):
		return errQuit
	case !h.playing() && isEnter(key):
		return h.start(time.Now())
	case !h.playing() || h.repeated(key):
		return nil
	}
	for _, k := range h.state.Keys {
		// A key that two people share belongs to the one whose turn it is.
		if k.is(key) && (!k.Shared || allows(h.host.View(k.Seat).Ask, k.Move)) {
			h.play(gameplay.Input{Kind: gameplay.Move, Seat: k.Seat, Move: k.Move})
			break
		}
	}
	return nil
}

func (h *localMatch) quit() error {
	if !h.playing() {
		return nil
	}
	return h.stop()
}

// startHint says how to start a match.
func startHint(game *gameplay.Game, controls Controls, again bool) string {
	how := "Press Enter"
	switch {
	case controls.Camera == nil || controls.Recognizer == nil:
	case game.Senses.Eyes:
		how = "Shut your eyes for a second, or press Enter,"
	default:
		how = "Hold up a move, or press Enter,"
	}
	if again {
		return how + " to play again."
	}
	return how + " to start."
}
