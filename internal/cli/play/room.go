package play

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/cli/remote"
	"github.com/handplay/handplay/internal/player"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/classify"
)

// handleEvent takes one message from the server.
func (g *remoteMatch) handleEvent(ctx context.Context, event protocol.Event) error {
	switch {
	case event.Type == remote.TypeLost:
		g.state.Status = "The connection is lost. Trying to get it back..."
		g.state.View.Ask.Buttons = nil
	case event.Type == protocol.TypePong:
		if d := (g.session.Stamp(time.Now()) - event.Time).Duration(); g.roundTrip == 0 || d < g.roundTrip {
			g.roundTrip = d
		}
	case event.Joined != nil:
		if event.Joined.Seat == protocol.Spectator {
			return fmt.Errorf("room %s has two players already: choose another name for yours", event.Joined.Room)
		}
		g.place, g.rejoined = gameplay.Seat(event.Joined.Seat&1), true
		g.announceCamera()
		g.session.Send(protocol.Request{Type: protocol.TypePing, Time: g.session.Stamp(time.Now())})
	case event.Room != nil:
		g.handleRoom(*event.Room)
	case event.View != nil:
		return g.handleView(ctx, event)
	case event.Reading != nil:
		// The server has read a streamed frame.
		r := event.Reading
		g.state.Feedback = &player.Feedback{Reading: vision.Reading{Label: r.Label, Score: r.Score, Reason: classify.Reason(r.Reason)}}
	case event.Error != nil:
		return g.handleError(event.Error)
	}
	return nil
}

// announceCamera tells the rules that the player's hands are busy, so that cards are dealt for them.
func (g *remoteMatch) announceCamera() {
	if g.onCamera {
		g.session.Send(protocol.Request{Type: protocol.TypeCamera, On: true})
	}
}

func (g *remoteMatch) handleRoom(room protocol.Room) {
	first := g.room.Name == ""
	if asked := g.Join.Format; first && asked != "" && !strings.EqualFold(asked, room.Format) {
		g.display.Note(fmt.Sprintf("The room was made with the format %s, so that is played.", room.Format))
	}
	g.room = room
	if first {
		g.onCamera = g.controls.Camera != nil || g.video != nil && !g.byThrow()
		g.announceCamera()
	}
	me, other := room.Players[g.place], room.Players[g.place.Other()]
	if me == nil {
		return
	}
	if room.Phase == protocol.Waiting && !me.Ready {
		g.session.Send(protocol.Request{Type: protocol.TypeReady})
	}

	switch g.state.Status = ""; {
	case room.Phase == protocol.Playing:
	case room.Phase == protocol.Paused && other != nil && !other.Present:
		g.state.Status = fmt.Sprintf("Paused. The other player has %.0f s to come back.", room.ForfeitIn.Duration().Seconds())
	case room.Phase == protocol.Paused:
		g.state.Status = "Paused."
	case room.Phase == protocol.Over && g.controls.Keys == nil:
	case room.Phase == protocol.Over && !me.Ready:
		g.state.Status = startHint(g.Game, g.controls, true)
	case other == nil:
		g.state.Status = "Waiting for another player at " + g.Server.Link(room.Name)
	default:
		g.state.Status = "Waiting for the other player to be ready."
	}
}

func (g *remoteMatch) handleView(ctx context.Context, event protocol.Event) error {
	var view gameplay.View
	if err := json.Unmarshal(event.View, &view); err != nil {
		return fmt.Errorf("the server sent a view that this version of handplay cannot read: %w", err)
	}
	if view.Phase == gameplay.Over && g.state.View.Phase == "" {
		// The last match of people who sat here before.
		g.session.Send(protocol.Request{Type: protocol.TypeReady})
		return nil
	}
	// The view that came quickest tells best when the match began. Its clock may have
	// stood still since a pause, a rematch or a change of server.
	zero := time.Now().Add(-event.Now.Duration() - g.roundTrip/2)
	if g.rejoined || g.ended || g.state.View.Phase == gameplay.Paused || zero.Before(g.zero) {
		g.zero = zero
	}
	if g.ended && view.Phase != gameplay.Over {
		g.ended, g.reported = false, 0
	}
	g.state.View = view
	g.driver.SetPrompts(g.zero, view.Prompt())
	g.script.follow(view, g.Game.Paced, g.rejoined)
	g.rejoined = false
	if g.video != nil {
		g.startVideo(ctx)
	}
	if view.Last == nil {
		return g.report()
	}
	return g.report(*view.Last)
}

func (g *remoteMatch) handleError(refusal *protocol.Error) error {
	switch refusal.Code {
	case protocol.CameraFull, protocol.Unavailable, protocol.FramesRefused:
		if Streams(g.Game) && g.state.View.Phase == "" {
			return refusal
		}
	case protocol.BadMove:
		g.script.sent, g.script.next = false, nil
	case protocol.SeatLost:
		return refusal
	}
	g.display.Note(refusal.Message)
	return nil
}
