package room

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
)

// noRevision is no revision of any match.
const noRevision = -1

func (r *room) send(m *member, e protocol.Event) {
	r.outbox = append(r.outbox, addressedNotice{m.id, Notice{Event: &e}})
}

// refuse tells a member of an error, if there is one.
func (r *room) refuse(m *member, err *protocol.Error) {
	if err != nil {
		r.send(m, protocol.Event{Type: protocol.TypeError, Error: err})
	}
}

// publish writes the latest changes to the journal, and only then sends them.
func (r *room) publish() error {
	if err := r.save(); err != nil {
		return err
	}
	if err := r.record(); err != nil {
		return err
	}
	if err := r.keepInvitation(); err != nil {
		return err
	}
	if r.Party != nil {
		r.showParty()
	}
	if phase := r.phase(); r.roomStale || phase != r.shownPhase {
		r.roomStale, r.shownPhase = false, phase
		description := r.describe()
		for _, m := range r.members {
			r.send(m, protocol.Event{Type: protocol.TypeRoom, Room: description})
		}
	}
	if r.viewsStale() {
		if err := r.showViews(); err != nil {
			return err
		}
	}
	if r.finished() {
		for _, m := range r.members {
			r.outbox = append(r.outbox, addressedNotice{m.id, Refusal(protocol.Errorf(protocol.NoRoom, "the players have left"))})
		}
	}
	for _, l := range r.outbox {
		r.manager.Deliver(l.to, l.notice)
	}
	r.outbox = nil
	return nil
}

func (r *room) viewsStale() bool { return r.match != nil && r.match.Revision() != r.shownViews }

func (r *room) showViews() error {
	r.shownViews = r.match.Revision()
	for _, m := range r.members {
		view := r.match.View(m.seat)
		data, err := json.Marshal(view)
		if err != nil {
			return fmt.Errorf("a view of %s: %w", r.game.Name, err)
		}
		if m.seat != gameplay.Nobody {
			r.concealed[m.seat] = view.Ask.Conceal
		}
		n := Notice{Event: &protocol.Event{Type: protocol.TypeView, View: data, Now: protocol.ToMillis(time.Since(r.epoch)), Veil: view.Ask.Conceal}}
		if n.Prompts = []gameplay.Prompt{view.Prompt()}; r.Opponent == protocol.Local && m.seat == gameplay.First {
			// The page mirrors the picture, and shows the first player on the left.
			n.Prompts = []gameplay.Prompt{r.match.View(gameplay.Second).Prompt(), view.Prompt()}
		}
		r.outbox = append(r.outbox, addressedNotice{m.id, n})
	}
	return nil
}

func (r *room) describe() *protocol.Room {
	d := &protocol.Room{
		Name: r.name, Settings: r.Settings, Opponent: r.Opponent, Phase: r.phase(), Match: r.Matches,
		Spectators: r.spectators(), Video: r.video(), Link: r.Link, Party: r.Party != nil,
	}
	d.Pace = string(r.options().CurrentPace())
	for _, seat := range r.seats() {
		p, m := r.Players[seat], r.occupant(seat)
		if p.Key == "" && (r.Party == nil || p.Name == "") {
			continue
		}
		d.Players[seat] = &protocol.Player{Name: p.Name, Present: m != nil, Ready: p.Ready, Camera: m != nil && m.camera, Video: p.Video}
		if left := protocol.ToMillis(time.Until(r.heldUntil(seat))); !r.heldUntil(seat).IsZero() && m == nil && (d.ForfeitIn == 0 || left < d.ForfeitIn) {
			d.ForfeitIn = max(left, 1)
		}
	}
	switch first := d.Players[gameplay.First]; {
	case r.Opponent == protocol.AI:
		d.Players[gameplay.Second] = &protocol.Player{Name: gameplay.BotName, AI: true, Present: true, Ready: true}
	case r.Opponent == protocol.Local && first != nil:
		d.Players[gameplay.Second] = &protocol.Player{Name: r.Players[gameplay.Second].Name, Present: first.Present, Ready: first.Ready}
	}
	return d
}
