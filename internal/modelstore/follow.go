package modelstore

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
)

// pollInterval is how soon a running server notices another process's choice. Looking costs a few
// system calls and, unlike change notification, works on every kind of volume.
const pollInterval = 250 * time.Millisecond

// A Follower keeps a recogniser on a store's model in use, while frames are being read. It is safe
// for concurrent use.
type Follower struct {
	store      *models.Store
	recognizer *vision.Recognizer
	log        *slog.Logger

	mu      sync.Mutex
	current string          // the name of the recogniser's model
	tried   models.Revision // the last, whether or not it loaded
	problem string          // why the store could not name one then
}

// Follow puts r on the model in use and returns its Follower. If that model is unusable, it logs
// why, and r keeps the one that it has.
func Follow(store *models.Store, r *vision.Recognizer, log *slog.Logger) *Follower {
	f := &Follower{store: store, recognizer: r, log: log}
	f.check()
	return f
}

// Run follows the choices that other processes make, until ctx is done.
func (f *Follower) Run(ctx context.Context) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			f.check()
		}
	}
}

// Store returns the store that f follows.
func (f *Follower) Store() *models.Store { return f.store }

// Current returns the name of the model that is reading frames, or "" if none of the store's has loaded.
func (f *Follower) Current() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.current
}

// Use makes a stored or the built-in model the one in use, at once. If it is refused, the old one stays.
func (f *Follower) Use(name string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	revision, _ := f.store.Revision(name) // loading fails for the same reason
	m, err := vision.Stored(f.store, name)
	if err != nil {
		return err
	}
	if err := f.store.Use(name); err != nil {
		return errors.Join(err, m.Close())
	}
	f.tried, f.problem = revision, ""
	return f.swap(name, m)
}

func (f *Follower) check() {
	f.mu.Lock()
	defer f.mu.Unlock()
	revision, err := f.store.RevisionInUse()
	name, problem := revision.Name, ""
	if err != nil {
		problem = err.Error()
	}
	if revision == f.tried && problem == f.problem {
		return
	}
	f.tried, f.problem = revision, problem

	var m *models.Classifier
	if err == nil {
		m, err = vision.Stored(f.store, name)
	}
	if err == nil {
		err = f.swap(name, m)
	}
	if err != nil {
		f.log.Warn("the chosen model is refused, so the old one stays", "error", err)
	}
}

func (f *Follower) swap(name string, m *models.Classifier) error {
	if err := f.recognizer.Use(m); err != nil {
		return errors.Join(fmt.Errorf("%s: %w", name, err), m.Close())
	}
	if f.current != "" {
		f.log.Info("swapped the gesture model", "model", name)
	}
	f.current = name
	return nil
}
