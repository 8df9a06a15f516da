// Package parallel helps goroutines to work, and to wait, until their context ends.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	jobsAhead    = 64   // lets the other cores carry on past one slow job
	resultsAhead = 4096 // how many results a job may have ready before its turn: minutes of video
)

// Run calls work for each item, and use for each result that work emits, in the items' order and one
// at a time. The first error of either cancels work's context, and is returned once all have stopped.
func Run[In, Out any](ctx context.Context, items []In, work func(ctx context.Context, item In, emit func(Out)) error, use func(In, Out) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0) + 1) // the one more calls use
	queue := make(chan chan *Out, jobsAhead)
	group.Go(func() error {
		for _, item := range items {
			results, ok := <-queue
			if !ok {
				break
			}
			for out := range results {
				if err := running.Err(); err != nil {
					return err
				}
				if err := use(item, *out); err != nil {
					return err
				}
			}
		}
		return nil
	})
	for _, item := range items {
		results := make(chan *Out, resultsAhead)
		if send(running, queue, results); running.Err() != nil {
			close(results)
			break
		}
		group.Go(func() error {
			defer close(results)
			return work(running, item, func(out Out) { send(running, results, &out) })
		})
	}
	close(queue)
	return cmp.Or(group.Wait(), ctx.Err())
}

func send[T any](ctx context.Context, to chan<- T, value T) {
	select {
	case to <- value:
	case <-ctx.Done():
	}
}

// Sleep waits for d, and reports whether ctx lasted that long.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
