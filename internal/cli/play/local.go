package play

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/home"
	"github.com/handplay/handplay/internal/records"
	"github.com/handplay/handplay/internal/player"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
)

// Local is a match that this machine hosts.
type Local struct {
	Game    *gameplay.Game
	Options gameplay.Options
	Chance  *rand.Rand // nil is unguessable
	Display Display
	// Keep saves each match in the user's records, before its end is shown.
	Keep bool
	// Practice keeps those records out of the high scores.
	Practice bool
}

// hosted is a player at a Local match.
type hosted struct {
	common
	Local
	host *gameplay.Host
	zero time.Time // when the match began; left at the zero time for a recording
}

func (l Local) sit() *hosted { return &hosted{Local: l, common: common{display: l.Display}} }

func (h *hosted) start(zero time.Time) (err error) {
	h.zero, h.reported, h.ended, h.state.Status = zero, 0, false, ""
	if h.host, err = gameplay.Start(h.Game, h.Options, h.Chance); err != nil {
		return err
	}
	return h.refresh()
}

// refresh brings the seat and the display up to date with the match.
func (h *hosted) refresh() error {
	h.state.View = h.host.View(gameplay.First)
	h.seat.Show(h.state.View.Prompt(), h.zero)
	if h.Keep && h.host.Over() && !h.ended && h.state.View.Last != nil {
		if err := h.save(); err != nil {
			h.display.Note("This match was not recorded: " + err.Error())
		}
	}
	return h.report(h.host.Rounds(gameplay.First, h.reported)...)
}

// save is not to be interrupted: the match has been played, and the wait for a lock is short.
func (h *hosted) save() error {
	dir, err := home.Dir()
	if err != nil {
		return err
	}
	store := records.Open(dir)
	defer store.Close()
	record := records.Of(records.NewID(), h.host.Match, time.Now())
	record.Practice = h.Practice
	return store.Save(context.Background(), record)
}

// play makes the input, if there is one, now. One that is refused is lost, as a late throw is.
func (h *hosted) play(in *gameplay.Input, now time.Duration) {
	if in != nil {
		in.At = now
		_ = h.host.Play(*in)
	}
}

// stop ends the match with the score as it stands.
func (h *hosted) stop() error {
	h.play(&gameplay.Input{Kind: gameplay.Stop}, h.host.Now())
	return h.refresh()
}

// people returns the seats that are played from here.
func (h *hosted) people() []gameplay.Seat {
	if h.Options.SameScreen {
		return []gameplay.Seat{gameplay.First, gameplay.Second}
	}
	return []gameplay.Seat{gameplay.First}
}

// Video plays a recording as fast as it can be read. Its timestamps are the match's clock.
func (l Local) Video(ctx context.Context, video frame.Source, recognizer *vision.Recognizer) error {
	h := l.sit()
	if err := h.start(time.Time{}); err != nil {
		return err
	}
	stream := recognizer.NewStream(player.Query(l.Game))
	var f frame.Frame
	for !h.host.Over() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := video.Read(&f); errors.Is(err, io.EOF) {
			return h.endVideo()
		} else if err != nil {
			return err
		}
		if err := h.playFrame(&f, stream); err != nil {
			return err
		}
	}
	return nil
}

func (h *hosted) playFrame(f *frame.Frame, stream *vision.Stream) error {
	captured := h.zero.Add(f.Time)
	if due, ok := h.seat.Deadline(); ok && captured.After(due) {
		h.play(h.seat.Expire(), due.Sub(h.zero))
	}
	h.host.Advance(f.Time)
	h.seat.Show(h.host.View(gameplay.First).Prompt(), h.zero)

	stream.Hurry(h.seat.Hurry(captured))
	reading, err := stream.Read(f)
	if err != nil {
		return err
	}
	h.play(h.see(player.Sight{Reading: reading, Captured: captured, Width: f.Width, Height: f.Height}).Input, f.Time)
	return h.refresh()
}

// endVideo counts a throw that the end of the recording cut short.
func (h *hosted) endVideo() error {
	if in := h.seat.Flush(); in != nil {
		h.play(in, max(in.Captured, h.host.Now()))
	}
	moved := func(in gameplay.Input) bool {
		return in.Seat == gameplay.First && in.Move != "" && in.Move != gameplay.None
	}
	if !slices.ContainsFunc(h.host.Log(), moved) {
		h.display.Note("No move was made before the video ended. 'handplay recognize --events' shows what is read in it.")
	}
	return h.stop()
}

// Moves plays a list. The match's clock jumps over every wait, and stands still for the next line.
func (l Local) Moves(ctx context.Context, list *List) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	steps := make(chan step)
	go feed(ctx, steps, list.next)

	h := l.sit()
	if err := h.start(time.Time{}); err != nil {
		return err
	}
	for {
		h.skipUntilAsked()
		if err := h.refresh(); err != nil || h.host.Over() {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case s := <-steps:
			if errors.Is(s.err, io.EOF) {
				return h.stop()
			} else if s.err != nil {
				return s.err
			}
			if !h.playWhenAllowed(s.move) && !h.host.Over() {
				h.display.Note(s.refused())
			}
		}
	}
}

func (h *hosted) skipUntilAsked() {
	asked := func(person gameplay.Seat) bool { return len(h.host.View(person).Ask.Buttons) > 0 }
	for !slices.ContainsFunc(h.people(), asked) {
		if !h.skipAhead() {
			return
		}
	}
}

// skipAhead moves the clock to the next thing that happens by itself, if anything does.
func (h *hosted) skipAhead() bool {
	at, ok := h.host.Deadline()
	if ok = ok && !h.host.Over(); ok {
		h.host.Advance(at)
	}
	return ok
}

// playWhenAllowed makes the move for the first person who may, and reports whether anyone did.
func (h *hosted) playWhenAllowed(move string) bool {
	for {
		for _, person := range h.people() {
			ask := h.host.View(person).Ask
			if taken(ask, move) {
				return false
			}
			in := gameplay.Input{Kind: gameplay.Move, Seat: person, Move: move, At: h.host.Now()}
			if allows(ask, move) && h.host.Play(in) == nil {
				return true
			}
		}
		if !h.skipAhead() {
			return false
		}
	}
}
