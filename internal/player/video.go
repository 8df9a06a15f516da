package player

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/detect"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/gesture"
)

// PlayVideo plays a recording as fast as it can be read. Its timestamps are the match's clock, whose
// zero must be the zero Time. Before and after each frame it calls update, which brings the match and
// the prompt up to that time. It returns update's first error, or io.EOF when the recording ends.
func (d *Driver) PlayVideo(ctx context.Context, video frame.Source, stream *vision.Stream, update func(time.Duration, *Feedback) error) error {
	var f frame.Frame
	for ctx.Err() == nil {
		if err := video.Read(&f); err != nil {
			if errors.Is(err, io.EOF) {
				d.flush()
			}
			return err
		}
		if deadline, awaited := d.throwDeadline(); awaited && f.Time > deadline {
			d.EndThrow()
		}
		if err := update(f.Time, nil); err != nil {
			return err
		}
		captured := d.zero.Add(f.Time)
		stream.SetFullRate(d.NeedsFullRate(captured))
		reading, err := stream.Read(&f)
		if err != nil {
			return err
		}
		reading.Repeated = false // compression repeats pictures, and a file cannot freeze
		for i := range reading.Players {
			reading.Players[i].Repeated = false
		}
		if err := update(f.Time, new(d.HandleReading(reading, captured))); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// flush plays the moves that the end of a recording cut short.
func (d *Driver) flush() {
	seen := true
	for i, s := range d.seats {
		d.handleGesture(i, detect.Events{Move: s.detector.Flush()}, 0, 0)
		if s.throw != nil {
			move, _ := s.throw.Result()
			seen = seen && move != gesture.None
		}
	}
	if _, awaited := d.awaited(); awaited && seen {
		d.EndThrow()
	}
	for d.bothWatch(gameplay.WatchGesture) {
		verdict, ok := d.pair.Flush()
		if !ok {
			return
		}
		d.playVerdict(verdict, 0)
	}
}
