// Package parallel spreads a list of jobs over the cores and hands back their results in order.
//
// Work runs only a bounded way ahead of the loop that takes the results, and none outlives that
// loop. A cancelled context ends the loop early; the caller checks the context afterwards.
package parallel

import (
	"context"
	"iter"
	"runtime"
	"sync"
)

const (
	// jobsAhead lets the other cores carry on past one slow job.
	jobsAhead = 64
	// resultsAhead is how far a job of FlatMap gets before its turn: minutes of video.
	resultsAhead = 4096
)

// Map yields each item with what do made of it.
func Map[In, Out any](ctx context.Context, items []In, do func(In) Out) iter.Seq2[In, Out] {
	return spread(ctx, items, 1, func(item In, emit func(Out) bool) { emit(do(item)) })
}

// FlatMap is Map for jobs that have many results each, such as the frames of a video. A job should
// return when emit returns false.
func FlatMap[In, Out any](ctx context.Context, items []In, do func(item In, emit func(Out) bool)) iter.Seq2[In, Out] {
	return func(yield func(In, Out) bool) {
		// Pointers keep the queue of a job with one result small.
		boxed := func(item In, emit func(*Out) bool) { do(item, func(out Out) bool { return emit(&out) }) }
		for item, out := range spread(ctx, items, resultsAhead, boxed) {
			if !yield(item, *out) {
				return
			}
		}
	}
}

func spread[In, Out any](ctx context.Context, items []In, buffer int, do func(In, func(Out) bool)) iter.Seq2[In, Out] {
	return func(yield func(In, Out) bool) {
		var running sync.WaitGroup
		defer running.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()

		queue := make(chan chan Out, jobsAhead)
		cores := make(chan struct{}, runtime.GOMAXPROCS(0))
		running.Go(func() {
			defer close(queue)
			for _, item := range items {
				if !send(ctx, cores, struct{}{}) {
					return
				}
				results := make(chan Out, buffer)
				running.Go(func() {
					do(item, func(out Out) bool { return send(ctx, results, out) })
					close(results)
					<-cores
				})
				send(ctx, queue, results)
			}
		})

		i := 0
		for results := range queue {
			for out := range results {
				if ctx.Err() != nil || !yield(items[i], out) {
					return
				}
			}
			i++
		}
	}
}

func send[T any](ctx context.Context, to chan<- T, value T) bool {
	if ctx.Err() != nil {
		return false
	}
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}
