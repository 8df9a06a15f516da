package workers_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/handplay/handplay/internal/cli/remote"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision/frame"
)

const (
	frameGap   = time.Second / fixture.FPS
	warmFrames = 2 * fixture.FPS
	loadFrames = warmFrames + 20*fixture.FPS
)

var cameraPlayers = flag.Int("cameras", 26, "players in BenchmarkCameraPlayers")

// BenchmarkCameraPlayers has many clients each send 640x480 frames of a player at 15 a second,
// for 20 s after a warm-up. The delay is from a frame's capture to its label; a frame that
// the server drops waits for the label of a later one.
func BenchmarkCameraPlayers(b *testing.B) {
	clip := noisyClip(b, "rock", "paper", "none", "scissors", "spock", "lizard")
	dial, players := serve(b), *cameraPlayers
	// The networks load for the first frame, and are no part of what a player costs.
	first := dial()
	if err := send(first, 0, clip[0]); err != nil {
		b.Fatal(err)
	}
	if _, err := receive(first); err != nil {
		b.Fatal(err)
	}
	first.Close()

	for b.Loop() {
		before := residentMB()
		all := make([]player, players)
		var running sync.WaitGroup
		began := time.Now()
		for i := range all {
			p := &all[i]
			p.conn, p.start = dial(), began.Add(warmFrames*frameGap*time.Duration(i)/time.Duration(players+1))
			running.Go(func() { p.film(clip, i*len(clip)/players) })
			running.Go(func() { p.listen(b) })
		}
		if running.Wait(); b.Failed() {
			return
		}
		if before > 0 {
			b.ReportMetric((residentMB()-before)/float64(players), "MB/player")
		}
		var delays []time.Duration
		fewest := loadFrames
		for _, p := range all {
			p.conn.Close()
			delays, fewest = append(delays, p.delays[warmFrames:]...), min(fewest, p.read)
		}
		slices.Sort(delays)
		b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "ms-median")
		b.ReportMetric(delays[len(delays)*95/100].Seconds()*1000, "ms-p95")
		b.ReportMetric(float64(fewest)*fixture.FPS/loadFrames, "fps-of-slowest")
	}
}

type player struct {
	conn   *remote.Conn
	start  time.Time
	delays []time.Duration // by frame
	read   int
}

func (p *player) film(clip [][]byte, from int) {
	for n := range loadFrames {
		captured := frameGap * time.Duration(n)
		time.Sleep(time.Until(p.start.Add(captured)))
		if send(p.conn, captured, clip[(from+n)%len(clip)]) != nil {
			return
		}
	}
}

func (p *player) listen(b *testing.B) {
	for ; len(p.delays) < loadFrames; p.read++ {
		r, err := receive(p.conn)
		if err != nil {
			b.Error(err)
			p.conn.Close()
			return
		}
		for captured := frameGap * time.Duration(len(p.delays)); captured < r.Time.Duration()+frameGap/2; captured += frameGap {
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
		if err != nil {
			b.Fatal(err)
		}
		jpegs = append(jpegs, jpeg)
	})
	return jpegs
}

// residentMB is the memory that the process holds, the networks' included, or 0 off Linux.
func residentMB() float64 {
	debug.FreeOSMemory()
	statm, _ := os.ReadFile("/proc/self/statm")
	var size, resident int
	if _, err := fmt.Sscan(string(statm), &size, &resident); err != nil {
		return 0
	}
	return float64(resident*os.Getpagesize()) / 1e6
}
