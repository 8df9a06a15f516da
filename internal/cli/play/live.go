package play

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/player"
)

// errQuit ends a loop when all is well.
var errQuit = errors.New("quit")

// Live plays by the wall clock. With keys it offers one match after another until the player quits.
func (l Local) Live(ctx context.Context, controls Controls) error {
	h := l.sit()
	var camera watcher
	defer camera.stop()
	if controls.Keys != nil {
		h.state.Keys = keysFor(l.Game, l.Options.SameScreen)
	}
	if controls.Camera != nil {
		camera.recognize(ctx, controls.Camera, controls.Recognizer.NewStream(player.Query(l.Game)))
	} else if err := h.start(time.Now()); err != nil {
		return err
	}

	for {
		if err := h.catchUp(controls); err != nil || h.ended && controls.Keys == nil {
			return err
		}
		camera.hurry.Store(h.seat.Hurry(time.Now()))

		var err error
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-h.alarm():
		case err = <-camera.ended:
		case sight := <-camera.sights:
			err = h.watch(sight, controls.Keys == nil)
		case key, ok := <-controls.Keys:
			err = h.press(key, ok)
		}
		if errors.Is(err, errQuit) || errors.Is(err, io.EOF) {
			return h.quit()
		} else if err != nil {
			return err
		}
	}
}

func (h *hosted) playing() bool { return h.host != nil && !h.host.Over() }

func (h *hosted) catchUp(controls Controls) error {
	if h.playing() {
		if due, ok := h.seat.Deadline(); ok && controls.Camera != nil && !time.Now().Before(due) {
			h.play(h.seat.Expire(), time.Since(h.zero))
		}
		h.host.Advance(time.Since(h.zero))
	}
	if !h.playing() && controls.Keys != nil {
		h.state.Status = invitation(h.Game, controls, h.host != nil)
	}
	if h.host == nil {
		return h.report()
	}
	return h.refresh()
}

// alarm rings when the match or the seat next needs to know the time.
func (h *hosted) alarm() <-chan time.Time {
	if !h.playing() {
		return nil
	}
	at, set := h.host.Deadline()
	next := h.zero.Add(at)
	if due, ok := h.seat.Deadline(); ok && due.After(time.Now()) && (!set || due.Before(next)) {
		next, set = due, true
	}
	if !set {
		return nil
	}
	return time.After(time.Until(next))
}

// watch takes a frame. With nobody at the keys, the first one starts the match.
func (h *hosted) watch(sight player.Sight, unattended bool) error {
	seen := h.see(sight)
	switch {
	case h.playing():
		h.play(seen.Input, time.Since(h.zero))
	case seen.Ready || unattended:
		return h.start(time.Now())
	}
	return nil
}

func (h *hosted) press(key rune, open bool) error {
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
			h.play(&gameplay.Input{Kind: gameplay.Move, Seat: k.Seat, Move: k.Move}, time.Since(h.zero))
			break
		}
	}
	return nil
}

func (h *hosted) quit() error {
	if !h.playing() {
		return nil
	}
	return h.stop()
}

// invitation says how to start a match.
func invitation(game *gameplay.Game, controls Controls, again bool) string {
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
