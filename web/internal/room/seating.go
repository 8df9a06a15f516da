package room

import (
	"cmp"
	"slices"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
)

var (
	errReplaced  = protocol.Errorf(protocol.Replaced, "your seat was taken up in another window")
	errPartyOver = protocol.Errorf(protocol.NoRoom, "this party has ended")
	errWatching  = protocol.Errorf(protocol.NoSeat, "you are watching: when a seat is empty, join again to take it")
)

// enter gives a newcomer a seat or a place to watch from. Entering twice does no harm.
func (r *room) enter(request *Request) {
	m := r.member(request.Member)
	if m == nil {
		seat, err := r.admit(request)
		if err != nil {
			r.outbox = append(r.outbox, addressedNotice{request.Member, Refusal(err)})
			return
		}
		m = &member{id: request.Member, seat: seat, key: request.Key}
		r.members = append(r.members, m)
		if seat != gameplay.Nobody {
			r.awaySince[seat], r.returnedAt = time.Time{}, r.now
			r.Players[seat].Since = request.Since
			r.Link++
		}
	}
	m.camera = request.On
	r.sendJoined(m)
	r.roomStale, r.shownViews, m.shownParty = true, noRevision, nil
}

func (r *room) sendJoined(m *member) {
	r.send(m, protocol.Event{Type: protocol.TypeJoined, Joined: &protocol.Joined{Room: r.name, Seat: int(m.seat), Party: r.Party != nil}})
}

func (r *room) admit(request *Request) (gameplay.Seat, *protocol.Error) {
	if request.Join.Party != nil && r.game == nil {
		if request.Again {
			return 0, errPartyOver
		}
		if err := r.openParty(request); err != nil {
			return 0, err
		}
	}
	for _, seat := range r.seats() {
		if r.Players[seat].Key != request.Key {
			continue
		}
		if request.Again && request.Since < r.Players[seat].Since {
			return 0, errReplaced // its node was cut off, and the player has since come back by another
		}
		// On a new network, the player is back before the old socket is known to be dead.
		if old := r.occupant(seat); old != nil && request.Join.IfAway {
			return 0, protocol.Errorf(protocol.SeatLost, "your seat is in use in another window")
		} else if old != nil {
			r.exit(old, false)
			r.outbox = append(r.outbox, addressedNotice{old.id, Refusal(errReplaced)})
		}
		return seat, nil
	}
	if r.Party != nil {
		if len(r.members) >= maxPartyMembers && request.Key != r.Party.Host && r.Party.GuestWith(request.Key) < 0 {
			return 0, protocol.Errorf(protocol.RoomFull, "this party has %d screens open", maxPartyMembers)
		}
		return gameplay.Nobody, nil
	}
	if request.Return {
		return 0, protocol.Errorf(protocol.SeatLost, "your seat is gone: you were away for too long")
	}
	if err := r.checkGame(request.Join); err != nil {
		return 0, err
	}
	for _, seat := range r.seats() {
		if r.Players[seat].Key == "" {
			r.seat(seat, request)
			return seat, nil
		}
	}
	if r.spectators() >= protocol.MaxSpectators {
		return 0, protocol.Errorf(protocol.RoomFull, "this room has its two players and %d spectators", protocol.MaxSpectators)
	}
	return gameplay.Nobody, nil
}

// checkGame checks that a visitor wants the room's game, and makes the room for the first.
func (r *room) checkGame(join protocol.Join) *protocol.Error {
	if join.Game == "" {
		if r.game == nil {
			return protocol.Errorf(protocol.NoRoom, "nobody is in the room %q: choose a game to make it", r.name)
		}
		return nil
	}
	game, err := r.manager.Games.Find(join.Game)
	switch {
	case err != nil:
		return protocol.Errorf(protocol.BadSettings, "%v", err)
	case r.isEmpty() && len(r.members) == 0:
		// An empty room goes to whoever asks for it. What they leave open is as the invitation had it.
		if r.game == game && r.Matches == 0 {
			join.Format, join.Pace = cmp.Or(join.Format, r.Settings.Format), cmp.Or(join.Pace, r.Settings.Pace)
		}
	case r.game == game:
		return nil
	default:
		return protocol.Errorf(protocol.WrongGame, "the room %q plays %s, not %s", r.name, r.game.Name, game.Name)
	}
	return r.setGame(game, join.Settings, join.Opponent)
}

// seat puts a new player in an empty seat.
func (r *room) seat(seat gameplay.Seat, request *Request) {
	if r.isEmpty() {
		r.EmptySince, r.Matches = 0, 0
	}
	r.Players[seat] = player{Key: request.Key, Name: request.Join.Name, Video: r.Opponent == protocol.Friend, Practice: request.Join.Practice}
	if r.Opponent == protocol.Local {
		r.Players[gameplay.Second].Name = request.Join.SecondName
	}
	// The last match, if there was one, is not this player's.
	r.match, r.MatchID = nil, ""
}

// exit takes a member out of the room. Unless it is for good, the seat is held for a while.
func (r *room) exit(m *member, forGood bool) {
	r.members = slices.DeleteFunc(r.members, func(other *member) bool { return other == m })
	r.roomStale = true
	switch {
	case m.seat == gameplay.Nobody:
	case forGood:
		r.vacate(m.seat)
	default:
		r.Players[m.seat].Ready = false
		r.awaySince[m.seat] = r.now
		r.pause()
	}
}

// vacate empties a seat, at the cost of any match in play.
func (r *room) vacate(seat gameplay.Seat) {
	if r.inPlay() {
		_ = r.play(gameplay.Input{Kind: gameplay.Forfeit, Seat: seat}) // refused only if the match has just ended
		// Going home in the middle of a match with nobody else is not a result.
		r.Recorded = !r.apart()
	}
	r.awaySince[seat] = time.Time{}
	if r.Party != nil {
		r.Players[seat].Ready = false
		return // the party keeps its seats
	}
	r.Players[seat] = player{}
	if r.Opponent == protocol.Stranger {
		r.Players[seat.Other()].Video = false // it was agreed with that person only
	}
	r.roomStale = true
}

func (r *room) spectators() (n int) {
	for _, m := range r.members {
		if m.seat == gameplay.Nobody {
			n++
		}
	}
	return n
}
