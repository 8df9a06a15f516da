package room

import (
	"context"
	"slices"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/web/internal/party"
)

// maxStall is how late the match's alarm may fire. Past that the machine has stalled, and the clock
// is set back, or players would lose rounds that they were never shown.
const maxStall = 500 * time.Millisecond

type room struct {
	manager *Manager
	name    string
	journal Journal
	now     time.Time // of the request or alarm being handled

	state
	game      *gameplay.Game // nil until someone makes the room
	members   []*member
	awaySince [2]time.Time // for a player whose socket is gone
	closed    bool

	match      *gameplay.Host
	epoch      time.Time // when the match's clock read zero
	paused     bool
	returnedAt time.Time // when the last absent player came back
	concealed  [2]bool   // as each seat was last told

	saved       state
	savedInputs int
	entries     int // in the journal
	outbox      []addressedNotice
	shownPhase  protocol.Phase
	shownViews  int // the match's revision, or unseen
	roomStale   bool
}

// A member is one socket in the room.
type member struct {
	id         string
	seat       gameplay.Seat // Nobody for a spectator
	key        string        // of its token
	camera     bool
	shownParty *party.Party
}

type addressedNotice struct {
	to     string
	notice Notice
}

func (r *room) serve(ctx context.Context, box *mailbox, past []Entry) error {
	r.now = time.Now()
	if err := r.restore(past); err != nil {
		r.manager.Log.Error("a room could not be rebuilt, and starts again", "error", err)
		r.saved.MatchID = "lost" // so that the next entry is fresh
	}
	timer := time.NewTimer(0)
	defer timer.Stop()
	for ctx.Err() == nil {
		request := box.take()
		if err := r.step(request); err != nil {
			if request != nil && request.Kind == Enter {
				box.post(*request) // so that its sender, too, is told to look elsewhere
			}
			return err
		}
		if r.finished() {
			return nil
		}
		if request != nil {
			continue
		}
		box.setAbsence(r.absence())
		timer.Stop()
		if at, _ := r.nextAlarm(); !at.IsZero() {
			timer.Reset(time.Until(at))
		}
		select {
		case <-box.wake:
		case <-timer.C:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// step fires the alarms that were due before a request arrived, and then handles it. With no
// request it fires those that are due now.
func (r *room) step(request *Request) error {
	until := time.Now()
	if request != nil {
		until = request.arrived
	}
	for at, fire := r.nextAlarm(); !at.IsZero() && !at.After(until); at, fire = r.nextAlarm() {
		r.now = at
		fire()
		if err := r.publish(); err != nil {
			return err
		}
		r.manager.Late(time.Since(at))
	}
	if request == nil {
		return nil
	}
	r.now = until
	r.handle(request)
	return r.publish()
}

// nextAlarm returns the first thing that will happen by time alone, or a zero time.
func (r *room) nextAlarm() (first time.Time, fire func()) {
	consider := func(at time.Time, f func()) {
		if !at.IsZero() && (first.IsZero() || at.Before(first)) {
			first, fire = at, f
		}
	}
	for _, seat := range r.seats() {
		consider(r.heldUntil(seat), func() { r.giveUpOn(seat) })
	}
	consider(r.invitationEnd(), func() { r.closed = true })
	consider(r.nextCall(), r.seatNext)
	switch r.phase() {
	case protocol.Paused:
		consider(r.resumption(), r.resume)
	case protocol.Playing:
		if at, ok := r.match.Deadline(); ok {
			consider(r.epoch.Add(at), func() {
				if late := time.Since(r.now); late > maxStall {
					r.epoch = r.epoch.Add(late)
				}
				r.match.Advance(at)
			})
		}
	}
	return first, fire
}

func (r *room) handle(request *Request) {
	m := r.member(request.Member)
	switch {
	case request.Kind == Enter:
		r.enter(request)
	case request.Kind == evict:
		r.closed = !r.anyPresent() && (r.Party == nil || len(r.members) == 0)
	case m == nil:
	case request.Kind == Drop || request.Kind == Leave:
		r.exit(m, request.Kind == Leave)
	case request.Kind == Camera:
		r.setCamera(m, request.On)
	case request.Kind == Party:
		r.refuse(m, r.handleParty(m, request))
	case request.Kind == Change:
		r.refuse(m, r.changeSettings(m, request.Join.Settings))
	case m.seat == gameplay.Nobody:
		if request.Kind == Ready || request.Kind == Press || request.Kind == Rename {
			r.refuse(m, errWatching)
		}
	case request.Kind == Rename:
		r.refuse(m, r.rename(m, request.Names))
	case request.Kind == Ready:
		r.ready(m)
	case request.Kind == Press:
		r.press(m, request.Input)
	case request.Kind == Show:
		_ = r.play(r.ownInput(m, request.Input)) // a gesture at the wrong time is not an error
	default:
		r.share(m, request)
	}
}

// share handles what one player shows to the other.
func (r *room) share(m *member, request *Request) {
	if request.Kind == Video && r.Players[m.seat].Video != request.On {
		r.Players[m.seat].Video = request.On
		r.Link++
		r.roomStale = true
	}
	other := r.occupant(m.seat.Other())
	switch {
	case other == nil:
	case request.Kind == Signal && r.video():
		r.send(other, protocol.Event{Type: protocol.TypeSignal, Data: request.Data})
	case r.concealed[m.seat]:
	case request.Kind == Relay && r.video():
		r.outbox = append(r.outbox, addressedNotice{other.id, Notice{Picture: request.Picture}})
	case request.Kind == Skeleton:
		hands := append([]protocol.Hand{}, request.Hands...) // never null
		r.send(other, protocol.Event{Type: protocol.TypeSkeleton, Skeleton: &protocol.Skeleton{Hands: hands}})
	}
}

// video reports whether two players are here and both agree to be seen.
func (r *room) video() bool {
	return r.apart() && r.allPresent() && r.Players[0].Video && r.Players[1].Video
}

// apart reports whether each seat has a socket of its own.
func (r *room) apart() bool { return r.Opponent == protocol.Friend || r.Opponent == protocol.Stranger }

var bothSeats = []gameplay.Seat{gameplay.First, gameplay.Second}

// seats returns the seats that sockets can hold.
func (r *room) seats() []gameplay.Seat {
	if r.apart() {
		return bothSeats
	}
	return bothSeats[:1]
}

// allPresent reports whether every seat has its socket.
func (r *room) allPresent() bool {
	return !slices.ContainsFunc(r.seats(), func(s gameplay.Seat) bool { return r.occupant(s) == nil })
}

func (r *room) isEmpty() bool { return r.Players[0].Key == "" && r.Players[1].Key == "" }

func (r *room) member(id string) *member {
	return r.find(func(m *member) bool { return m.id == id })
}

func (r *room) occupant(seat gameplay.Seat) *member {
	return r.find(func(m *member) bool { return m.seat == seat })
}

func (r *room) find(is func(*member) bool) *member {
	if i := slices.IndexFunc(r.members, is); i >= 0 {
		return r.members[i]
	}
	return nil
}

func (r *room) occupants() []string {
	var ids []string
	for _, m := range r.members {
		ids = append(ids, m.id)
	}
	for _, l := range r.outbox {
		if l.notice.Out { // it has yet to be told
			ids = append(ids, l.to)
		}
	}
	return ids
}
