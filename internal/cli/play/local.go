package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/player"
	"github.com/handplay/handplay/internal/records"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
)

// Local is a match that this machine hosts.
type Local struct {
	Game    *gameplay.Game
	Options gameplay.Options
	Chance  *rand.Rand // nil is unguessable
	Display Display
	// RecordsDir, if set, is the data folder in which each match is saved before its end is shown.
	RecordsDir string
	// Practice keeps those records out of the high scores.
	Practice bool
}

// localMatch is a player at a Local match.
type localMatch struct {
	presenter
	Local
	host *gameplay.Host
	zero time.Time // when the match began; left at the zero time for a recording
}

func (l Local) newMatch() *localMatch {
	h := &localMatch{Local: l}
	h.presenter = presenter{display: l.Display, driver: player.NewDriver(h.play)}
	return h
}

func (h *localMatch) start(zero time.Time) (err error) {
	h.zero, h.reported, h.ended, h.state.Status = zero, 0, false, ""
	if h.host, err = gameplay.Start(h.Game, h.Options, h.Chance); err != nil {
		return err
	}
	return h.refresh()
}

// refresh brings the driver and the display up to date with the match.
func (h *localMatch) refresh() error {
	h.state.View = h.host.View(gameplay.First)
	prompts := []gameplay.Prompt{h.state.View.Prompt()}
	if h.Options.Cameras[gameplay.Second] {
		prompts = append(prompts, h.host.View(gameplay.Second).Prompt())
	}
	h.driver.SetPrompts(h.zero, prompts...)
	if h.RecordsDir != "" && h.host.Over() && !h.ended && h.state.View.Last != nil {
		if err := h.save(); err != nil {
			h.display.Note("This match was not recorded: " + err.Error())
		}
	}
	return h.report(h.host.Rounds(gameplay.First, h.reported)...)
}

// save is not to be interrupted: the match has been played, and the wait for a lock is short.
func (h *localMatch) save() error {
	store := records.Open(h.RecordsDir)
	defer store.Close()
	record := records.Of(records.NewID(), h.host.Match, time.Now())
	record.Practice = h.Practice
	return store.Save(context.Background(), record)
}

// play makes an input now. One that is refused is lost, as a late throw is.
func (h *localMatch) play(in gameplay.Input) {
	if in.At = max(in.Captured, h.host.Now()); !h.zero.IsZero() {
		in.At = time.Since(h.zero)
	}
	if err := h.host.Play(in); err == nil && in.Late && h.zero.IsZero() { // in live play the view says so
		h.display.Note(fmt.Sprintf("At %.1f s: %s", in.At.Seconds(), h.host.View(gameplay.First).Message))
	}
}

// query asks for what the game needs, of everyone who plays by camera.
func (l Local) query() vision.Query {
	q := player.Query(l.Game)
	if l.Options.Cameras[gameplay.Second] {
		q.Players = 2
	}
	return q
}

// stop ends the match with the score as it stands.
func (h *localMatch) stop() error {
	_ = h.host.Play(gameplay.Input{Kind: gameplay.Stop, At: h.host.Now()}) // refused only if the match is over
	return h.refresh()
}

// people returns the seats that are played from here.
func (h *localMatch) people() []gameplay.Seat {
	if h.Options.SameScreen {
		return []gameplay.Seat{gameplay.First, gameplay.Second}
	}
	return []gameplay.Seat{gameplay.First}
}

// Video plays a recording as fast as it can be read. Its timestamps are the match's clock.
func (l Local) Video(ctx context.Context, video frame.Source, recognizer *vision.Recognizer) error {
	h := l.newMatch()
	if err := h.start(time.Time{}); err != nil {
		return err
	}
	err := h.driver.PlayVideo(ctx, video, recognizer.NewStream(l.query()), func(now time.Duration, feedback *player.Feedback) error {
		h.host.Advance(now)
		h.state.Feedback = cmp.Or(feedback, h.state.Feedback)
		if err := h.refresh(); err != nil || !h.host.Over() {
			return err
		}
		return errQuit
	})
	if errors.Is(err, errQuit) {
		return nil
	} else if !errors.Is(err, io.EOF) {
		return err
	}
	moved := func(in gameplay.Input) bool {
		return !l.Options.IsBot(in.Seat) && in.Move != "" && in.Move != gameplay.None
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
	go list.send(ctx, steps)

	h := l.newMatch()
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

func (h *localMatch) skipUntilAsked() {
	asked := func(person gameplay.Seat) bool { return len(h.host.View(person).Ask.Buttons) > 0 }
	for !slices.ContainsFunc(h.people(), asked) {
		if !h.skipAhead() {
			return
		}
	}
}

// skipAhead moves the clock to the next thing that happens by itself, if anything does.
func (h *localMatch) skipAhead() bool {
	at, ok := h.host.Deadline()
	if ok = ok && !h.host.Over(); ok {
		h.host.Advance(at)
	}
	return ok
}

// playWhenAllowed makes the move for the first person who may, and reports whether anyone did.
func (h *localMatch) playWhenAllowed(move string) bool {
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
