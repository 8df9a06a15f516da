// Package cluster shares rooms, results and the model in use among servers, through NATS JetStream.
//
// A node works in terms. A term is a lease in a key-value bucket, which the node renews and which
// any other node revokes when it falls silent. A room belongs to the term that wrote the last entry
// of its journal, for as long as that lease lasts. Each entry is written on condition that no other
// came between, so an owner that has been replaced cannot write.
//
// Every failure is handled in the same way. A node that loses its lease, or NATS, ends its term and
// drops its rooms. Their members enter them again, and the first node to be asked replays the journal.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/handplay/handplay/internal/parallel"
	"github.com/handplay/handplay/internal/records"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/web/internal/room"
)

const (
	renewEvery  = 500 * time.Millisecond // between renewals of a lease
	maxMissed   = 8                      // renewals, before a lease is revoked
	leaseTime   = maxMissed * renewEvery
	requestTime = 15 * time.Second
	retryEvery  = 250 * time.Millisecond
)

// Config says how to reach NATS.
type Config struct {
	URL               string // one or several, with commas; may hold a user and password, or a token
	CredentialsFile   string
	CAFile            string
	CertFile, KeyFile string
	Replicas          int // of the streams, if this node is the one to make them
}

// Options connect a node to its server.
type Options struct {
	// Rooms configures this node's share of the rooms. The node supplies the journals.
	Rooms room.Options
	// Records, if set, is given every result in the cluster, and DataDir notes how far it has got.
	Records *records.Store
	DataDir string
	// Models, if set, is kept on the cluster's model, and changes it.
	Models *models.Store
}

// A Node is one server's place in a cluster.
type Node struct {
	options  Options
	log      *slog.Logger
	replicas int
	conn     *nats.Conn
	js       jetstream.JetStream
	stop     context.CancelFunc
	running  sync.WaitGroup
	model    modelVersion // the local model when it last agreed with the cluster's; one term at a time uses it

	mu    sync.Mutex
	term  *term            // nil between terms
	links map[string]*link // by member
}

// Join connects to NATS. From then on the node outlasts any outage.
func Join(c Config, o Options) (*Node, error) {
	n := &Node{options: o, log: o.Rooms.Log, replicas: c.Replicas, links: map[string]*link{}}
	var err error
	if n.conn, err = nats.Connect(c.URL, n.connectOptions(c)...); err != nil {
		return nil, fmt.Errorf("cannot join NATS: %w (check --nats and its credentials; start a server with nats-server -js)", err)
	}
	ctx, stop := context.WithCancel(context.Background())
	var first *term
	if n.js, err = jetstream.New(n.conn, jetstream.WithDefaultTimeout(requestTime)); err == nil {
		first, err = n.begin(ctx)
	}
	if err != nil {
		stop()
		n.conn.Close()
		return nil, fmt.Errorf("cannot use JetStream: %w (was nats-server started with -js?)", err)
	}
	n.stop = stop
	n.running.Go(func() { n.run(ctx, first) })
	return n, nil
}

func (n *Node) connectOptions(c Config) []nats.Option {
	// A message may have been lost, and a new term makes up for any loss.
	interrupt := func(err error) {
		if t := n.current(); t != nil {
			t.cancel(fmt.Errorf("the connection to NATS was interrupted: %w", cmp.Or(err, nats.ErrConnectionClosed)))
		}
	}
	options := []nats.Option{
		nats.Name("handplay"),
		nats.Timeout(requestTime),
		nats.MaxReconnects(-1),
		nats.ReconnectWait(retryEvery),
		nats.ReconnectBufSize(-1), // what could not be sent is stale by the time it could be
		nats.IgnoreAuthErrorAbort(),
		nats.PingInterval(leaseTime),
		nats.FlusherTimeout(leaseTime),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) { interrupt(err) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			switch {
			case errors.Is(err, nats.ErrSlowConsumer):
				interrupt(err)
			case !errors.As(err, new(*net.OpError)): // that is reported once, as the term's end
				n.log.Warn("NATS refused something", "error", err)
			}
		}),
	}
	if c.CredentialsFile != "" {
		options = append(options, nats.UserCredentials(c.CredentialsFile))
	}
	if c.CAFile != "" {
		options = append(options, nats.RootCAs(c.CAFile))
	}
	if c.CertFile != "" {
		options = append(options, nats.ClientCert(c.CertFile, c.KeyFile))
	}
	return options
}

// run serves one term after another.
func (n *Node) run(ctx context.Context, t *term) {
	for {
		t.cancel(t.keepLease())
		n.end(t)
		if ctx.Err() != nil {
			return
		}
		n.log.Warn("out of the cluster: play is paused", "cause", context.Cause(t.ctx))
		old := t
		for t = nil; t == nil; {
			if !parallel.Sleep(ctx, retryEvery) {
				return
			}
			var err error
			if t, err = n.begin(ctx); err != nil {
				n.log.Debug("cannot rejoin the cluster yet", "error", err)
			}
		}
		old.releaseLease() // NATS may have been away at its end
	}
}

func (n *Node) current() *term {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.term
}

// Joined reports whether the node is in the cluster now.
func (n *Node) Joined() bool { return n.current() != nil }

// Len returns how many rooms the node owns.
func (n *Node) Len() int {
	if t := n.current(); t != nil {
		return t.manager.Len()
	}
	return 0
}

// Traffic returns what has crossed the node's connection to NATS.
func (n *Node) Traffic() nats.Statistics { return n.conn.Stats() }

// Close gives up the node's rooms, which the other nodes take over at once.
func (n *Node) Close() {
	n.stop()
	n.running.Wait()
	n.conn.Close()
}
