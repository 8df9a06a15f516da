package vision_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/mannequin"
)

func BenchmarkHands(b *testing.B) { benchmarkScript(b, throwing, "rock", "paper", "scissors") }
func BenchmarkArms(b *testing.B)  { benchmarkScript(b, withArms, "reload", "block", "shoot") }
func BenchmarkEyes(b *testing.B)  { benchmarkScript(b, eyesOnly, "open", "blink") }

// benchmarkScript reads one mannequin at the full rate, and then two that do the same side by side.
func benchmarkScript(b *testing.B, q vision.Query, labels ...string) {
	clip := func() frame.Source { return given(mannequin.NewClip(30, fixture.Steps(labels...)...))(b) }
	for i, source := range []frame.Source{clip(), fixture.Pair(clip(), clip())} {
		var frames []*frame.Frame
		fixture.Each(b, source, func(f *frame.Frame) { frames = append(frames, f.Clone()) })
		q.Players = i + 1
		b.Run(fmt.Sprint("players=", q.Players), func(b *testing.B) {
			stream := recognizer(b, vision.Options{}).NewStream(q)
			stream.SetFullRate(true)
			given(stream.Read(frames[0]))(b) // loads the networks
			for n := 1; b.Loop(); n++ {
				f := frames[n%len(frames)]
				f.Time = time.Duration(n) * time.Second / 30
				given(stream.Read(f))(b)
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
		})
	}
}
