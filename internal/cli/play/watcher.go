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

// watcher reads a camera on a goroutine of its own. Until it is started its channels are nil.
type watcher struct {
	sights chan player.Sight
	ended  chan error
	hurry  atomic.Bool

	cancel  context.CancelFunc
	running sync.WaitGroup
}

// start passes each frame to use, with the time of its capture.
func (w *watcher) start(ctx context.Context, camera frame.Source, use func(context.Context, *frame.Frame, time.Time) error) {
	ctx, w.cancel = context.WithCancel(ctx)
	ended := make(chan error, 1)
	w.ended = ended
	w.running.Go(func() {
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

// recognize starts to send what is seen in each frame on w.sights.
func (w *watcher) recognize(ctx context.Context, camera frame.Source, stream *vision.Stream) {
	w.sights = make(chan player.Sight)
	w.start(ctx, camera, func(ctx context.Context, f *frame.Frame, captured time.Time) error {
		stream.Hurry(w.hurry.Load())
		reading, err := stream.Read(f)
		if err != nil {
			return err
		}
		select {
		case w.sights <- player.Sight{Reading: reading, Captured: captured, Width: f.Width, Height: f.Height, Print: player.PrintOf(f)}:
		case <-ctx.Done():
		}
		return nil
	})
}

func (w *watcher) started() bool { return w.cancel != nil }

// stop returns once the camera is no longer being read.
func (w *watcher) stop() {
	if w.started() {
		w.cancel()
		w.running.Wait()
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
