package room

import (
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
)

// How long a room waits for people who are away.
const (
	// matchWait is for a match in play in which nobody is kept waiting: one against Kool A.I., or one
	// that both players have lost touch with.
	matchWait = 2 * time.Hour
	// invitationWait is how long an empty room for friends keeps its game and options.
	invitationWait = 24 * time.Hour
)

func (r *room) inPlay() bool { return r.match != nil && !r.match.Over() }

func (r *room) anyPresent() bool {
	return r.occupant(gameplay.First) != nil || r.occupant(gameplay.Second) != nil
}

// heldUntil returns when an absent player loses their seat, or a zero time for one who is not away.
func (r *room) heldUntil(seat gameplay.Seat) time.Time {
	since := r.awaySince[seat]
	switch {
	case since.IsZero(), r.Party != nil && !r.inPlay():
		return time.Time{}
	case r.inPlay() && !r.anyPresent():
		return since.Add(matchWait)
	case r.inPlay() && r.returnedAt.After(since): // the other player came back first, and waits from then
		since = r.returnedAt
	}
	return since.Add(protocol.ReconnectTimeout)
}

// giveUpOn ends the wait for a player. A match that nobody came back to has no result.
func (r *room) giveUpOn(seat gameplay.Seat) {
	abandoned := r.inPlay() && !r.anyPresent()
	r.vacate(seat)
	r.Recorded = r.Recorded || abandoned
}

// keepInvitation forgets all but the settings of a room for friends that its players have left.
func (r *room) keepInvitation() error {
	if !r.isEmpty() || r.Opponent != protocol.Friend || r.EmptySince != 0 || r.Party != nil {
		return nil
	}
	r.match, r.MatchID, r.EmptySince = nil, "", r.now.UnixMilli()
	return r.save()
}

// invitationEnd returns when an empty room or an old party closes, or a zero time.
func (r *room) invitationEnd() time.Time {
	switch {
	case r.Party != nil && !r.closed:
		return r.Party.Changed.Add(PartyLife)
	case r.EmptySince == 0 || r.closed:
		return time.Time{}
	}
	return time.UnixMilli(r.EmptySince).Add(invitationWait)
}

// finished reports whether the room has nothing left to wait for.
func (r *room) finished() bool { return r.closed || r.isEmpty() && r.EmptySince == 0 && r.Party == nil }

// An absence describes a room that has no player in it, for a full server that must close one.
type absence struct {
	since time.Time // zero while a player is there, or may be back at any moment
	empty bool      // no seat is held
	score bool      // a match with a finished round would be lost
}

func (r *room) absence() absence {
	switch {
	case r.Party != nil && len(r.members) == 0:
		return absence{since: r.Party.Changed.Add(protocol.ReconnectTimeout), score: len(r.Party.Results) > 0}
	case r.Party != nil:
		return absence{}
	case r.EmptySince != 0:
		return absence{since: time.UnixMilli(r.EmptySince), empty: true}
	case r.anyPresent() || !r.inPlay():
		return absence{}
	}
	since := r.awaySince[gameplay.First]
	if other := r.awaySince[gameplay.Second]; other.After(since) {
		since = other
	}
	return absence{since: since.Add(protocol.ReconnectTimeout), score: r.match.View(gameplay.Nobody).Last != nil}
}
