package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/handplay/handplay/internal/parallel"
	"github.com/handplay/handplay/internal/records"
	"github.com/handplay/handplay/web/internal/room"
)

// A term is a node's time under one lease.
type term struct {
	storage
	node    *Node
	id      string
	ctx     context.Context
	cancel  context.CancelCauseFunc
	manager *room.Manager
	inbox   *nats.Subscription
	watcher jetstream.KeyWatcher
	lease   uint64 // its latest revision
	workers sync.WaitGroup

	mu      sync.Mutex
	peers   map[string]*peer
	members map[string]string // the room of each member of this term's rooms
}

// An envelope carries a request to a room's owner, or a notice back.
type envelope struct {
	From    string        `json:"from"` // a term
	Request *room.Request `json:"request,omitempty"`
	Notice  *room.Notice  `json:"notice,omitempty"`
	Member  string        `json:"member,omitempty"` // for whom the notice is
}

// begin starts a term.
func (n *Node) begin(ctx context.Context) (_ *term, err error) {
	if !n.conn.IsConnected() {
		return nil, nats.ErrDisconnected
	}
	t := &term{node: n, id: rand.Text()[:12], peers: map[string]*peer{}, members: map[string]string{}}
	t.ctx, t.cancel = context.WithCancelCause(ctx)
	options := n.options.Rooms
	options.Deliver, options.Journal = t.deliver, t.journal
	options.Record = func(m records.Match) error {
		if err := t.publishResult(m); err != nil {
			return err
		}
		return n.options.Rooms.Record(m)
	}
	t.manager = room.NewManager(options)
	defer func() {
		if err != nil {
			t.cancel(err)
			n.end(t)
		}
	}()

	reconnects := n.conn.Stats().Reconnects
	if t.storage, err = openStorage(t.ctx, n.js, n.replicas); err != nil {
		return nil, err
	}
	if t.inbox, err = n.conn.Subscribe(nodeSubject+t.id, t.handleMessage); err != nil {
		return nil, err
	}
	if t.watcher, err = t.leases.WatchAll(t.ctx, jetstream.MetaOnly()); err != nil {
		return nil, err
	}
	if t.lease, err = t.leases.Create(t.ctx, t.id, nil); err != nil {
		return nil, err
	}

	n.mu.Lock()
	defer n.mu.Unlock()
	if n.conn.Stats().Reconnects != reconnects {
		return nil, nats.ErrDisconnected // there was no term yet to be interrupted
	}
	n.term = t
	for _, l := range n.links {
		n.findOwner(l, 0)
	}
	if n.options.Records != nil {
		t.workers.Go(func() { t.repeat("results from the cluster", t.copyResults) })
	}
	if n.options.Models != nil {
		t.workers.Go(func() { t.repeat("the cluster's model", t.shareModel) })
	}
	n.log.Info("in the cluster", "term", t.id)
	return t, nil
}

// end clears up after a term that has been cancelled.
func (n *Node) end(t *term) {
	n.mu.Lock()
	n.term = nil
	n.mu.Unlock()
	n.unlink(func(*link) bool { return true })
	if t.inbox != nil {
		_ = t.inbox.Unsubscribe() // fails only if the connection is closed
	}
	t.manager.Close()
	if t.lease != 0 {
		t.releaseLease()
	}
	if t.watcher != nil {
		for range t.watcher.Updates() { //nolint:revive // it stops with the term, once it has been drained
		}
	}
	t.workers.Wait()
}

// repeat does a job again and again for as long as the term lasts, and reports each new trouble.
func (t *term) repeat(what string, job func() error) {
	for last, more := "", true; more; more = parallel.Sleep(t.ctx, 2*renewEvery) {
		switch err := job(); {
		case err == nil:
			last = ""
		case t.ctx.Err() == nil && err.Error() != last:
			last = err.Error()
			t.node.log.Warn("cannot keep up with "+what, "error", err)
		}
	}
}

func (t *term) send(to string, e envelope) {
	e.From = t.id
	switch {
	case t.ctx.Err() != nil:
	case to == t.id:
		t.receive(e)
	default:
		data, err := json.Marshal(e)
		if err == nil {
			err = t.node.conn.Publish(nodeSubject+to, data)
		}
		if err != nil && !errors.Is(err, nats.ErrMaxPayload) {
			t.cancel(fmt.Errorf("sending to another node: %w", err))
		}
	}
}

func (t *term) handleMessage(m *nats.Msg) {
	var e envelope
	if err := json.Unmarshal(m.Data, &e); err != nil {
		t.node.log.Warn("a message from NATS is not a node's", "error", err)
		return
	}
	t.receive(e)
}

func (t *term) receive(e envelope) {
	if e.Notice != nil {
		t.node.notice(e.From, e.Member, *e.Notice)
	}
	if e.Request == nil {
		return
	}
	r := *e.Request
	r.Member = e.From + "." + r.Member
	t.mu.Lock()
	defer t.mu.Unlock()
	switch r.Kind {
	case room.Enter:
		t.members[r.Member] = r.Room
		t.watchPeer(e.From)
	case room.Drop, room.Leave:
		delete(t.members, r.Member)
	}
	if err := t.manager.Post(r); err != nil {
		go t.deliver(r.Member, room.Refusal(err)) // a sender on this node holds locks that delivery needs
	}
}

// deliver takes a room's notice to the node that holds the member's socket.
func (t *term) deliver(remoteMember string, n room.Notice) {
	if n.Out || n.Moved {
		t.mu.Lock()
		delete(t.members, remoteMember)
		t.mu.Unlock()
	}
	home, member, _ := strings.Cut(remoteMember, ".")
	t.send(home, envelope{Notice: &n, Member: member})
}
