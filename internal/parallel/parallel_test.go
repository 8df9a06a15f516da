package parallel

import (
	"context"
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
		for wait, twice := range Map(t.Context(), waits, func(d time.Duration) time.Duration { time.Sleep(d); return 2 * d }) {
			got = append(got, twice-wait)
		}
		if took := time.Since(start); !slices.Equal(got, waits) || took != 3 {
			t.Errorf("got %v after %v", got, took)
		}
	})
}

func TestNoJobOutlivesALoopThatEndsEarly(t *testing.T) {
	for _, how := range []string{"break", "cancel"} {
		ctx, cancel := context.WithCancel(t.Context())
		var running atomic.Int32
		endless := func(_ int, emit func(int) bool) {
			running.Add(1)
			defer running.Add(-1)
			for n := 0; emit(n); {
				n++
			}
		}
		seen := 0
		for item, n := range FlatMap(ctx, []int{1, 2, 3}, endless) {
			if item != 1 || n != seen {
				t.Fatalf("got result %d of job %d, want %d of the first", n, item, seen)
			}
			if seen++; seen == 10 && how == "break" {
				break
			} else if seen == 10 {
				cancel()
			}
		}
		cancel()
		if seen != 10 || running.Load() != 0 {
			t.Errorf("%s: saw %d results, and %d jobs still run", how, seen, running.Load())
		}
	}
}
