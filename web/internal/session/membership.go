package session

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/player"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/web/internal/room"
	"github.com/handplay/handplay/web/internal/socket"
)

// A membership is a session's stay in one room.
type membership struct {
	member string
	name   string // the room's
	join   protocol.Join
	token  string

	seat    int
	room    *protocol.Room    // as last described
	prompts []gameplay.Prompt // the latest, for a camera that comes on later
	veil    bool
	epoch   time.Time // when the match's clock read zero, on this machine's
}

// hasRemoteOpponent reports whether the visitor plays someone at another screen.
func (v *membership) hasRemoteOpponent() bool {
	return v.seat != protocol.Spectator && v.room != nil && v.room.Players[1-v.seat] != nil &&
		(v.room.Opponent == protocol.Friend || v.room.Opponent == protocol.Stranger)
}

func (s *session) join(j protocol.Join) error {
	name := j.Room
	if name == "" {
		game, err := s.hub.Games.Find(j.Game)
		if err != nil {
			return protocol.Errorf(protocol.BadSettings, "%v", err)
		}
		name = room.NewName()
		if j.Opponent == protocol.Stranger {
			if !s.hub.Strangers {
				return protocol.Errorf(protocol.NoStrangers, "this server does not pair strangers (its host can start it with --strangers)")
			}
			name, j.Settings = room.QueueName(game.Name), protocol.Settings{Game: game.Name}
		}
	}
	if v := s.membership; v != nil && v.name == name && v.token == j.Token {
		s.leave(room.Drop) // asking again for one's own seat must not forfeit it
	} else {
		s.leave(room.Leave)
	}
	return s.enter(name, j)
}

func (s *session) enter(name string, j protocol.Join) error {
	v := &membership{member: s.hub.register(s), name: name, join: j, token: cmp.Or(j.Token, rand.Text()), seat: protocol.Spectator}
	// The token goes no further than this, so that a room's journal gives no seat away.
	key := sha256.Sum256([]byte(v.token))
	request := room.Request{
		Room: name, Member: v.member, Kind: room.Enter, Client: s.client, Join: j, On: s.camera != nil,
		Key: base64.RawURLEncoding.EncodeToString(key[:16]), Return: j.Token != "", Since: time.Now().UnixMicro(),
	}
	request.Join.Token = ""
	if err := s.hub.Rooms.Post(request); err != nil {
		s.hub.forget(v.member)
		return err
	}
	s.membership = v
	return nil
}

// post sends a request to the room, if there is one.
func (s *session) post(r room.Request) {
	if v := s.membership; v != nil {
		r.Room, r.Member = v.name, v.member
		_ = s.hub.Rooms.Post(r) // only an Enter can be refused
	}
}

// leave tells the room how the membership has ended.
func (s *session) leave(how room.Kind) {
	s.post(room.Request{Kind: how})
	s.endMembership()
}

func (s *session) endMembership() {
	if s.membership != nil {
		s.hub.forget(s.membership.member)
		s.membership = nil
		s.promptCamera()
	}
}

func (s *session) handleNotice(n *addressedNotice) {
	v := s.membership
	if v == nil || v.member != n.member {
		return
	}
	switch {
	case n.Event != nil:
		s.send(s.handleEvent(*n.Event, n.Prompts))
	case n.Picture != nil:
		s.socket.Offer(socket.Message{Binary: true, Data: n.Picture})
	case n.Moved && v.room != nil && v.room.Phase == protocol.Playing:
		paused := *v.room
		paused.Phase, v.room = protocol.Paused, &paused
		s.send(protocol.Event{Type: protocol.TypeRoom, Room: v.room})
	}
	if n.Out {
		s.endMembership()
	}
	if n.Goto != "" {
		if err := s.enter(n.Goto, v.join); err != nil {
			s.refuse(err)
		}
	}
}

// handleEvent keeps what the session needs of a room's event, and returns it as the client should get it.
func (s *session) handleEvent(e protocol.Event, prompts []gameplay.Prompt) protocol.Event {
	v := s.membership
	switch e.Type {
	case protocol.TypeJoined:
		joined := *e.Joined
		if v.seat = joined.Seat; v.seat != protocol.Spectator || joined.Party {
			joined.Token = v.token
		}
		e.Joined = &joined
	case protocol.TypeRoom:
		if game, err := s.hub.Games.Find(e.Room.Game); err == nil && (v.room == nil || v.room.Game != game.Name) {
			if s.query = player.Query(game); e.Room.Opponent == protocol.Local {
				s.query.Players = 2
			}
			if s.camera != nil {
				s.camera.setQuery(s.query)
			}
		}
		if e.Room.Video && v.seat != protocol.Spectator {
			own := *e.Room // the room gave everyone the same one
			own.ICEServers, e.Room = s.hub.ICEServers(), &own
		}
		if v.room = e.Room; e.Room.Phase == protocol.Waiting {
			v.prompts, v.veil = nil, false
			s.promptCamera()
		}
	case protocol.TypeView:
		v.prompts, v.veil, v.epoch = prompts, e.Veil, time.Now().Add(-e.Now.Duration())
		s.promptCamera()
	}
	return e
}
