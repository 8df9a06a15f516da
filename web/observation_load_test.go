package web_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/testutil/fixture"
)

var observingPlayers = flag.Int("observers", 2000, "players in BenchmarkObservingPlayers")

const (
	observeFor = 20 * time.Second
	// A frame's time is cut into slots, and the players of one slot send together.
	sendSlots = 16
)

// BenchmarkObservingPlayers has players each send 15 observations a second, of a hand that changes
// its shape every second, in a match on the beat against Kool A.I. The server is another process, and
// keeps records. The delay is from the time at which an observation was due to its reading's arrival.
func BenchmarkObservingPlayers(b *testing.B) {
	clip := observe(b, "rock", "paper", "scissors")
	server := spawn(b, childConfig{DataDir: b.TempDir(), Recognize: true})
	for b.Loop() {
		var load observingLoad
		for range *observingPlayers {
			load.add(b, server.site)
		}
		reportCores := server.measureCores(b)
		load.run(clip)
		reportCores()
		load.close()
		reportDelays(b, load.delays)
		b.ReportMetric(float64(load.bytes.Load())/1000/observeFor.Seconds()/float64(*observingPlayers), "kB/s/player")
	}
}

type observingLoad struct {
	conns     []*websocket.Conn
	listening sync.WaitGroup
	bytes     atomic.Int64 // in both directions

	mu     sync.Mutex
	delays []time.Duration
}

var loadEpoch = time.Now()

func (l *observingLoad) add(b *testing.B, s site) {
	conn, err := s.socket(protocol.PlayPath)
	must(b, err)
	must(b, conn.WriteJSON(protocol.Request{Type: protocol.TypeJoin, Join: protocol.Join{Settings: protocol.Settings{Game: "rps", Pace: "beat", Format: "rounds:99"}}}))
	must(b, conn.WriteJSON(protocol.Request{Type: protocol.TypeCamera, On: true, Observes: true}))
	l.conns = append(l.conns, conn)
	l.listening.Go(func() {
		for _, data, err := conn.ReadMessage(); err == nil; _, data, err = conn.ReadMessage() {
			l.bytes.Add(int64(len(data)))
			var event struct {
				Reading struct{ Time protocol.Millis }
			}
			if bytes.HasPrefix(data, []byte(`{"type":"error"`)) {
				b.Errorf("%s", data)
			} else if bytes.HasPrefix(data, []byte(`{"type":"reading"`)) && json.Unmarshal(data, &event) == nil {
				l.mu.Lock()
				l.delays = append(l.delays, time.Since(loadEpoch)-event.Reading.Time.Duration())
				l.mu.Unlock()
			}
		}
	})
}

func (l *observingLoad) run(clip [][]byte) {
	start := time.Since(loadEpoch)
	for tick := range int(observeFor/frameGap) * sendSlots {
		due, frame := start+frameGap*time.Duration(tick)/sendSlots, tick/sendSlots
		time.Sleep(due - time.Since(loadEpoch))
		for i := tick % sendSlots; i < len(l.conns); i += sendSlots {
			if frame == i/sendSlots%(4*fixture.FPS) { // the matches start over one round's time
				_ = l.conns[i].WriteJSON(protocol.Request{Type: protocol.TypeReady})
			}
			data := protocol.Frame{Kind: protocol.Observed, Time: protocol.ToMillis(due), Body: clip[(i+frame)%len(clip)]}.Bytes()
			l.bytes.Add(int64(len(data)))
			_ = l.conns[i].WriteMessage(websocket.BinaryMessage, data) // a closed socket has been sent an error
		}
	}
}

func (l *observingLoad) close() {
	for _, conn := range l.conns {
		conn.Close()
	}
	l.listening.Wait()
}
