package studio

import (
	"crypto/rand"
	"net/http"
	"sync"
	"time"

	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/internal/protocol"
)

// undoTime is how long a deletion can be undone.
const undoTime = 10 * time.Minute

// undos holds the way to undo each recent deletion. What was deleted is kept in memory only, so it
// is gone from the disk at once.
type undos struct {
	mu   sync.Mutex
	byID map[string]undo
}

type undo struct {
	restore func() error
	expiry  *time.Timer
}

// add returns the id under which restore can be run.
func (u *undos) add(restore func() error) string {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.byID == nil {
		u.byID = map[string]undo{}
	}
	id := rand.Text()
	u.byID[id] = undo{restore, time.AfterFunc(undoTime, func() {
		u.mu.Lock()
		defer u.mu.Unlock()
		delete(u.byID, id)
	})}
	return id
}

// run undoes a deletion. One that fails can be tried again.
func (u *undos) run(id string) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	found, ok := u.byID[id]
	if !ok {
		return protocol.Errorf(protocol.NotFound, "there is nothing to undo: a deletion can be undone once, within %.0f minutes", undoTime.Minutes())
	}
	if err := found.restore(); err != nil {
		return err
	}
	found.expiry.Stop()
	delete(u.byID, id)
	return nil
}

func (s *Studio) undoDeletion(r *http.Request, follower *modelstore.Follower) (any, error) {
	if err := s.undos.run(r.PathValue("id")); err != nil {
		return nil, err
	}
	return s.listExamples(r, follower)
}
