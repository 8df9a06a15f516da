package room

import (
	"slices"
	"sync"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/web/internal/party"
)

const (
	// PartyLife is how long a party is kept after its last change.
	PartyLife = 30 * 24 * time.Hour
	// endingTime is how long a party shows a match's ending, before it calls the next two.
	endingTime = 7 * time.Second
	// maxPartyMembers leaves room for a second window of every guest.
	maxPartyMembers = 2 * protocol.MaxGuests
)

// openParty makes the room a party's. At one camera the host's socket holds both seats, and play can start at once.
func (r *room) openParty(request *Request) *protocol.Error {
	p, err := party.New(*request.Join.Party, request.Key)
	if err == nil {
		err = r.checkGame(request.Join)
	}
	if err != nil {
		return err
	}
	p.Started = !r.apart()
	r.setParty(p)
	return nil
}

// setParty takes a changed copy of the party. A match of two who are no longer called ends with no result.
func (r *room) setParty(p *party.Party) {
	p.CallNext(r.now)
	called := r.Party != nil && r.Party.Current != nil && p.Current != nil && *r.Party.Current == *p.Current && r.Party.LastID == p.LastID
	if r.Party = p; r.match == nil || !called {
		r.seatNext()
	}
}

// seatNext clears away the last match, and seats the two who are called.
func (r *room) seatNext() {
	r.match, r.MatchID, r.roomStale = nil, "", true
	var players [2]player
	if current := r.Party.Current; current != nil {
		for seat, guest := range current {
			players[seat] = player{Name: r.Party.Guests[guest].Name, Key: r.Party.Guests[guest].Key}
		}
	}
	if !r.apart() {
		players[gameplay.First].Key = r.Party.Host
	}
	for seat, p := range players {
		if was := r.Players[seat]; was.Name != p.Name || was.Key != p.Key {
			r.Players[seat], r.awaySince[seat] = p, time.Time{}
		}
	}
	for i, m := range r.members {
		seat := gameplay.Seat(slices.IndexFunc(r.Players[:], func(p player) bool { return p.Key == m.key }))
		if slices.ContainsFunc(r.members[i+1:], func(newer *member) bool { return newer.key == m.key }) {
			seat = gameplay.Nobody // a guest's newest window plays
		}
		if m.seat != seat {
			m.seat = seat
			r.sendJoined(m)
		}
	}
}

// recordInParty adds a match that has just ended to the party's results. They are not in the
// records, so that deleting the party deletes every name.
func (r *room) recordInParty() {
	v, p := r.match.View(gameplay.First), r.Party.Clone()
	winners := map[gameplay.Result]int{gameplay.Win: p.Current[0], gameplay.Loss: p.Current[1], gameplay.Tie: protocol.NoGuest}
	p.Record(protocol.PartyResult{
		Winner: winners[v.Result], Rounds: [2]int{v.Score.Wins, v.Score.Losses}, Points: [2]int{v.Points, v.OpponentPoints},
		Game: r.game.Name, Ending: string(v.Ending), Finished: r.now,
	})
	p.CallNext(r.now)
	r.Party = p
}

// nextCall returns when the party calls its next match, or a zero time.
func (r *room) nextCall() time.Time {
	if r.Party == nil || r.phase() != protocol.Over {
		return time.Time{}
	}
	return r.epoch.Add(r.match.Now() + endingTime)
}

func (r *room) isHost(m *member) bool { return r.Party != nil && m.key == r.Party.Host }

func (r *room) handleParty(m *member, request *Request) *protocol.Error {
	if r.Party == nil {
		return protocol.Errorf(protocol.NotNow, "this room has no party")
	}
	p, own := r.Party.Clone(), r.Party.GuestWith(m.key)
	var err *protocol.Error
	switch action := request.Action; {
	case action == protocol.ClaimGuest && r.apart() && len(request.Names) == 1:
		err = p.Claim(request.Names[0], m.key)
	case action == protocol.RemoveGuest && (r.isHost(m) || request.Number == own):
		err = p.Remove(request.Number)
	case !r.isHost(m):
		err = protocol.Errorf(protocol.Forbidden, "only the party's host can do that")
	case action == protocol.AddGuests:
		err = p.Add(request.Names...)
	case action == protocol.StartParty:
		p.Started = true
	case action == protocol.AwardMatch:
		err = p.Award(request.Number, r.now)
	case action == protocol.UndoResult:
		err = p.Undo(request.Number)
	case action == protocol.ExportParty:
		r.send(m, protocol.Event{Type: protocol.TypeExport, CSV: p.CSV()})
	case action == protocol.DeleteParty:
		r.closed = true
	default:
		err = protocol.Errorf(protocol.BadMessage, "this party has no action %.32q", action)
	}
	if err == nil {
		r.setParty(p)
	}
	return err
}

// showParty sends the party to each member who has not seen it as it is now.
func (r *room) showParty() {
	describe := sync.OnceValue(r.Party.Describe)
	for _, m := range r.members {
		if m.shownParty == r.Party {
			continue
		}
		d := describe()
		if d.Host, d.You, m.shownParty = r.isHost(m), r.Party.GuestWith(m.key), r.Party; d.Host {
			d.Results = r.Party.Results
		}
		r.send(m, protocol.Event{Type: protocol.TypeParty, Party: &d})
	}
}
