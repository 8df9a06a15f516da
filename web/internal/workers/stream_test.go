package workers_test

import (
	"log/slog"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/handplay/handplay/internal/cli/remote"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/web"
)

const patience = 5 * time.Minute

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// serve starts a real server, and returns a function that opens a recognition socket to it.
func serve(t testing.TB) (dial func() *remote.Conn) {
	t.Helper()
	server, err := web.New(web.Options{
		Recognizer: func() (*vision.Recognizer, error) { return vision.Open(vision.Options{}) },
		Log:        slog.New(slog.DiscardHandler),
	})
	if err != nil {
		t.Fatal(err)
	}
	front := httptest.NewServer(server)
	t.Cleanup(func() {
		server.Close()
		front.Close()
	})
	return func() *remote.Conn {
		conn, err := remote.Dial(t.Context(), remote.Server{URL: front.URL}, protocol.StreamPath+"?game=rpsls")
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { conn.Close() })
		return conn
	}
}

func send(conn *remote.Conn, captured time.Duration, jpeg []byte) error {
	return conn.SendFrame(protocol.Frame{Kind: protocol.Camera, Time: protocol.ToMillis(captured), Body: jpeg})
}

func receive(conn *remote.Conn) (*protocol.Reading, error) {
	for {
		switch event, err := conn.Read(patience); {
		case err != nil:
			return nil, err
		case event.Error != nil:
			return nil, event.Error
		case event.Reading != nil:
			return event.Reading, nil
		}
	}
}

func TestEightClientsNeverGetEachOthersLabels(t *testing.T) {
	dial := serve(t)
	var clients sync.WaitGroup
	defer clients.Wait()
	for i, label := range []string{"rock", "paper", "scissors", "lizard", "spock", "none", "rock", "paper"} {
		picture := fixture.Picture(t, label)
		if i >= 6 {
			picture = picture.Mirrored()
		}
		jpeg, err := picture.JPEG(85)
		if err != nil {
			t.Fatal(err)
		}
		conn := dial()
		clients.Go(func() {
			for n := range 20 {
				// No two clients share a capture time, so a stray reading shows even with the right label.
				captured := time.Duration(i)*time.Hour + time.Duration(n)*66*time.Millisecond
				if err := send(conn, captured, jpeg); err != nil {
					t.Error(err)
					return
				}
				if r, err := receive(conn); err != nil || r.Label != label || r.Time != protocol.ToMillis(captured) {
					t.Errorf("client %d showed %s at %v, and got %+v, %v", i, label, captured, r, err)
					return
				}
			}
		})
	}
}
