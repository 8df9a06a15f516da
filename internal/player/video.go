package player

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/vision"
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
		if d.throw != nil && f.Time > d.throwDeadline() {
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
		if err := update(f.Time, new(d.HandleReading(reading, captured))); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// flush plays the move that the end of a recording cut short, if there is one.
func (d *Driver) flush() {
	if move := d.detector.Flush(); move != "" && d.prompt.Ask.Watch == gameplay.WatchGesture {
		d.play(d.input(gameplay.Move, move, 0))
	} else if d.throw != nil {
		if move, _ := d.throw.Result(); move != gesture.None {
			d.EndThrow()
		}
	}
}
