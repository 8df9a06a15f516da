package play

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/handplay/handplay/internal/player"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
)

// cameraReader reads a camera on a goroutine of its own. Until it is started its channels are nil.
type cameraReader struct {
	readings chan timedReading
	ended    chan error
	fullRate atomic.Bool

	cancel  context.CancelFunc
	running sync.WaitGroup
}

type timedReading struct {
	vision.Reading
	captured time.Time
}

// start passes each frame to use, with the time of its capture.
func (c *cameraReader) start(ctx context.Context, camera frame.Source, use func(context.Context, *frame.Frame, time.Time) error) {
	ctx, c.cancel = context.WithCancel(ctx)
	ended := make(chan error, 1)
	c.ended = ended
	c.running.Go(func() {
		var f frame.Frame
		var origin time.Time // of the frames' times, by the frame that came quickest
		for ctx.Err() == nil {
			err := camera.Read(&f)
			if err == nil {
				if o := time.Now().Add(-f.Time); origin.IsZero() || o.Before(origin) {
					origin = o
				}
				err = use(ctx, &f, origin.Add(f.Time))
			}
			if err != nil {
				ended <- err
				return
			}
		}
	})
}

// recognize starts to send the reading of each frame on c.readings.
func (c *cameraReader) recognize(ctx context.Context, camera frame.Source, stream *vision.Stream) {
	c.readings = make(chan timedReading)
	c.start(ctx, camera, func(ctx context.Context, f *frame.Frame, captured time.Time) error {
		stream.SetFullRate(c.fullRate.Load())
		reading, err := stream.Read(f)
		if err != nil {
			return err
		}
		select {
		case c.readings <- timedReading{reading, captured}:
		case <-ctx.Done():
		}
		return nil
	})
}

// timeout is the driver's, if frames are being recognised. A player at the keys has none to wait for.
func (c *cameraReader) timeout(driver *player.Driver) <-chan time.Time {
	if c.readings == nil {
		return nil
	}
	return driver.Timeout()
}

// stop returns once the camera is no longer being read.
func (c *cameraReader) stop() {
	if c.cancel != nil {
		c.cancel()
		c.running.Wait()
	}
}

// staleFrame is the age at which a camera would have replaced a frame.
const staleFrame = 100 * time.Millisecond

// RealTime makes a camera of a video: from the first Read on, each frame comes
// at its own time, and a slow reader misses some.
func RealTime(ctx context.Context, video frame.Source) frame.Source {
	return &realTime{Source: video, done: ctx.Done()}
}

type realTime struct {
	frame.Source
	done   <-chan struct{}
	origin time.Time
}

func (r *realTime) Read(into *frame.Frame) error {
	for behind := time.Duration(1<<63 - 1); ; {
		if err := r.Source.Read(into); err != nil {
			return err
		}
		if r.origin.IsZero() {
			r.origin = time.Now().Add(-into.Time)
		}
		late := time.Since(r.origin.Add(into.Time))
		// Dropping frames is no use if it does not make up time.
		if late > staleFrame && late < behind {
			behind = late
			continue
		}
		select {
		case <-time.After(-late):
			return nil
		case <-r.done:
			return context.Canceled
		}
	}
}
