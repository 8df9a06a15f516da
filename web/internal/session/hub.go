// Package session speaks the protocol on one websocket. A session keeps what belongs with the
// socket, which is the camera and the reading of it, and passes the rest to a room.
package session

import (
	"errors"
	"log/slog"
	"net/http"
	"strconv"
	"sync"

	"github.com/gorilla/websocket"

	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/web/internal/guard"
	"github.com/handplay/handplay/web/internal/room"
	"github.com/handplay/handplay/web/internal/socket"
	"github.com/handplay/handplay/web/internal/workers"
)

// Rooms takes requests to rooms, wherever they run, without blocking.
type Rooms interface {
	Post(room.Request) *protocol.Error
}

// A Hub holds a server's sessions. Set its fields before the first is served.
type Hub struct {
	Games games.List
	Rooms Rooms
	// Workers may wait for the networks to load.
	Workers   func() (*workers.Pool, error)
	Site      guard.Site
	Quota     *guard.Quota
	Strangers bool
	Recognize protocol.Place
	// ICEServers returns what two players need to set up their video.
	ICEServers func() []protocol.ICEServer
	// Refused is told of each refusal.
	Refused func(protocol.Code)
	Log     *slog.Logger

	running sync.WaitGroup

	mu         sync.RWMutex
	closed     bool
	sessions   map[*session]struct{}
	members    map[string]*session
	lastMember uint64
}

// ServePlay is the websocket for games.
func (h *Hub) ServePlay(w http.ResponseWriter, r *http.Request) {
	h.serve(w, r, newSession(h))
}

func (h *Hub) serve(w http.ResponseWriter, r *http.Request, s *session) {
	client := h.Site.Client(r)
	s.client = guard.AddressGroup(client).String()
	release, full := h.Quota.Take(client)
	var err error
	if s.socket, err = socket.Accept(w, r, s.clock.RoundTrip); err != nil {
		if full == nil {
			release()
		}
		return
	}
	if full != nil {
		// A page cannot read why a handshake failed, so it is told on the socket.
		s.refuse(full)
		s.socket.Close(websocket.CloseTryAgainLater)
		s.socket.Release()
		return
	}

	// The session gets a goroutine of its own, so that net/http can free the request's buffers.
	admitted := h.start(s, func() {
		defer release()
		err := s.run()
		if errors.As(err, new(*protocol.Error)) {
			h.Log.Info("closed a socket", "client", client, "cause", err)
		}
	})
	if !admitted {
		release()
		s.socket.Close(websocket.CloseGoingAway)
		s.socket.Release()
	}
}

func (h *Hub) start(s *session, run func()) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return false
	}
	if h.sessions == nil {
		h.sessions, h.members = map[*session]struct{}{}, map[string]*session{}
	}
	h.sessions[s] = struct{}{}
	h.running.Go(func() {
		run()
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.sessions, s)
	})
	return true
}

// register gives s a new name for one stay in one room, so that a late notice from an earlier room
// cannot reach it.
func (h *Hub) register(s *session) string {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.lastMember++
	member := strconv.FormatUint(h.lastMember, 36)
	h.members[member] = s
	return member
}

func (h *Hub) forget(member string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.members, member)
}

// Deliver takes a room's notice to a member, if it is still here.
func (h *Hub) Deliver(member string, n room.Notice) {
	h.mu.RLock()
	s := h.members[member]
	h.mu.RUnlock()
	if s != nil {
		s.deliver(member, n)
	}
}

// Close ends every session, and waits for them.
func (h *Hub) Close() {
	h.mu.Lock()
	h.closed = true
	for s := range h.sessions {
		s.socket.Close(websocket.CloseGoingAway)
	}
	h.mu.Unlock()
	h.running.Wait()
}
