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

// keepLease renews the term's lease and watches the others', until that fails.
//
// Silence is measured in our own renewals as they come back through the same watch, not in seconds.
// So no clocks need agree, and a node that was itself frozen or cut off revokes no lease.
func (t *term) keepLease() error {
	ticker := time.NewTicker(renewEvery)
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
				t.handleLeaseUpdate(entry)
			case entry.Operation() != jetstream.KeyValuePut:
				return errors.New("the lease was revoked")
			default:
				unseen = 0
				for id, lease := range t.countMissed() {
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

// releaseLease deletes the lease, so that the other nodes need not wait for it to expire.
func (t *term) releaseLease() {
	ctx, cancel := context.WithTimeout(context.Background(), leaseTime)
	defer cancel()
	_ = t.leases.Delete(ctx, t.id) // otherwise it is revoked
}

func (t *term) handleLeaseUpdate(entry jetstream.KeyValueEntry) {
	if entry.Operation() != jetstream.KeyValuePut {
		t.dropPeer(entry.Key())
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.peers[entry.Key()] = &peer{lease: entry.Revision()}
}

// watchPeer adds a term that owns one of our rooms, or holds one of our members, to the watched
// peers. If it has already ended, that is found at the next renewal. It needs t.mu.
func (t *term) watchPeer(id string) {
	if id != t.id && t.peers[id] == nil {
		t.peers[id] = &peer{missed: maxMissed - 1} // so that it is looked up at the next renewal
	}
}

// countMissed counts a missed renewal against each peer, and returns the leases of those that have missed too many.
func (t *term) countMissed() map[string]uint64 {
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
		t.dropPeer(id)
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

// dropPeer acts on the end of another term: its players have dropped, and its rooms must be found again.
func (t *term) dropPeer(id string) {
	t.mu.Lock()
	delete(t.peers, id)
	for remoteMember, name := range t.members {
		if strings.HasPrefix(remoteMember, id+".") {
			delete(t.members, remoteMember)
			_ = t.manager.Post(room.Request{Room: name, Member: remoteMember, Kind: room.Drop}) // only an Enter can be refused
		}
	}
	t.mu.Unlock()
	t.node.unlink(func(l *link) bool { return l.owner == id })
}
