package session

import (
	"errors"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/web/internal/eye"
	"github.com/handplay/handplay/web/internal/reply"
	"github.com/handplay/handplay/web/internal/room"
	"github.com/handplay/handplay/web/internal/socket"
)

const (
	messageBurst = 100 // WebRTC's candidates come all at once
	garbageBurst = 50  // senseless messages, beyond one a second, before the socket is closed
)

var errGarbage = protocol.Errorf(protocol.BadMessage, "too many messages that are not of protocol %d", protocol.Version)

// A session is driven from three sides: its socket's reader, its room and its camera.
type session struct {
	hub      *Hub
	socket   *socket.Socket
	clock    eye.Clock
	gameless bool
	client   string // the visitor's address

	// These are the reader's alone.
	pace, garbage, relays *rate.Limiter
	warned                time.Time // of sending too fast
	turnedAway            time.Time // from the cameras

	mu     sync.Mutex
	visit  *visit  // nil outside a room
	camera *camera // nil while off
	query  vision.Query
}

// run serves the socket until it ends, and returns why it did.
func (s *session) run() error {
	s.pace = rate.NewLimiter(protocol.MaxMessageRate, messageBurst)
	s.garbage = rate.NewLimiter(1, garbageBurst)
	s.relays = rate.NewLimiter(protocol.MaxRelayRate, protocol.MaxRelayRate)
	defer s.socket.Release()
	defer s.stopCamera()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.depart(room.Drop)
	}()

	for {
		message, err := s.socket.Read()
		if errors.Is(err, socket.ErrTooLarge) {
			s.refuse(err)
			s.socket.Close(websocket.CloseMessageTooBig)
		}
		if err != nil {
			return err
		}
		if message.Binary {
			err = s.picture(message.Data)
		} else {
			s.slowDown()
			err = s.request(message.Data)
		}
		if err != nil && !s.forgive(err) {
			s.refuse(errGarbage)
			s.socket.Close(websocket.ClosePolicyViolation)
			return errGarbage
		}
	}
}

// slowDown holds a flood back in its sender's buffers, which loses no move and costs nobody else.
func (s *session) slowDown() { time.Sleep(s.pace.Reserve().Delay()) }

// forgive tells the client of its mistake, and reports whether to go on listening to it.
func (s *session) forgive(err error) bool {
	switch reply.AsError(err).Code {
	case protocol.TooFast:
		s.slowDown()
		if time.Since(s.warned) < time.Second {
			return true
		}
		s.warned = time.Now()
	case protocol.BadMessage, protocol.BadFrame, protocol.TooLarge:
		if !s.garbage.Allow() {
			return false
		}
	}
	s.refuse(err)
	return true
}

func (s *session) refuse(err error) {
	s.send(protocol.Event{Type: protocol.TypeError, Error: reply.AsError(err)})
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

func (s *session) request(data []byte) error {
	r, err := protocol.ParseRequest(data)
	switch {
	case err != nil:
		return err
	case r.Type == protocol.TypePing:
		if r.Time != 0 && (s.camera == nil || s.camera.frames == 0) {
			s.clock.Tie(r.Time.Duration(), time.Now()) // with no frames, only pings tie the two clocks together
		}
		s.send(protocol.Event{Type: protocol.TypePong, Time: r.Time})
		return nil
	case s.gameless:
		return protocol.Errorf(protocol.BadMessage, "this socket takes frames only: games are played at %s", protocol.PlayPath)
	case r.Type == protocol.TypeCamera && r.On:
		_, err := s.startCamera()
		return err
	case r.Type == protocol.TypeCamera:
		s.stopCamera()
		return nil
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case r.Type == protocol.TypeJoin:
		return s.join(r.Join)
	case r.Type == protocol.TypeLeave:
		s.depart(room.Leave)
		s.send(protocol.Event{Type: protocol.TypeLeft})
	case s.visit == nil:
		return protocol.Errorf(protocol.NoSeat, "join a room before sending %q", r.Type)
	case r.Type == protocol.TypeReady:
		s.post(room.Request{Kind: room.Ready})
	case r.Type == protocol.TypeMove:
		s.post(room.Request{Kind: room.Press, Input: s.move(r)})
	case r.Type == protocol.TypeVideo:
		s.post(room.Request{Kind: room.Video, On: r.On})
	case r.Type == protocol.TypeSignal:
		s.post(room.Request{Kind: room.Signal, Data: r.Data})
	}
	return nil
}

// move needs s.mu.
func (s *session) move(r protocol.Request) gameplay.Input {
	in := gameplay.Input{Move: r.Move}
	if r.Second {
		in.Seat = gameplay.Second
	}
	if r.Time != 0 && !s.visit.epoch.IsZero() {
		in.Captured = s.clock.Map(r.Time.Duration(), time.Now()).Sub(s.visit.epoch)
	}
	return in
}

func (s *session) picture(data []byte) error {
	frame, err := protocol.ParseFrame(data)
	switch {
	case err != nil:
		return err
	case frame.Kind == protocol.Camera:
		return s.see(frame)
	case !s.relays.Allow():
		return protocol.Errorf(protocol.TooFast, "relay at most %d pictures a second", protocol.MaxRelayRate)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.post(room.Request{Kind: room.Relay, Picture: data})
	return nil
}
