package room

import (
	"cmp"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
)

// setGame makes a game and its options the room's.
func (r *room) setGame(game *gameplay.Game, s protocol.Settings, opponent protocol.Opponent) *protocol.Error {
	options, err := game.Resolve(matchOptions(s, opponent))
	if err != nil {
		return protocol.Errorf(protocol.BadSettings, "%v", err)
	}
	r.game, r.Opponent = game, opponent
	r.Settings = protocol.Settings{Game: game.Name, Level: string(options.Level), Format: options.Format, Pace: string(options.Pace)}
	return nil
}

func matchOptions(s protocol.Settings, opponent protocol.Opponent) gameplay.Options {
	o := gameplay.Options{Format: s.Format, Pace: gameplay.Pace(s.Pace), SameScreen: opponent == protocol.Local}
	if opponent == protocol.AI {
		o.Level = cmp.Or(gameplay.Level(s.Level), gameplay.Classic)
	}
	return o
}

// changeSettings sets the game of the next match. Both players must then say again that they are ready.
func (r *room) changeSettings(m *member, s protocol.Settings) *protocol.Error {
	switch {
	case r.Party != nil && !r.isHost(m):
		return protocol.Errorf(protocol.Forbidden, "only the party's host can change the game")
	case r.Party == nil && m.seat == gameplay.Nobody:
		return errWatching
	case r.inPlay():
		return protocol.Errorf(protocol.NotNow, "the game cannot be changed during a match")
	}
	game, err := r.manager.Games.Find(cmp.Or(s.Game, r.game.Name))
	if err != nil {
		return protocol.Errorf(protocol.BadSettings, "%v", err)
	}
	if err := r.setGame(game, s, r.Opponent); err != nil {
		return err
	}
	r.match, r.MatchID, r.roomStale = nil, "", true
	r.Players[0].Ready, r.Players[1].Ready = false, false
	if r.Party != nil {
		r.seatNext()
	}
	return nil
}

// rename sets the names of those who play at a member's screen. A match that has just been recorded
// without a name gets it.
func (r *room) rename(m *member, names []string) *protocol.Error {
	if r.Party != nil || r.inPlay() {
		return protocol.Errorf(protocol.NotNow, "a name cannot be changed during a match or a party")
	}
	seats := []gameplay.Seat{m.seat}
	if r.Opponent == protocol.Local {
		seats = bothSeats
	}
	for i, seat := range seats[:min(len(seats), len(names))] {
		if names[i] != "" && r.match != nil && r.match.Options().Names[seat]+r.LateNames[seat] == "" && r.match.View(seat).Ending == gameplay.PlayedOut {
			r.LateNames[seat], r.Recorded = names[i], false
		}
		r.Players[seat].Name, r.roomStale = names[i], true
	}
	return nil
}
