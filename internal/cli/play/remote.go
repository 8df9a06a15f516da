package play

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/cli/remote"
	"github.com/handplay/handplay/internal/player"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
)

// Frames for a server to read are no larger or finer than the networks need.
const (
	streamedSide    = 640
	streamedQuality = 80
	// frameGap passes every frame at 30 a second, and every other at 60.
	frameGap = 25 * time.Millisecond
)

const (
	// lastRoundWait is how long a recording that has run out stays for a round that it was part of.
	lastRoundWait = time.Second
	// leaderStays is how much longer the side that leads stays, so that when both
	// recordings run out it is the other that forfeits, and the score stands.
	leaderStays = 3 * time.Second
)

// Remote is a match in a server's room.
type Remote struct {
	Game    *gameplay.Game
	Server  remote.Server
	Join    protocol.Join
	Display Display
}

// Streams reports whether a server must see the frames itself to referee the game.
func Streams(game *gameplay.Game) bool { return len(game.Buttons) == 0 }

// remoteMatch is a player at a Remote match.
type remoteMatch struct {
	presenter
	Remote
	controls Controls
	video    frame.Source // a recording that waits for the match to begin

	session   *remote.Session
	place     gameplay.Seat
	room      protocol.Room
	onCamera  bool          // the player's hands are busy in real time
	rejoined  bool          // no view has come since the seat was given
	zero      time.Time     // when the match began
	roundTrip time.Duration // the shortest

	camera       cameraReader
	script       script
	reader       sync.WaitGroup // of the video, by throw
	inputEndedAt time.Time      // when the recording did
	leaving      bool
}

// Moves plays a list, each move as soon as the room allows it.
func (r Remote) Moves(ctx context.Context, list *List) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	g := &remoteMatch{Remote: r, script: script{steps: make(chan step)}}
	go list.send(ctx, g.script.steps)
	return g.run(ctx)
}

// Video plays a recording. By throw it is held until its next move is wanted;
// otherwise it runs in real time from the start of the match.
// The recognizer may be nil for a game that Streams.
func (r Remote) Video(ctx context.Context, video frame.Source, recognizer *vision.Recognizer) error {
	return (&remoteMatch{Remote: r, video: video, controls: Controls{Recognizer: recognizer}}).run(ctx)
}

// Live plays from a camera or the keys. With keys it offers a rematch.
func (r Remote) Live(ctx context.Context, controls Controls) error {
	g := &remoteMatch{Remote: r, controls: controls}
	if controls.Keys != nil {
		g.state.Keys = keysFor(r.Game, false)
	}
	return g.run(ctx)
}

func (g *remoteMatch) run(ctx context.Context) (err error) {
	g.display, g.driver, g.Join.Game = g.Display, player.NewDriver(g.send), g.Game.Name
	if g.session, err = remote.Join(ctx, g.Server, g.Join); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer g.reader.Wait()
	defer g.camera.stop()
	defer g.session.Close()
	defer cancel()
	if g.controls.Camera != nil {
		g.watch(ctx, g.controls.Camera)
	}

	for err == nil && (!g.ended || g.controls.Keys != nil && !g.leaving) {
		err = g.step(ctx)
	}
	if errors.Is(err, errQuit) {
		return g.forfeit()
	}
	return err
}

// step does what is due, and then waits for one thing to happen.
func (g *remoteMatch) step(ctx context.Context) error {
	alarm := g.act()
	g.display.Show(g.state)
	g.camera.fullRate.Store(g.driver.NeedsFullRate(time.Now()))
	var steps <-chan step
	if g.script.next == nil && g.inputEndedAt.IsZero() && len(g.state.View.Ask.Buttons) > 0 {
		steps = g.script.steps
	}

	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-alarm:
	case event, ok := <-g.session.Events():
		if !ok {
			return g.lostSeat()
		}
		return g.handleEvent(ctx, event)
	case s := <-steps:
		if s.err != nil {
			return g.handleInputEnd(s.err)
		}
		g.script.next = &s
	case err := <-g.camera.ended:
		return g.handleInputEnd(err)
	case <-g.camera.timeout(g.driver):
		g.driver.EndThrow()
		g.state.View.Ask.Buttons = nil // as the next view will say
	case reading := <-g.camera.readings:
		if g.handleReading(reading); g.state.Feedback.Ready && g.ended {
			g.session.Send(protocol.Request{Type: protocol.TypeReady})
		}
	case key, ok := <-g.controls.Keys:
		return g.handleKey(key, ok)
	}
	return nil
}

// act does whatever is due, and returns an alarm for whatever will be.
func (g *remoteMatch) act() <-chan time.Time {
	waits := []time.Duration{g.sendNext(), g.leaveIfFinished()}
	if waits = slices.DeleteFunc(waits, func(d time.Duration) bool { return d <= 0 }); len(waits) == 0 {
		return nil
	}
	return time.After(slices.Min(waits))
}

// sendNext sends a recording's next move, or returns how long to wait first.
func (g *remoteMatch) sendNext() time.Duration {
	next, view := g.script.next, g.state.View
	switch wait := moveGap - time.Since(g.script.sentAt); {
	case next == nil || g.script.sent:
	case taken(view.Ask, next.move):
		g.display.Note(next.refused())
		g.script.next = nil
	case wait > 0:
		return wait
	case allows(view.Ask, next.move):
		g.script.markSent(view)
		g.send(gameplay.Input{Move: next.move})
	}
	return 0
}

// leaveIfFinished leaves when a move is wanted of a recording that has none, or returns how long to wait first.
func (g *remoteMatch) leaveIfFinished() time.Duration {
	view := g.state.View
	if g.inputEndedAt.IsZero() || g.leaving || len(view.Ask.Buttons) == 0 {
		return 0
	}
	wait := lastRoundWait - time.Since(g.inputEndedAt)
	if view.Score.Wins > view.Score.Losses {
		wait += leaderStays
	}
	if wait <= 0 {
		g.display.Note("The recording has no more moves, so you leave the room.")
		g.leave()
	}
	return wait
}

func (g *remoteMatch) send(in gameplay.Input) {
	if g.leaving || Streams(g.Game) {
		return
	}
	captured := time.Now()
	if in.Captured > 0 {
		captured = g.zero.Add(in.Captured)
	}
	if in.Hint != "" {
		g.display.Note(in.Hint)
	}
	g.session.Send(protocol.Request{Type: protocol.TypeMove, Move: in.Move, Time: g.session.Stamp(captured)})
}

func (g *remoteMatch) handleKey(key rune, open bool) error {
	switch {
	case !open || isQuit(key):
		return errQuit
	case g.repeated(key):
		return nil
	case g.ended && isEnter(key):
		g.session.Send(protocol.Request{Type: protocol.TypeReady})
	}
	for _, k := range g.state.Keys {
		// A throw is sent whenever it comes, for the rules to play it or call it late.
		if k.is(key) && (g.Game.Paced || allows(g.state.View.Ask, k.Move)) {
			g.send(gameplay.Input{Move: k.Move})
		}
	}
	return nil
}

// watch starts on a camera, whose frames are read here unless the server must see them.
func (g *remoteMatch) watch(ctx context.Context, camera frame.Source) {
	if !Streams(g.Game) {
		g.camera.recognize(ctx, camera, g.controls.Recognizer.NewStream(player.Query(g.Game)))
		return
	}
	var next time.Time
	g.camera.start(ctx, camera, func(_ context.Context, f *frame.Frame, captured time.Time) error {
		if captured.Before(next) {
			return nil
		}
		next = captured.Add(frameGap)
		jpeg, err := f.Shrunk(streamedSide).JPEG(streamedQuality)
		if err == nil {
			g.session.SendFrame(captured, jpeg)
		}
		return err
	})
}

// startVideo lets the recording go, now that the room's pace is known and the match has begun.
func (g *remoteMatch) startVideo(ctx context.Context) {
	video := g.video
	g.video = nil
	if !g.byThrow() {
		g.watch(ctx, RealTime(ctx, video))
		return
	}
	steps := make(chan step)
	g.script.steps = steps
	stream := g.controls.Recognizer.NewStream(player.Query(g.Game))
	g.reader.Go(func() { sendGestures(ctx, steps, video, stream) })
}

func (g *remoteMatch) byThrow() bool { return g.room.Pace == string(gameplay.ByThrow) }

func (g *remoteMatch) handleInputEnd(err error) error {
	if !errors.Is(err, io.EOF) {
		return err
	}
	g.inputEndedAt = time.Now()
	return nil
}

// leave gives up the seat but listens on, in case the other player has left first.
func (g *remoteMatch) leave() {
	g.leaving = true
	g.session.Send(protocol.Request{Type: protocol.TypeLeave})
}

func (g *remoteMatch) lostSeat() error {
	if g.leaving || g.ended {
		return errQuit
	}
	return fmt.Errorf("room %s: %w", g.Join.Room, g.session.Err())
}

// forfeit shows the end that leaving has brought about, which the room no longer sends here.
func (g *remoteMatch) forfeit() error {
	view := &g.state.View
	if view.Phase == "" || g.ended {
		return nil
	}
	view.Phase, view.Result, view.Ending, view.Message = gameplay.Over, gameplay.Loss, gameplay.Forfeited, ""
	return g.report()
}
