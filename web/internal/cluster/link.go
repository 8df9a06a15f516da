package cluster

import (
	"slices"
	"time"

	"github.com/handplay/handplay/internal/parallel"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/web/internal/room"
)

// maxHeld is how many requests are kept for a room that is being looked for.
const maxHeld = 64

// heldKinds are the requests that are still wanted once the room is found.
var heldKinds = []room.Kind{room.Ready, room.Press, room.Video, room.Change, room.Rename, room.Party}

// A link connects a socket on this node to its room, wherever that runs. It is guarded by the node's lock.
type link struct {
	entry    room.Request // enters the room, however often
	owner    string       // the term that has the room, or "" while that is unknown
	held     []room.Request
	videoOff bool // has withdrawn from video, which must not be lost on the way
	search   int  // counts the searches for the owner, so that an outdated one can tell
}

// Post passes a request to its room without waiting for an answer. Only an Enter can be refused.
func (n *Node) Post(r room.Request) *protocol.Error {
	n.mu.Lock()
	defer n.mu.Unlock()
	if r.Kind == room.Enter {
		if !r.Return && !n.conn.IsConnected() { // whoever has a seat waits with the rest
			return protocol.Errorf(protocol.Unavailable, "the server is cut off from its cluster; try again soon")
		}
		n.links[r.Member] = &link{entry: r}
		n.findOwner(n.links[r.Member], 0)
		return nil
	}

	l := n.links[r.Member]
	if l == nil {
		return nil
	}
	switch r.Kind {
	case room.Camera:
		l.entry.On = r.On
	case room.Video:
		l.videoOff = !r.On
	case room.Drop, room.Leave:
		delete(n.links, r.Member)
	}
	switch {
	case l.owner != "" && n.term != nil:
		n.term.send(l.owner, envelope{Request: &r})
	case slices.Contains(heldKinds, r.Kind) && len(l.held) < maxHeld:
		l.held = append(l.held, r)
	}
	return nil
}

// findOwner enters a link's room after a delay, on the node that owns it, or else on this one. Between
// terms it does nothing, as a new term does this for every link. It needs n.mu.
func (n *Node) findOwner(l *link, delay time.Duration) {
	t, name := n.term, l.entry.Room
	if t == nil {
		return
	}
	l.search++
	search := l.search
	t.workers.Go(func() {
		if !parallel.Sleep(t.ctx, delay) {
			return
		}
		owner, err := t.ownerOf(name)
		n.mu.Lock()
		defer n.mu.Unlock()
		switch {
		case n.term != t || l.search != search || n.links[l.entry.Member] != l:
		case err != nil:
			n.findOwner(l, retryEvery)
		default:
			t.mu.Lock()
			t.watchPeer(owner)
			t.mu.Unlock()
			l.owner = owner
			if l.videoOff {
				l.held = append(l.held, room.Request{Room: name, Member: l.entry.Member, Kind: room.Video})
			}
			for _, r := range append([]room.Request{l.entry}, l.held...) {
				t.send(owner, envelope{Request: &r})
			}
			l.held, l.entry.Again = nil, true
		}
	})
}

// notice takes a notice to a member, if it comes from the room's present owner.
func (n *Node) notice(from, member string, notice room.Notice) {
	n.mu.Lock()
	l := n.links[member]
	current := l != nil && l.owner == from
	if current && notice.Out {
		delete(n.links, member)
	}
	if current && notice.Moved {
		l.owner = ""
		n.findOwner(l, retryEvery)
	}
	n.mu.Unlock()
	if current {
		n.options.Rooms.Deliver(member, notice)
	}
}

// unlink tells the members whose rooms are lost, and then looks for those rooms again.
func (n *Node) unlink(lost func(*link) bool) {
	links := map[string]*link{}
	n.mu.Lock()
	for member, l := range n.links {
		if l.owner != "" && lost(l) {
			l.owner, links[member] = "", l
		}
	}
	n.mu.Unlock()
	for member := range links {
		n.options.Rooms.Deliver(member, room.Notice{Moved: true})
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, l := range links {
		n.findOwner(l, 0)
	}
}
