package web

import (
	"context"
	"log/slog"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/handplay/handplay/internal/records"
)

func TestLockedRecordsHoldNobodyUpAndLoseNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var locked atomic.Bool
		var saved atomic.Int64
		s := newRecordWriter(func(_ context.Context, matches ...records.Match) error {
			if locked.Load() {
				return records.ErrLocked
			}
			saved.Add(int64(len(matches)))
			return nil
		}, slog.New(slog.DiscardHandler))

		if s.Write(records.Match{}); saved.Load() != 1 {
			t.Fatal("Write returned before the match was saved")
		}
		locked.Store(true)
		began := time.Now()
		for range 300 {
			s.Write(records.Match{})
		}
		if waited := time.Since(began); waited > 0 {
			t.Errorf("players waited %v for locked records", waited)
		}
		time.Sleep(time.Minute + time.Second)
		locked.Store(false)
		if s.Close(); saved.Load() != 301 {
			t.Errorf("%d of 301 matches were saved", saved.Load())
		}
	})
}
