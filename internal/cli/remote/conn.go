// Package remote is the client's side of the server's protocol: a bare
// connection, and a seat in a room that outlasts its connections.
package remote

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/handplay/handplay/internal/protocol"
)

const (
	dialTimeout  = 30 * time.Second
	writeTimeout = 30 * time.Second
	// maxEventBytes is far above any view, and only keeps a false server from filling memory.
	maxEventBytes = 1 << 20
)

// Server is where to connect.
type Server struct {
	URL      string // such as https://example.org:8443
	Insecure bool   // accept any certificate, such as the one that serve --lan makes
}

// ParseLink splits a room's link into its server and its name.
func ParseLink(link string) (server Server, room string, err error) {
	full := strings.TrimSpace(link)
	if !strings.Contains(full, "://") {
		full = "http://" + full
	}
	notALink := fmt.Errorf("%q is not a room's link, which looks like http://HOST:8080/r/NAME", link)
	u, err := url.Parse(full)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return Server{}, "", notALink
	}
	path := strings.TrimRight(u.Path, "/")
	i := strings.LastIndex(path, protocol.RoomPrefix)
	if i < 0 {
		return Server{}, "", notALink
	}
	base := url.URL{Scheme: u.Scheme, Host: u.Host, Path: path[:i]}
	room = path[i+len(protocol.RoomPrefix):]
	return Server{URL: base.String()}, room, protocol.CheckRoom(room)
}

// Link returns the link of a room.
func (s Server) Link(room string) string { return s.URL + protocol.RoomPrefix + url.PathEscape(room) }

// Conn is one websocket. One goroutine may read it while any number send.
type Conn struct {
	socket  *websocket.Conn
	writing sync.Mutex
}

// Dial opens the websocket at path, which may have a query. If the server
// refuses, the error is its *protocol.Error.
func Dial(ctx context.Context, server Server, path string) (*Conn, error) {
	dialer := websocket.Dialer{
		Proxy:            http.ProxyFromEnvironment,
		HandshakeTimeout: dialTimeout,
		TLSClientConfig:  &tls.Config{InsecureSkipVerify: server.Insecure},
	}
	socket, response, err := dialer.DialContext(ctx, "ws"+strings.TrimPrefix(server.URL, "http")+path, nil)
	if response != nil {
		defer response.Body.Close()
	}
	switch {
	case err == nil:
		socket.SetReadLimit(maxEventBytes)
		return &Conn{socket: socket}, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return nil, fmt.Errorf("%s: %w (if it is a server that you trust, started with --lan, add --insecure)", server.URL, err)
	case response == nil:
		return nil, fmt.Errorf("cannot reach %s (is handplay serve running there?): %w", server.URL, err)
	}
	var refusal protocol.Event
	if json.NewDecoder(response.Body).Decode(&refusal) == nil && refusal.Error != nil {
		return nil, refusal.Error
	}
	return nil, fmt.Errorf("%s answered %q, which a handplay server would not: check the link", server.URL, response.Status)
}

// Send writes a JSON message.
func (c *Conn) Send(request protocol.Request) error {
	data, err := json.Marshal(request)
	if err != nil {
		return err
	}
	return c.write(websocket.TextMessage, data)
}

// SendFrame writes a picture.
func (c *Conn) SendFrame(f protocol.Frame) error {
	return c.write(websocket.BinaryMessage, f.Bytes())
}

func (c *Conn) write(kind int, data []byte) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	if err := c.socket.SetWriteDeadline(time.Now().Add(writeTimeout)); err != nil {
		return err
	}
	return c.socket.WriteMessage(kind, data)
}

// Read waits at most timeout for the next JSON message, skipping relayed
// pictures. The server's pings are answered only while a Read waits.
func (c *Conn) Read(timeout time.Duration) (protocol.Event, error) {
	var event protocol.Event
	if err := c.socket.SetReadDeadline(time.Now().Add(timeout)); err != nil {
		return event, err
	}
	for {
		kind, data, err := c.socket.ReadMessage()
		if err != nil {
			return event, err
		}
		if kind == websocket.TextMessage {
			err := json.Unmarshal(data, &event)
			return event, err
		}
	}
}

// Close drops the connection, as a lost network would.
func (c *Conn) Close() error { return c.socket.Close() }
