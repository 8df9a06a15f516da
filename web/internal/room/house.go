package room

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/records"
)

// Options are what rooms need of the machine that they run on.
type Options struct {
	Games    games.List
	MaxRooms int
	// Deliver takes a notice to a member. It must not block.
	Deliver func(member string, n Notice)
	// Record keeps a result. The players are told of the end only after it has returned. After a
	// fail-over it may be given a match again, with the same ID.
	Record func(records.Match) error
	// Journal returns a room's journal. Without it, rooms last as long as the process.
	Journal func(room string) Journal
	// Late is told how late each step of a match's clock was sent.
	Late func(time.Duration)
	Log  *slog.Logger
}

// A House runs rooms: it opens one when it is entered, and forgets it when it is empty.
type House struct {
	Options
	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup

	mu    sync.Mutex
	rooms map[string]*mailbox
}

// NewHouse returns a house with no rooms.
func NewHouse(o Options) *House {
	h := &House{Options: o, rooms: map[string]*mailbox{}}
	h.ctx, h.stop = context.WithCancel(context.Background())
	return h
}

// Post passes a request to its room without blocking. Only an Enter can be refused.
func (h *House) Post(r Request) *protocol.Error {
	h.mu.Lock()
	defer h.mu.Unlock()
	box := h.rooms[r.Room]
	if box == nil {
		switch {
		case r.Kind != Enter:
			return nil
		case h.ctx.Err() != nil:
			return protocol.Errorf(protocol.Unavailable, "the server is stopping")
		case len(h.rooms) >= h.MaxRooms && !h.evictOne():
			return protocol.Errorf(protocol.ServerFull, "the server is full, at %d rooms; try again soon", h.MaxRooms)
		}
		box = h.open(r.Room, r.Client)
	}
	box.post(r)
	return nil
}

// Reopen rebuilds rooms from their journals, to wait for their players.
func (h *House) Reopen(names []string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, name := range names {
		h.open(name, "")
	}
}

// open needs h.mu, as does evictOne.
func (h *House) open(name, maker string) *mailbox {
	box := newMailbox(maker)
	h.rooms[name] = box
	h.running.Go(func() { h.host(name, box) })
	return box
}

// evictOne closes a room that nobody is in, if there is one. It picks from the rooms of the address
// that has left the most behind, so that a visitor who fills the house loses only their own. Of
// those it spares matches with a score, and then the newest.
func (h *House) evictOne() bool {
	type candidate struct {
		box *mailbox
		absence
	}
	var candidates []candidate
	now, byMaker := time.Now(), map[string]int{}
	for _, box := range h.rooms {
		if a := box.getAbsence(); !a.since.IsZero() && !a.since.After(now) {
			candidates = append(candidates, candidate{box, a})
			byMaker[box.maker]++
		}
	}
	if len(candidates) == 0 {
		return false
	}
	stake := map[bool]int{true: 1}
	slices.MinFunc(candidates, func(a, b candidate) int {
		return cmp.Or(byMaker[b.box.maker]-byMaker[a.box.maker], stake[a.score]-stake[b.score], a.since.Compare(b.since))
	}).box.post(Request{Kind: evict})
	return true
}

// Len returns how many rooms have a seat taken.
func (h *House) Len() (n int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, box := range h.rooms {
		if !box.getAbsence().empty {
			n++
		}
	}
	return n
}

// Close stops every room, and tells its members that it has moved. Journals stay as they are.
func (h *House) Close() {
	h.mu.Lock()
	h.stop()
	h.mu.Unlock()
	h.running.Wait()
}

// A tenant is what answers a mailbox: a room, or a line of strangers.
type tenant interface {
	// serve returns nil once the tenant is empty.
	serve(ctx context.Context, box *mailbox, past []Entry) error
	occupants() []string
}

func (h *House) host(name string, box *mailbox) {
	for done := false; !done; done = h.retire(name, box) {
		var journal Journal = forgetful{}
		if h.Journal != nil {
			journal = h.Journal(name)
		}
		var t tenant = &room{house: h, name: name, journal: journal}
		if isLine(name) {
			t = &line{house: h, journal: journal}
		}
		past, err := journal.Claim()
		if err == nil {
			err = t.serve(h.ctx, box, past)
		}
		if err == nil {
			journal.Erase()
			continue
		}

		// Whatever went wrong, the mend is the same: its members find the room anew.
		h.Log.Debug("gave up a room", "cause", err)
		members := t.occupants()
		for r := box.take(); r != nil; r = box.take() {
			if r.Kind == Enter {
				members = append(members, r.Member)
			}
		}
		for _, member := range members {
			h.Deliver(member, Notice{Moved: true})
		}
	}
}

// retire forgets a room, unless someone has written to it meanwhile.
func (h *House) retire(name string, box *mailbox) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !box.empty() {
		return false
	}
	delete(h.rooms, name)
	return true
}
