// Package scribe writes finished matches to the records in batches, and keeps trouble with the
// records from stopping play.
package scribe

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/handplay/handplay/internal/records"
)

const (
	patience   = 3 * time.Second // how long players wait for their match to be safe
	retryEvery = 5 * time.Second
	maxBatch   = 256
	maxWaiting = 4096 // matches held in memory while the records cannot be written
)

// A Scribe is safe for concurrent use.
type Scribe struct {
	save    func(context.Context, ...records.Match) error
	log     *slog.Logger
	waiting chan job
	failing atomic.Bool
	stop    chan struct{}
	done    chan struct{}
}

type job struct {
	match records.Match
	tried chan struct{}
}

// New starts a scribe that writes with save.
func New(save func(context.Context, ...records.Match) error, log *slog.Logger) *Scribe {
	s := &Scribe{save: save, log: log, waiting: make(chan job, maxWaiting), stop: make(chan struct{}), done: make(chan struct{})}
	go s.run()
	return s
}

// Write returns once m is on disk or, if the records are in trouble, soon. They are then tried
// again for as long as the scribe runs.
func (s *Scribe) Write(m records.Match) {
	j := job{m, make(chan struct{})}
	select {
	case s.waiting <- j:
	default:
		s.log.Error("a match was not recorded, as too many are waiting", "match", m.ID)
		return
	}
	if !s.failing.Load() {
		select {
		case <-j.tried:
		case <-time.After(patience):
		}
	}
}

// Close makes a last attempt at what is unwritten. Write must not be called after it.
func (s *Scribe) Close() {
	close(s.stop)
	<-s.done
}

func (s *Scribe) run() {
	defer close(s.done)
	for {
		var batch []job
		select {
		case j := <-s.waiting:
			batch = append(batch, j)
		case <-s.stop:
			if len(s.waiting) == 0 {
				return
			}
		}
		for len(batch) < maxBatch && len(s.waiting) > 0 {
			batch = append(batch, <-s.waiting)
		}
		if !s.insist(batch) {
			s.log.Error("stopped with matches not recorded", "matches", len(batch)+len(s.waiting))
			return
		}
	}
}

// insist saves a batch, and gives up only when the scribe is closed.
func (s *Scribe) insist(batch []job) bool {
	matches := make([]records.Match, len(batch))
	for i, j := range batch {
		matches[i] = j.match
	}
	err := s.save(context.Background(), matches...)
	s.failing.Store(err != nil)
	for _, j := range batch {
		close(j.tried)
	}
	if err == nil {
		return true
	}
	s.log.Error("matches cannot be recorded for now; play goes on", "error", err)
	for stopped := false; err != nil && !stopped; err = s.save(context.Background(), matches...) {
		select {
		case <-time.After(retryEvery):
		case <-s.stop:
			stopped = true
		}
	}
	if err == nil {
		s.failing.Store(false)
		s.log.Info("matches are being recorded again")
	}
	return err == nil
}
