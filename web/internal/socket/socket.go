// Package socket is a websocket that a slow or silent peer cannot stall. Sending never blocks, there
// is one writer, and an idle socket holds neither a write buffer nor a writing goroutine.
package socket

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/web/internal/httpjson"
)

const (
	pingEvery    = 5 * time.Second // well inside the idle limit of any proxy
	silenceLimit = 20 * time.Second
	writeLimit   = 20 * time.Second
	lingerLimit  = time.Second // for the peer to read the last messages
	maxBacklog   = 512 << 10   // bytes unsent before the peer is given up
	offerBacklog = 32 << 10    // bytes unsent before what is merely live is dropped
)

// ErrTooLarge is Read's error for a message past the protocol's limits.
var ErrTooLarge = protocol.Errorf(protocol.TooLarge,
	"a JSON message has at most %d bytes, and a frame %d", protocol.MaxTextBytes, protocol.MaxFrameBytes)

var upgrader = websocket.Upgrader{
	HandshakeTimeout: writeLimit,
	ReadBufferSize:   1024,
	WriteBufferPool:  new(sync.Pool),
	CheckOrigin:      func(*http.Request) bool { return true }, // package guard does, for every route
	Error: func(w http.ResponseWriter, _ *http.Request, _ int, reason error) {
		httpjson.Error(w, protocol.Errorf(protocol.BadMessage, "this route is a websocket: %v", reason))
	},
}

// A Message is one websocket message.
type Message struct {
	Binary bool
	Data   []byte
}

// Text encodes an event.
func Text(e protocol.Event) Message {
	data, err := json.Marshal(e)
	if err != nil {
		return Refusal(err)
	}
	return Message{Data: data}
}

// Refusal encodes an error.
func Refusal(err error) Message {
	return Text(protocol.Event{Type: protocol.TypeError, Error: httpjson.AsError(err)})
}

// A Socket is safe for concurrent use, but for Read and Release, which belong to one goroutine.
type Socket struct {
	conn   *websocket.Conn
	writer sync.WaitGroup

	mu       sync.Mutex
	queue    []outgoing
	backlog  int
	writing  bool
	closing  bool
	pinger   *time.Timer
	pingSent time.Time // zero when no pong is owed
}

type outgoing struct {
	kind int
	data []byte
}

// Accept upgrades a request, or answers it with an error. Read calls roundTrip with each ping's time.
func Accept(w http.ResponseWriter, r *http.Request, roundTrip func(time.Duration)) (*Socket, error) {
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return nil, err
	}
	s := &Socket{conn: conn}
	conn.SetPongHandler(func(string) error {
		s.mu.Lock()
		sent := s.pingSent
		s.pingSent = time.Time{}
		s.mu.Unlock()
		if !sent.IsZero() {
			roundTrip(time.Since(sent))
		}
		s.expectMore()
		return nil
	})
	s.ping()
	return s, nil
}

func (s *Socket) ping() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closing {
		return
	}
	if s.pingSent.IsZero() {
		s.pingSent = time.Now()
	}
	s.pinger = time.AfterFunc(pingEvery, s.ping)
	s.enqueue(outgoing{kind: websocket.PingMessage})
}

func (s *Socket) expectMore() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closing {
		_ = s.conn.SetReadDeadline(time.Now().Add(silenceLimit)) // a broken socket fails its next read
	}
}

// Read returns the next message. After an error there are no more.
func (s *Socket) Read() (Message, error) {
	s.expectMore()
	kind, r, err := s.conn.NextReader()
	if err != nil {
		return Message{}, err
	}
	limit := protocol.MaxTextBytes
	if kind == websocket.BinaryMessage {
		limit = protocol.MaxFrameBytes
	}
	buf := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	buf.Reset()
	if _, err := buf.ReadFrom(io.LimitReader(r, int64(limit)+1)); err != nil {
		return Message{}, err
	}
	if buf.Len() > limit {
		return Message{}, ErrTooLarge
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closing {
		return Message{}, errClosing
	}
	return Message{Binary: kind == websocket.BinaryMessage, Data: bytes.Clone(buf.Bytes())}, nil
}

var (
	buffers    = sync.Pool{New: func() any { return new(bytes.Buffer) }}
	errClosing = errors.New("the socket is closing")
)

// Send queues m. A peer that has fallen too far behind is cut off instead.
func (s *Socket) Send(m Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.backlog > maxBacklog {
		s.cut()
		return
	}
	s.enqueue(m.outgoing())
}

// Offer queues m unless the peer is behind: a newer message will take its place.
func (s *Socket) Offer(m Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.backlog <= offerBacklog {
		s.enqueue(m.outgoing())
	}
}

func (m Message) outgoing() outgoing {
	if m.Binary {
		return outgoing{websocket.BinaryMessage, m.Data}
	}
	return outgoing{websocket.TextMessage, m.Data}
}

// Close sends what is queued and then a close frame with the given code. Read fails soon after.
func (s *Socket) Close(code int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closing {
		return
	}
	s.enqueue(outgoing{websocket.CloseMessage, websocket.FormatCloseMessage(code, "")})
	s.closing = true
	_ = s.conn.NetConn().SetReadDeadline(time.Now().Add(lingerLimit)) // as in expectMore
}

// Release frees the socket once Read has failed.
func (s *Socket) Release() {
	s.Close(websocket.CloseNormalClosure)
	giveUp := time.AfterFunc(lingerLimit, func() { s.conn.Close() })
	defer giveUp.Stop()
	// Closing with input unread would reset the connection, and the peer would never learn why.
	for {
		if _, _, err := s.conn.NextReader(); err != nil {
			break
		}
	}
	s.writer.Wait()
	s.conn.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pinger.Stop()
}

// enqueue needs s.mu.
func (s *Socket) enqueue(o outgoing) {
	if s.closing {
		return
	}
	s.queue = append(s.queue, o)
	s.backlog += len(o.data)
	if !s.writing {
		s.writing = true
		s.writer.Go(s.write)
	}
}

// cut fails the reader and the writer at once. It needs s.mu.
func (s *Socket) cut() {
	s.closing = true
	s.queue = nil
	_ = s.conn.NetConn().SetDeadline(time.Now()) // unlike closing a TLS connection, this never blocks
}

func (s *Socket) write() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.queue) > 0 {
		o := s.queue[0]
		s.queue = s.queue[1:]
		s.mu.Unlock()
		_ = s.conn.SetWriteDeadline(time.Now().Add(writeLimit)) // only sets a field
		err := s.conn.WriteMessage(o.kind, o.data)
		s.mu.Lock()
		s.backlog -= len(o.data)
		if err != nil {
			s.cut()
		}
	}
	s.queue, s.writing = nil, false
}
