package web_test

import (
	"bytes"
	"context"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/testutil/fixture"
)

// BenchmarkUploadsBesideAPlayer sends 16 large pictures at once to a server in another process,
// while a player streams 15 frames a second to it. It reports the player's longest wait between two
// readings, and the server's peak memory.
func BenchmarkUploadsBesideAPlayer(b *testing.B) {
	const uploads = 16
	for _, c := range []struct {
		name, ffmpeg string
		padding      int // bytes after the picture
	}{
		{"80MP.jpg", "-vf scale=10320:7740,noise=alls=7 -q:v 3", 0},
		{"70MP.png", "-vf scale=9660:7245:flags=neighbor", 30 << 20}, // the most memory that is allowed
	} {
		b.Run(c.name, func(b *testing.B) {
			path := filepath.Join(b.TempDir(), c.name)
			args := append([]string{"-i", fixture.PictureFile(b, "paper")}, strings.Fields(c.ffmpeg)...)
			must(b, exec.CommandContext(b.Context(), "ffmpeg", append(args, path)...).Run())
			picture, err := os.ReadFile(path)
			must(b, err)
			picture = append(picture, make([]byte, c.padding)...)
			server := spawn(b, childConfig{Recognize: true})

			var longest time.Duration
			var read atomic.Int64
			for b.Loop() {
				ctx, stop := context.WithCancel(b.Context())
				gap := watchGaps(ctx, server.connect(protocol.StreamPath+"?game=rps"))
				var sending sync.WaitGroup
				for range uploads {
					sending.Go(func() {
						if response, err := http.Post(server.url+"/v1/recognize", "", bytes.NewReader(picture)); err == nil {
							read.Add(map[int]int64{http.StatusOK: 1}[response.StatusCode])
							response.Body.Close()
						}
					})
				}
				sending.Wait()
				stop()
				longest = max(longest, <-gap)
			}
			b.ReportMetric(float64(len(picture))/1e6, "picture-MB")
			b.ReportMetric(float64(read.Load())/float64(b.N), "uploads-read")
			b.ReportMetric(longest.Seconds()*1000, "longest-gap-ms")
			b.ReportMetric(server.peakMB(), "server-peak-MB")
		})
	}
}

// watchGaps streams frames until ctx is done, and then gives the longest time without a reading.
func watchGaps(ctx context.Context, c *client) <-chan time.Duration {
	frames := [][]byte{fixture.JPEG(c.t, "rock"), fixture.JPEG(c.t, "paper")}
	c.frame(protocol.Camera, 0, frames[0])
	began := c.next(protocol.TypeReading).at // the networks have loaded
	result := make(chan time.Duration)
	go func() {
		last, longest := began, time.Duration(0)
		for n, tick := 0, time.Tick(time.Second/fixture.FPS); ; {
			select {
			case now := <-tick:
				n++
				c.frame(protocol.Camera, protocol.ToMillis(now.Sub(began)), frames[n%2])
			case m := <-c.messages:
				if m.Reading != nil {
					last, longest = m.at, max(longest, m.at.Sub(last))
				}
			case <-ctx.Done():
				result <- max(longest, time.Since(last))
				return
			}
		}
	}()
	return result
}
