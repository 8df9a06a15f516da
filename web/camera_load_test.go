package web_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision/frame"
)

const (
	warmFrames = 2 * fixture.FPS
	loadFrames = warmFrames + 20*fixture.FPS
)

var cameraPlayers = flag.Int("cameras", 32, "players in BenchmarkCameraPlayers")

// BenchmarkCameraPlayers has many clients each send 640x480 frames of a player at 15 a second,
// for 20 s after a warm-up. The delay is from a frame's capture to its label; a frame that
// the server drops waits for the label of a later one. The server is another process.
func BenchmarkCameraPlayers(b *testing.B) {
	clip := noisyClip(b, "rock", "paper", "none", "scissors", "spock", "lizard")
	server := spawn(b, childConfig{Recognize: true})
	// film returns the players once each has had a label for so many frames.
	film := func(players, frames int) []cameraPlayer {
		all, began := make([]cameraPlayer, players), time.Now()
		var running sync.WaitGroup
		for i := range all {
			conn, err := server.socket(protocol.StreamPath + "?game=rpsls")
			must(b, err)
			all[i] = cameraPlayer{conn: conn, frames: frames, start: began.Add(warmFrames * frameGap * time.Duration(i) / time.Duration(players+1))}
			running.Go(func() { all[i].send(clip, i*len(clip)/players) })
			running.Go(func() { all[i].listen(b) })
		}
		running.Wait()
		return all
	}
	film(1, 1) // the networks load for the first frame, and are no part of what a player costs
	for b.Loop() {
		reportCores := server.measureCores(b)
		all := film(*cameraPlayers, loadFrames)
		if reportCores(); b.Failed() {
			return
		}
		var delays []time.Duration
		fewest := loadFrames
		for _, p := range all {
			delays, fewest = append(delays, p.delays[warmFrames:]...), min(fewest, p.read)
		}
		reportDelays(b, delays)
		b.ReportMetric(float64(fewest)*fixture.FPS/loadFrames, "fps-of-slowest")
	}
}

func reportDelays(b *testing.B, delays []time.Duration) {
	slices.Sort(delays)
	b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "ms-median")
	b.ReportMetric(delays[len(delays)*95/100].Seconds()*1000, "ms-p95")
}

type cameraPlayer struct {
	conn         *websocket.Conn
	start        time.Time
	frames, read int
	delays       []time.Duration // by frame
}

func (p *cameraPlayer) send(clip [][]byte, from int) {
	for n := range p.frames {
		captured := frameGap * time.Duration(n)
		time.Sleep(time.Until(p.start.Add(captured)))
		data := protocol.Frame{Kind: protocol.Camera, Time: protocol.ToMillis(captured), Body: clip[(from+n)%len(clip)]}.Bytes()
		if p.conn.WriteMessage(websocket.BinaryMessage, data) != nil {
			return
		}
	}
}

func (p *cameraPlayer) listen(b *testing.B) {
	defer p.conn.Close()
	for len(p.delays) < p.frames {
		var event struct {
			Error   *protocol.Error
			Reading *struct{ Time protocol.Millis }
		}
		if err := p.conn.ReadJSON(&event); err != nil || event.Error != nil {
			b.Error(err, event.Error)
			return
		} else if event.Reading == nil {
			continue
		}
		p.read++
		for captured := frameGap * time.Duration(len(p.delays)); captured < event.Reading.Time.Duration()+frameGap/2; captured += frameGap {
			p.delays = append(p.delays, time.Since(p.start.Add(captured)))
		}
	}
}

// noisyClip gives the mannequin's frames a sensor's noise, so that no two are the same.
func noisyClip(b *testing.B, labels ...string) (jpegs [][]byte) {
	noise := rand.New(rand.NewPCG(1, 1))
	fixture.Each(b, fixture.Source(b, fixture.Steps(labels...)...), func(f *frame.Frame) {
		for i, v := range f.Pix {
			f.Pix[i] = byte(max(0, min(255, int(v)+noise.IntN(9)-4)))
		}
		jpeg, err := f.JPEG(75)
		must(b, err)
		jpegs = append(jpegs, jpeg)
	})
	return jpegs
}
