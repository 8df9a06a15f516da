package web_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
)

var loadPlayers = flag.Int("players", 5000, "how many players BenchmarkButtonMatches holds")

const (
	loadRounds = 8
	// loadRamp spreads the matches' starts over two rounds, as people do not all begin together.
	loadRamp = 8600 * time.Millisecond
)

// BenchmarkButtonMatches plays matches on the beat between pairs of sockets, against a server in
// another process that records them. Lateness is as the players find it, so it includes their own.
func BenchmarkButtonMatches(b *testing.B) {
	server := spawn(b, childConfig{DataDir: b.TempDir()})
	var late []time.Duration
	lost := 0
	for run := 0; b.Loop(); run++ {
		var mu sync.Mutex
		var playing, seated sync.WaitGroup
		start := make(chan struct{})
		for i := range *loadPlayers &^ 1 {
			seated.Add(1)
			playing.Go(func() {
				p := loadPlayer{move: []string{"rock", "paper"}[i%2]}
				err := p.play(server.site, fmt.Sprint(run, "-", i/2), func() {
					seated.Done()
					<-start
					time.Sleep(loadRamp * time.Duration(i/2*2) / time.Duration(*loadPlayers))
				})
				mu.Lock()
				defer mu.Unlock()
				if err != nil {
					b.Error(err)
				}
				late, lost = append(late, p.lateness()...), lost+loadRounds-p.rounds
			})
			if i%100 == 99 {
				seated.Wait() // or the listener's backlog would overflow
			}
		}
		seated.Wait()
		close(start)
		playing.Wait()
	}

	peak := server.peakMB()
	server.terminate()
	if len(late) == 0 {
		b.Fatal("no match began")
	}
	slices.Sort(late)
	b.ReportMetric(peak, "server-peak-MB")
	b.ReportMetric((server.cmd.ProcessState.UserTime() + server.cmd.ProcessState.SystemTime()).Seconds(), "server-cpu-s")
	b.ReportMetric(late[len(late)/2].Seconds()*1000, "p50-late-ms")
	b.ReportMetric(late[len(late)*99/100].Seconds()*1000, "p99-late-ms")
	b.ReportMetric(float64(lost), "rounds-lost")
}

type loadPlayer struct {
	move   string
	rounds int         // that came out as they should
	epoch  time.Time   // when the match's clock read zero, by the quickest message
	beats  []time.Time // when it read zero, by each call of the count
}

func (p *loadPlayer) play(s site, room string, seated func()) error {
	conn, err := s.socket(protocol.PlayPath)
	if err != nil {
		seated()
		return err
	}
	defer conn.Close()
	join := friend("rps", "beat", fmt.Sprint("rounds:", loadRounds))
	join.Room = room
	// The socket is read from the start, to answer pings while the others take their seats.
	done := make(chan error)
	ready := make(chan struct{})
	go func() {
		done <- p.listen(conn.ReadMessage, func() error {
			<-ready
			return conn.WriteJSON(protocol.Request{Type: protocol.TypeMove, Move: p.move})
		})
	}()
	err = errors.Join(conn.SetReadDeadline(time.Now().Add(patience)), conn.WriteJSON(protocol.Request{Type: protocol.TypeJoin, Join: join}))
	seated()
	err = errors.Join(err, conn.WriteJSON(protocol.Request{Type: protocol.TypeReady}))
	close(ready)
	return errors.Join(err, <-done)
}

func (p *loadPlayer) listen(read func() (int, []byte, error), throw func() error) error {
	for call := ""; ; {
		_, data, err := read()
		arrived := time.Now()
		var event struct {
			Now   protocol.Millis
			Error *protocol.Error
			View  *struct {
				Phase   gameplay.Phase
				Message string
				Now     gameplay.Instant
				Last    struct{ You, Opponent string }
			}
		}
		if err == nil {
			err = json.Unmarshal(data, &event)
		}
		switch {
		case err != nil:
			return err
		case event.Error != nil:
			return event.Error
		case event.View == nil || event.View.Message == call && event.View.Phase != gameplay.Over:
			continue
		}
		view := event.View
		call = view.Message
		if epoch := arrived.Add(-event.Now.Duration()); p.epoch.IsZero() || epoch.Before(p.epoch) {
			p.epoch = epoch
		}
		if view.Phase == gameplay.Counting || view.Phase == gameplay.Playing {
			p.beats = append(p.beats, arrived.Add(-view.Now.Duration()))
		}
		switch view.Phase {
		case gameplay.Playing:
			err = throw()
		case gameplay.Revealing:
			p.count(view.Last.You, view.Last.Opponent)
		case gameplay.Over:
			p.count(view.Last.You, view.Last.Opponent) // the last round has no reveal of its own
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func (p *loadPlayer) count(you, opponent string) {
	if you == p.move && opponent != gameplay.None {
		p.rounds++
	}
}

func (p *loadPlayer) lateness() []time.Duration {
	late := make([]time.Duration, len(p.beats))
	for i, beat := range p.beats {
		late[i] = max(beat.Sub(p.epoch), 0)
	}
	return late
}
