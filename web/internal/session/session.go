package session

import (
	"errors"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/web/internal/httpjson"
	"github.com/handplay/handplay/web/internal/room"
	"github.com/handplay/handplay/web/internal/socket"
	"github.com/handplay/handplay/web/internal/workers"
)

const (
	messageBurst = 100 // WebRTC's candidates come all at once
	garbageBurst = 50  // invalid messages, beyond one a second, before the socket is closed
	// noticeBacklog is how many of its room's notices may wait for a session. It holds a burst of the
	// other player's messages.
	noticeBacklog = 256
)

var errGarbage = protocol.Errorf(protocol.BadMessage, "too many messages that are not of protocol %d", protocol.Version)

// A session is one run loop, fed by its socket, its room and its camera. Other goroutines use only
// the fields in the first group, which are safe for that.
type session struct {
	hub      *Hub
	socket   *socket.Socket
	clock    workers.Clock
	notices  chan *addressedNotice
	messages *rate.Limiter

	client          string  // the visitor's address
	stream          *stream // nil on the socket for games
	place           protocol.Place
	garbage, relays *rate.Limiter
	warnedAt        time.Time   // of sending too fast
	refusedAt       time.Time   // of its camera
	membership      *membership // nil outside a room
	camera          *camera     // nil while off
	query           vision.Query
	model           string // "" for the one in use
}

// A received is a message from the client, or the error that ended its messages.
type received struct {
	socket.Message
	at  time.Time
	err error
}

// An addressedNotice is a room's notice to one membership.
type addressedNotice struct {
	member string
	room.Notice
}

func newSession(h *Hub) *session {
	return &session{
		hub: h, place: h.Recognize, notices: make(chan *addressedNotice, noticeBacklog),
		messages: rate.NewLimiter(protocol.MaxMessageRate, messageBurst),
		garbage:  rate.NewLimiter(1, garbageBurst),
		relays:   rate.NewLimiter(protocol.MaxRelayRate, protocol.MaxRelayRate),
	}
}

// run serves the socket until it ends, and returns why it did.
func (s *session) run() error {
	incoming, next := make(chan received), make(chan struct{})
	go s.read(incoming, next)
	defer s.socket.Release()
	defer close(next)
	defer s.stopCamera()
	defer s.leave(room.Drop)

	for {
		var results <-chan workers.Result
		var throwDue <-chan time.Time
		if c := s.camera; c != nil {
			results, throwDue = c.results, c.driver.Timeout()
		}
		select {
		case message := <-incoming:
			if err := s.handleMessage(message); err != nil {
				return err
			}
			next <- struct{}{}
		case notice := <-s.notices:
			s.handleNotice(notice)
		case result := <-results:
			s.handleResult(result, false)
		case <-throwDue:
			s.camera.driver.EndThrow()
		}
	}
}

// read passes on the client's messages, each when the loop asks for the next. A client that sends
// too fast is read more slowly, which loses no move and costs nobody else.
func (s *session) read(incoming chan<- received, next <-chan struct{}) {
	for more := true; more; _, more = <-next {
		if owed := -s.messages.Tokens(); owed > 0 {
			time.Sleep(time.Duration(owed / protocol.MaxMessageRate * float64(time.Second)))
		}
		message, err := s.socket.Read()
		incoming <- received{message, time.Now(), err}
	}
}

// deliver queues a room's notice without blocking. Any goroutine may call it.
func (s *session) deliver(member string, n room.Notice) {
	if live := n.Picture != nil || n.Event != nil && n.Event.Skeleton != nil; live && len(s.notices) > noticeBacklog/8 {
		return
	}
	select {
	case s.notices <- &addressedNotice{member, n}:
	default:
		s.socket.Close(websocket.CloseTryAgainLater) // the client joins again, and is told all that it missed
	}
}

// handleMessage returns an error if the socket is to be closed.
func (s *session) handleMessage(m received) error {
	if errors.Is(m.err, socket.ErrTooLarge) {
		s.refuse(m.err)
		s.socket.Close(websocket.CloseMessageTooBig)
	}
	if m.err != nil {
		return m.err
	}
	var err error
	if m.Binary {
		err = s.handleBinary(m.Data, m.at)
	} else {
		s.messages.Reserve()
		err = s.handleRequest(m.Data, m.at)
	}
	if err != nil && !s.reportMistake(err) {
		s.refuse(errGarbage)
		s.socket.Close(websocket.ClosePolicyViolation)
		return errGarbage
	}
	return nil
}

// reportMistake tells the client of its mistake, and reports whether to go on listening to it.
func (s *session) reportMistake(err error) bool {
	switch httpjson.AsError(err).Code {
	case protocol.TooFast, protocol.FramesNeeded, protocol.FramesRefused:
		s.messages.Reserve()
		if time.Since(s.warnedAt) < time.Second {
			return true
		}
		s.warnedAt = time.Now()
	case protocol.BadMessage, protocol.BadFrame, protocol.TooLarge:
		if !s.garbage.Allow() {
			return false
		}
	}
	s.refuse(err)
	return true
}

func (s *session) refuse(err error) {
	s.send(protocol.Event{Type: protocol.TypeError, Error: httpjson.AsError(err)})
}

func (s *session) send(e protocol.Event) {
	if e.Error != nil {
		s.hub.Refused(e.Error.Code)
	}
	if e.Type == protocol.TypeReading || e.Type == protocol.TypeSkeleton {
		s.socket.Offer(socket.Text(e))
	} else {
		s.socket.Send(socket.Text(e))
	}
}

func (s *session) handleRequest(data []byte, arrived time.Time) error {
	r, err := protocol.ParseRequest(data)
	switch {
	case err != nil:
		return err
	case r.Type == protocol.TypePing:
		if r.Time != 0 && (s.camera == nil || s.camera.start.IsZero()) {
			s.clock.Sync(r.Time.Duration(), arrived) // with no frames, only pings relate the two clocks
		}
		s.send(protocol.Event{Type: protocol.TypePong, Time: r.Time})
	case s.stream != nil:
		return protocol.Errorf(protocol.BadMessage, "this socket takes frames only: games are played at %s", protocol.PlayPath)
	case r.Type == protocol.TypeCamera && r.On:
		return s.startCamera(!r.Observes)
	case r.Type == protocol.TypeCamera:
		s.stopCamera()
	case r.Type == protocol.TypeJoin:
		return s.join(r.Join)
	case r.Type == protocol.TypeLeave:
		s.leave(room.Leave)
		s.send(protocol.Event{Type: protocol.TypeLeft})
	case s.membership == nil:
		return protocol.Errorf(protocol.NoSeat, "join a room before sending %q", r.Type)
	case r.Type == protocol.TypeReady:
		s.post(room.Request{Kind: room.Ready})
	case r.Type == protocol.TypeMove:
		s.post(room.Request{Kind: room.Press, Input: s.inputOf(r, arrived)})
	case r.Type == protocol.TypeSettings:
		s.post(room.Request{Kind: room.Change, Join: protocol.Join{Settings: *r.Change}})
	case r.Type == protocol.TypeRename:
		s.post(room.Request{Kind: room.Rename, Names: r.Names})
	case r.Type == protocol.TypeParty:
		s.post(room.Request{Kind: room.Party, Action: r.Action, Names: r.Names, Number: r.Number})
	case r.Type == protocol.TypeVideo:
		s.post(room.Request{Kind: room.Video, On: r.On})
	case r.Type == protocol.TypeSignal:
		s.post(room.Request{Kind: room.Signal, Data: r.Data})
	}
	return nil
}

func (s *session) inputOf(r protocol.Request, arrived time.Time) gameplay.Input {
	in := gameplay.Input{Move: r.Move}
	if r.Second {
		in.Seat = gameplay.Second
	}
	if r.Time != 0 && !s.membership.epoch.IsZero() {
		in.Captured = s.clock.Map(r.Time.Duration(), arrived).Sub(s.membership.epoch)
	}
	return in
}
