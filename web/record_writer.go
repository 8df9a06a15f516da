package web

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/handplay/handplay/internal/records"
)

const (
	maxWriteWait      = 3 * time.Second // how long players wait for their match to be safe
	retryEvery        = 5 * time.Second
	maxRecordBatch    = 256
	maxWaitingRecords = 4096 // matches held in memory while the records cannot be written
)

// A recordWriter writes finished matches to the records in batches, so that trouble with the
// records does not stop play. It is safe for concurrent use.
type recordWriter struct {
	save    func(context.Context, ...records.Match) error
	log     *slog.Logger
	waiting chan recordJob
	failing atomic.Bool
	stop    chan struct{}
	done    chan struct{}
}

type recordJob struct {
	match records.Match
	tried chan struct{}
}

// newRecordWriter starts a writer that writes with save.
func newRecordWriter(save func(context.Context, ...records.Match) error, log *slog.Logger) *recordWriter {
	w := &recordWriter{save: save, log: log, waiting: make(chan recordJob, maxWaitingRecords), stop: make(chan struct{}), done: make(chan struct{})}
	go w.run()
	return w
}

// Write returns once m is on disk or, if the records are in trouble, soon. They are then tried
// again for as long as the writer runs.
func (w *recordWriter) Write(m records.Match) {
	j := recordJob{m, make(chan struct{})}
	select {
	case w.waiting <- j:
	default:
		w.log.Error("a match was not recorded, as too many are waiting", "match", m.ID)
		return
	}
	if !w.failing.Load() {
		select {
		case <-j.tried:
		case <-time.After(maxWriteWait):
		}
	}
}

// Close makes a last attempt at what is unwritten. Write must not be called after it.
func (w *recordWriter) Close() {
	close(w.stop)
	<-w.done
}

func (w *recordWriter) run() {
	defer close(w.done)
	for {
		var batch []recordJob
		select {
		case j := <-w.waiting:
			batch = append(batch, j)
		case <-w.stop:
			if len(w.waiting) == 0 {
				return
			}
		}
		for len(batch) < maxRecordBatch && len(w.waiting) > 0 {
			batch = append(batch, <-w.waiting)
		}
		if !w.saveWithRetry(batch) {
			w.log.Error("stopped with matches not recorded", "matches", len(batch)+len(w.waiting))
			return
		}
	}
}

// saveWithRetry saves a batch, and gives up only when the writer is closed.
func (w *recordWriter) saveWithRetry(batch []recordJob) bool {
	matches := make([]records.Match, len(batch))
	for i, j := range batch {
		matches[i] = j.match
	}
	err := w.save(context.Background(), matches...)
	w.failing.Store(err != nil)
	for _, j := range batch {
		close(j.tried)
	}
	if err == nil {
		return true
	}
	w.log.Error("matches cannot be recorded for now; play goes on", "error", err)
	for stopped := false; err != nil && !stopped; err = w.save(context.Background(), matches...) {
		select {
		case <-time.After(retryEvery):
		case <-w.stop:
			stopped = true
		}
	}
	if err == nil {
		w.failing.Store(false)
		w.log.Info("matches are being recorded again")
	}
	return err == nil
}
