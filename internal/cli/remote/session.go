package remote

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/handplay/handplay/internal/parallel"
	"github.com/handplay/handplay/internal/protocol"
)

// TypeLost is the type of the event that a Session makes up when its connection
// breaks. A joined event follows once it is back.
const TypeLost protocol.Type = "lost"

const (
	pingEvery = 2 * time.Second
	// silenceLimit means a dead network, since pings are answered. It leaves most of
	// protocol.ReconnectTimeout for coming back.
	silenceLimit = 12 * time.Second
	retryEvery   = 500 * time.Millisecond
	// leaveTimeout is how long Close waits for the server to take note.
	leaveTimeout = time.Second
)

// Session is a seat in a room. When its connection breaks it takes the seat back.
type Session struct {
	server Server
	join   protocol.Join
	began  time.Time
	conn   atomic.Pointer[Conn]

	events  chan protocol.Event
	err     error
	stop    context.CancelFunc
	leaving chan struct{}
	done    chan struct{}
}

// Join asks for a place in a room, and returns once the server has given one.
// ctx covers only that; the session lasts until Close.
func Join(ctx context.Context, server Server, join protocol.Join) (*Session, error) {
	s := &Session{
		server:  server,
		join:    join,
		began:   time.Now(),
		events:  make(chan protocol.Event),
		leaving: make(chan struct{}),
		done:    make(chan struct{}),
	}
	joined, err := s.connect(ctx)
	if err != nil {
		return nil, err
	}
	ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	go func() {
		defer close(s.done)
		defer close(s.events)
		s.err = s.run(ctx, joined)
	}()
	return s, nil
}

// Events gives the server's messages, a joined event first. It is closed when
// the seat has been left, or is lost for good, and then Err says why.
func (s *Session) Events() <-chan protocol.Event { return s.events }

// Err is why Events was closed.
func (s *Session) Err() error { return s.err }

// Stamp gives t on the clock that frames and moves are dated by.
func (s *Session) Stamp(t time.Time) protocol.Millis {
	return protocol.ToMillis(max(t.Sub(s.began), 0))
}

// Send sends a message, unless the connection is broken: after a joined event,
// send again whatever the room and the view show to be missing.
func (s *Session) Send(request protocol.Request) {
	if conn := s.conn.Load(); conn.Send(request) != nil {
		conn.Close() // so that the reader finds out too
	}
}

// SendFrame is Send for a camera frame.
func (s *Session) SendFrame(captured time.Time, jpeg []byte) {
	f := protocol.Frame{Kind: protocol.Camera, Time: s.Stamp(captured), Body: jpeg}
	if conn := s.conn.Load(); conn.SendFrame(f) != nil {
		conn.Close()
	}
}

// Close gives up the seat, which forfeits a match in play.
func (s *Session) Close() {
	close(s.leaving)
	s.Send(protocol.Request{Type: protocol.TypeLeave})
	select {
	case <-s.done:
	case <-time.After(leaveTimeout):
	}
	s.stop()
	<-s.done
}

func (s *Session) connect(ctx context.Context) (protocol.Event, error) {
	conn, err := Dial(ctx, s.server, protocol.PlayPath)
	if err != nil {
		return protocol.Event{}, err
	}
	defer context.AfterFunc(ctx, func() { conn.Close() })()

	var event protocol.Event
	err = conn.Send(protocol.Request{Type: protocol.TypeJoin, Join: s.join})
	for err == nil && event.Joined == nil {
		if event, err = conn.Read(dialTimeout); event.Error != nil {
			err = event.Error
		}
	}
	if err != nil {
		conn.Close()
		if ctx.Err() != nil {
			err = ctx.Err()
		}
		return event, err
	}
	s.join = protocol.Join{Room: event.Joined.Room, Token: event.Joined.Token}
	s.conn.Store(conn)
	return event, nil
}

func (s *Session) run(ctx context.Context, joined protocol.Event) error {
	for {
		err := s.listen(ctx, joined)
		if err == nil || errors.As(err, new(*protocol.Error)) {
			return err
		}
		if !s.emit(protocol.Event{Type: TypeLost}) {
			return nil
		}
		if joined, err = s.reconnect(ctx); err != nil {
			return err
		}
	}
}

// listen passes on a connection's events until it ends, or without an error until the seat is left.
func (s *Session) listen(ctx context.Context, event protocol.Event) (err error) {
	conn := s.conn.Load()
	var pinger sync.WaitGroup
	defer pinger.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	pinger.Go(func() {
		defer conn.Close()
		for parallel.Sleep(ctx, pingEvery) {
			s.Send(protocol.Request{Type: protocol.TypePing, Time: s.Stamp(time.Now())})
		}
	})

	for ; err == nil && event.Type != protocol.TypeLeft; event, err = conn.Read(silenceLimit) {
		if event.Error != nil && event.Error.Code == protocol.Replaced {
			return event.Error
		}
		s.emit(event)
	}
	return err
}

func (s *Session) reconnect(ctx context.Context) (protocol.Event, error) {
	ctx, cancel := context.WithTimeout(ctx, protocol.ReconnectTimeout)
	defer cancel()
	for {
		joined, err := s.connect(ctx)
		refusal, refused := errors.AsType[*protocol.Error](err)
		if err == nil || refused && refusal.Code != protocol.Unavailable && refusal.Code != protocol.ServerFull {
			return joined, err
		}
		if !parallel.Sleep(ctx, retryEvery) {
			return joined, fmt.Errorf("lost the connection to %s, and could not get it back in %v", s.server.URL, protocol.ReconnectTimeout)
		}
	}
}

// emit reports false once nobody listens.
func (s *Session) emit(event protocol.Event) bool {
	select {
	case s.events <- event:
		return true
	case <-s.leaving:
		return false
	}
}
