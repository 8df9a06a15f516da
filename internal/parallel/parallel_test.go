package parallel

import (
	"context"
	"errors"
	"io"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestResultsKeepTheirOrderWhileJobsOverlap(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	synctest.Test(t, func(t *testing.T) {
		start, waits := time.Now(), []time.Duration{3, 1, 1, 1}
		var got []time.Duration
		err := Run(t.Context(), waits, func(_ context.Context, d time.Duration, emit func(time.Duration)) error {
			time.Sleep(d)
			emit(2 * d)
			return nil
		}, func(wait, twice time.Duration) error {
			got = append(got, twice-wait)
			return nil
		})
		if took := time.Since(start); err != nil || !slices.Equal(got, waits) || took != 3 {
			t.Errorf("got %v after %v, and %v", got, took, err)
		}
	})
}

func TestAnErrorOrACancellationStopsEveryJob(t *testing.T) {
	for _, want := range []error{io.EOF, context.Canceled} {
		ctx, cancel := context.WithCancel(t.Context())
		var running atomic.Int32
		endless := func(ctx context.Context, _ int, emit func(int)) error {
			running.Add(1)
			defer running.Add(-1)
			for n := 0; ctx.Err() == nil; n++ {
				emit(n)
			}
			return nil
		}
		seen := 0
		err := Run(ctx, make([]int, 200), endless, func(_, n int) error {
			if n != seen {
				t.Errorf("got result %d, want %d", n, seen)
			}
			if seen++; seen == 10 && errors.Is(want, io.EOF) {
				return want
			} else if seen == 10 {
				cancel()
			}
			return nil
		})
		cancel()
		if !errors.Is(err, want) || seen != 10 || running.Load() != 0 {
			t.Errorf("got %v after %d results, and %d jobs still run; want %v", err, seen, running.Load(), want)
		}
	}
}
