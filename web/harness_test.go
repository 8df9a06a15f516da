package web_test

import (
	"context"
	"encoding/json"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/cli/listen"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/web"
)

// patience bounds every wait. It is long because tests may share the machine.
const patience = 3 * time.Minute

func TestMain(m *testing.M) {
	if config := os.Getenv(childVariable); config != "" {
		serveAsChild(config)
		return
	}
	goleak.VerifyTestMain(m)
}

func openRecognizer() (*vision.Recognizer, error) { return vision.Open(vision.Options{}) }

// A site is a running server.
type site struct {
	t    testing.TB
	url  string
	dial func(ctx context.Context, network, addr string) (net.Conn, error) // nil for TCP
	stop func()
}

// serve starts a server on a real port.
func serve(t testing.TB, o web.Options) site {
	l, err := listen.Open(listen.Address{Addr: "127.0.0.1:0"})
	must(t, err)
	return site{t: t, url: l.URLs[0], stop: run(t, o, l)}
}

func run(t testing.TB, o web.Options, l net.Listener) (stop func()) {
	server, err := web.New(o)
	must(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- server.Serve(ctx, l) }()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(stop)
	return stop
}

// simulate starts a server on pipes, for a test on synctest's clock. There recognition takes no
// time, so what such a test finds about timing does not depend on the machine.
func simulate(t testing.TB, o web.Options) site {
	l := &pipes{conns: make(chan net.Conn), closed: make(chan struct{})}
	dial := func(context.Context, string, string) (net.Conn, error) {
		near, far := net.Pipe()
		l.conns <- far
		return near, nil
	}
	return site{t: t, url: "http://localhost", dial: dial, stop: run(t, o, l)}
}

type pipes struct {
	conns  chan net.Conn
	closed chan struct{}
}

func (l *pipes) Addr() net.Addr { return &net.UnixAddr{} }
func (l *pipes) Close() error   { close(l.closed); return nil }

func (l *pipes) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

// behind returns a simulated site as seen over a link that delays each way.
func (s site) behind(delay, jitter time.Duration) site {
	type packet struct {
		data []byte
		due  time.Time
	}
	var links sync.WaitGroup
	s.t.Cleanup(links.Wait)
	carry := func(from, to net.Conn, seed uint64) {
		packets, chance := make(chan packet, 4096), rand.New(rand.NewPCG(seed, 0))
		links.Go(func() {
			defer close(packets)
			buf := make([]byte, 64<<10)
			for n, err := from.Read(buf); err == nil; n, err = from.Read(buf) {
				packets <- packet{slices.Clone(buf[:n]), time.Now().Add(delay + time.Duration(chance.Float64()*float64(jitter)))}
			}
		})
		links.Go(func() {
			defer to.Close()
			for p := range packets {
				time.Sleep(time.Until(p.due))
				_, _ = to.Write(p.data)
			}
		})
	}
	direct := s.dial
	s.dial = func(ctx context.Context, network, addr string) (net.Conn, error) {
		server, err := direct(ctx, network, addr)
		near, far := net.Pipe()
		carry(far, server, 1)
		carry(server, far, 2)
		return near, err
	}
	return s
}

// request gets a path with the given pairs of headers.
func (s site) request(path string, headers ...string) (status int, answer string) {
	s.t.Helper()
	r, err := http.NewRequest(http.MethodGet, s.url+path, nil)
	must(s.t, err)
	for pair := range slices.Chunk(headers, 2) {
		r.Header.Set(pair[0], pair[1])
	}
	r.Host, r.Close = r.Header.Get("Host"), true
	response, err := (&http.Client{Transport: &http.Transport{DialContext: s.dial}}).Do(r)
	must(s.t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	must(s.t, err)
	return response.StatusCode, string(data)
}

func (s site) get(path string) string {
	s.t.Helper()
	_, answer := s.request(path)
	return answer
}

func (s site) socket(path string) (*websocket.Conn, error) {
	dialer := websocket.Dialer{NetDialContext: s.dial, HandshakeTimeout: patience}
	conn, response, err := dialer.Dial("ws"+strings.TrimPrefix(s.url, "http")+path, nil)
	if response != nil {
		response.Body.Close()
	}
	return conn, err
}

// A client is a websocket that is always read, as a browser's is.
type client struct {
	t        testing.TB
	conn     *websocket.Conn
	messages chan message
	closed   error // why messages was
	writing  sync.Mutex
	heard    []message // all that has been taken from messages
	joined   protocol.Joined
}

type message struct {
	protocol.Event
	raw  []byte
	game gameplay.View
	at   time.Time
}

func decode(data []byte) message {
	m := message{raw: data, at: time.Now()}
	if json.Unmarshal(data, &m.Event) == nil && m.View != nil {
		_ = json.Unmarshal(m.View, &m.game) // a test that needs it fails without it
	}
	return m
}

func (s site) connect(path string) *client {
	s.t.Helper()
	conn, err := s.socket(path)
	must(s.t, err)
	c := &client{t: s.t, conn: conn, messages: make(chan message, 4096)}
	go func() {
		defer close(c.messages)
		for c.closed == nil {
			var data []byte
			if _, data, c.closed = conn.ReadMessage(); c.closed == nil {
				c.messages <- decode(data)
			}
		}
	}()
	s.t.Cleanup(func() { conn.Close() })
	return c
}

// ask sends a join on a new socket.
func (s site) ask(j protocol.Join) *client {
	s.t.Helper()
	c := s.connect(protocol.PlayPath)
	c.send(protocol.Request{Type: protocol.TypeJoin, Join: j})
	return c
}

func (s site) join(j protocol.Join) *client {
	s.t.Helper()
	c := s.ask(j)
	c.next(protocol.TypeJoined)
	return c
}

func (c *client) write(kind int, data []byte) {
	c.writing.Lock()
	defer c.writing.Unlock()
	_ = c.conn.WriteMessage(kind, data) // the reader finds out that a socket is closed
}

func (c *client) send(r protocol.Request) {
	data, _ := json.Marshal(r)
	c.write(websocket.TextMessage, data)
}

func (c *client) ready()           { c.send(protocol.Request{Type: protocol.TypeReady}) }
func (c *client) move(move string) { c.send(protocol.Request{Type: protocol.TypeMove, Move: move}) }

func (c *client) frame(kind protocol.Kind, at protocol.Millis, jpeg []byte) {
	c.write(websocket.BinaryMessage, protocol.Frame{Kind: kind, Time: at, Body: jpeg}.Bytes())
}

// until returns the next message that is wanted.
func (c *client) until(what string, wanted func(message) bool) message {
	c.t.Helper()
	timeout := time.After(patience)
	for {
		select {
		case m, open := <-c.messages:
			if !open {
				c.t.Fatalf("waiting for %s: %v", what, c.closed)
			}
			c.heard = append(c.heard, m)
			if m.Joined != nil {
				c.joined = *m.Joined
			}
			if wanted(m) {
				return m
			}
			if m.Error != nil && m.Error.Code == protocol.Unavailable {
				c.t.Fatalf("waiting for %s: %v", what, m.Error)
			}
		case <-timeout:
			c.t.Fatalf("no %s came, in %d messages", what, len(c.heard))
		}
	}
}

func (c *client) next(t protocol.Type) message {
	c.t.Helper()
	return c.until(string(t), func(m message) bool { return m.Type == t })
}

func (c *client) refusal() protocol.Code {
	c.t.Helper()
	return c.next(protocol.TypeError).Error.Code
}

func (c *client) phase(p protocol.Phase) *protocol.Room {
	c.t.Helper()
	return c.until("phase "+string(p), func(m message) bool { return m.Room != nil && m.Room.Phase == p }).Room
}

// turn waits for the chance to move in a round.
func (c *client) turn(round int) message {
	c.t.Helper()
	return c.until("a turn", func(m message) bool { return m.game.Round == round && len(m.game.Ask.Buttons) > 0 })
}

func (c *client) ending() gameplay.View {
	c.t.Helper()
	return c.until("the end", func(m message) bool { return m.game.Phase == gameplay.Over }).game
}

// settle returns once the server has read all that the client has sent.
func (c *client) settle() {
	c.t.Helper()
	c.send(protocol.Request{Type: protocol.TypePing})
	c.next(protocol.TypePong)
}

// closeCode waits for the socket to close.
func (c *client) closeCode() int {
	for m := range c.messages {
		c.heard = append(c.heard, m)
	}
	if closed, ok := c.closed.(*websocket.CloseError); ok { //nolint:errorlint // it is never wrapped
		return closed.Code
	}
	return 0
}

func friend(game, pace, format string) protocol.Join {
	return protocol.Join{Room: "den", Settings: protocol.Settings{Game: game, Pace: pace, Format: format}}
}

// playOut plays a match of rps by throw in which the first always wins.
func playOut(winner, loser *client, rounds int) gameplay.View {
	winner.t.Helper()
	winner.ready()
	loser.ready()
	for round := 1; round <= rounds; round++ {
		winner.turn(round)
		winner.move("paper")
		loser.turn(round)
		loser.move("rock")
	}
	return winner.ending()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func contains(t testing.TB, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Errorf("no %q in %.2000s", want, text)
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never: %s", what)
		}
	}
}
