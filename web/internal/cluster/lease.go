package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/handplay/handplay/web/internal/room"
)

// A peer is another node's term.
type peer struct {
	lease  uint64 // the latest revision seen
	missed int    // our own renewals seen since then
}

// keepLease renews the term's lease and minds the others', until that fails.
//
// Silence is measured in our own renewals as they come back through the same watch, not in seconds.
// So no clocks need agree, and a node that was itself frozen or cut off accuses nobody.
func (t *term) keepLease() error {
	ticker := time.NewTicker(beat)
	defer ticker.Stop()
	for unseen := 0; unseen < 4*maxMissed; {
		select {
		case <-t.ctx.Done():
			return t.ctx.Err()
		case <-ticker.C:
			unseen++
			if err := t.renew(); err != nil {
				return fmt.Errorf("renewing the lease: %w", err)
			}
		case entry, open := <-t.watcher.Updates():
			switch {
			case !open:
				return errors.New("the watch on leases has ended")
			case entry == nil: // marks the end of those that were there at the start
			case entry.Key() != t.id:
				t.note(entry)
			case entry.Operation() != jetstream.KeyValuePut:
				return errors.New("the lease was revoked")
			default:
				unseen = 0
				for id, lease := range t.silent() {
					t.workers.Go(func() { t.revoke(id, lease) })
				}
			}
		}
	}
	return errors.New("the watch on leases has stalled")
}

func (t *term) renew() (err error) {
	ctx, cancel := context.WithTimeout(t.ctx, leaseTime)
	defer cancel()
	revision, err := t.leases.Update(ctx, t.id, nil, t.lease)
	if err == nil {
		t.lease = revision
	}
	return err
}

// resign spares the others the wait for a lease to run out.
func (t *term) resign() {
	ctx, cancel := context.WithTimeout(context.Background(), leaseTime)
	defer cancel()
	_ = t.leases.Delete(ctx, t.id) // otherwise it is revoked
}

func (t *term) note(entry jetstream.KeyValueEntry) {
	if entry.Operation() != jetstream.KeyValuePut {
		t.bury(entry.Key())
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.peers[entry.Key()] = &peer{lease: entry.Revision()}
}

// expect makes sure that a term which is relied on is minded, even if it has already ended. It
// needs t.mu.
func (t *term) expect(id string) {
	if id != t.id && t.peers[id] == nil {
		t.peers[id] = &peer{missed: maxMissed - 1} // so that it is looked up at the next beat
	}
}

// silent counts a beat against each peer, and returns the leases of those that have missed too many.
func (t *term) silent() map[string]uint64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	leases := map[string]uint64{}
	for id, p := range t.peers {
		if p.missed++; p.missed%maxMissed == 0 {
			leases[id] = p.lease
		}
	}
	return leases
}

// revoke ends another term's lease, unless that has just been renewed.
func (t *term) revoke(id string, lease uint64) {
	if lease != 0 && t.leases.Delete(t.ctx, id, jetstream.LastRevision(lease)) == nil {
		t.node.log.Warn("a node fell silent, and its rooms are taken over", "term", id)
	}
	if alive, err := t.alive(id); err == nil && !alive {
		t.bury(id)
	}
}

func (t *term) alive(id string) (bool, error) {
	if id == t.id {
		return true, nil
	}
	_, err := t.leases.Get(t.ctx, id)
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		return false, nil
	}
	return err == nil, err
}

// bury acts on the end of another term: its players have dropped, and its rooms must be found anew.
func (t *term) bury(id string) {
	t.mu.Lock()
	delete(t.peers, id)
	for guest, name := range t.guests {
		if strings.HasPrefix(guest, id+".") {
			delete(t.guests, guest)
			_ = t.house.Post(room.Request{Room: name, Member: guest, Kind: room.Drop}) // only an Enter can be refused
		}
	}
	t.mu.Unlock()
	t.node.unlink(func(l *link) bool { return l.owner == id })
}
