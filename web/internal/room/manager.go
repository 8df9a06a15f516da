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

// A Manager runs rooms: it opens one when it is entered, and forgets it when it is empty.
type Manager struct {
	Options
	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup

	mu    sync.Mutex
	rooms map[string]*mailbox
}

// NewManager returns a Manager with no rooms.
func NewManager(o Options) *Manager {
	m := &Manager{Options: o, rooms: map[string]*mailbox{}}
	m.ctx, m.stop = context.WithCancel(context.Background())
	return m
}

// Post passes a request to its room without blocking. Only an Enter can be refused.
func (m *Manager) Post(r Request) *protocol.Error {
	m.mu.Lock()
	defer m.mu.Unlock()
	box := m.rooms[r.Room]
	if box == nil {
		switch {
		case r.Kind != Enter:
			return nil
		case m.ctx.Err() != nil:
			return protocol.Errorf(protocol.Unavailable, "the server is stopping")
		case len(m.rooms) >= m.MaxRooms && !m.evictOne():
			return protocol.Errorf(protocol.ServerFull, "the server is full, at %d rooms; try again soon", m.MaxRooms)
		}
		box = m.open(r.Room, r.Client)
	}
	box.post(r)
	return nil
}

// Reopen rebuilds rooms from their journals, to wait for their players.
func (m *Manager) Reopen(names []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, name := range names {
		m.open(name, "")
	}
}

// open needs m.mu, as does evictOne.
func (m *Manager) open(name, creator string) *mailbox {
	box := newMailbox(creator)
	m.rooms[name] = box
	m.running.Go(func() { m.run(name, box) })
	return box
}

// evictOne closes a room that nobody is in, if there is one. It picks from the rooms of the address
// that has left the most behind, so that a visitor who fills the server loses only their own. Of
// those it spares matches with a score, and then the newest.
func (m *Manager) evictOne() bool {
	type candidate struct {
		box *mailbox
		absence
	}
	var candidates []candidate
	now, byCreator := time.Now(), map[string]int{}
	for _, box := range m.rooms {
		if a := box.getAbsence(); !a.since.IsZero() && !a.since.After(now) {
			candidates = append(candidates, candidate{box, a})
			byCreator[box.creator]++
		}
	}
	if len(candidates) == 0 {
		return false
	}
	weight := map[bool]int{true: 1}
	slices.MinFunc(candidates, func(a, b candidate) int {
		return cmp.Or(byCreator[b.box.creator]-byCreator[a.box.creator], weight[a.score]-weight[b.score], a.since.Compare(b.since))
	}).box.post(Request{Kind: evict})
	return true
}

// Len returns how many rooms have a seat taken.
func (m *Manager) Len() (n int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, box := range m.rooms {
		if !box.getAbsence().empty {
			n++
		}
	}
	return n
}

// Close stops every room, and tells its members that it has moved. Journals stay as they are.
func (m *Manager) Close() {
	m.mu.Lock()
	m.stop()
	m.mu.Unlock()
	m.running.Wait()
}

// A handler is what reads a mailbox: a room, or a queue of strangers.
type handler interface {
	// serve returns nil once the handler is empty.
	serve(ctx context.Context, box *mailbox, past []Entry) error
	occupants() []string
}

func (m *Manager) run(name string, box *mailbox) {
	for done := false; !done; done = m.remove(name, box) {
		var journal Journal = noJournal{}
		if m.Journal != nil {
			journal = m.Journal(name)
		}
		var t handler = &room{manager: m, name: name, journal: journal}
		if isQueue(name) {
			t = &queue{manager: m, journal: journal}
		}
		past, err := journal.Claim()
		if err == nil {
			err = t.serve(m.ctx, box, past)
		}
		if err == nil {
			journal.Erase()
			continue
		}

		// Whatever went wrong, its members are told to find the room again.
		m.Log.Debug("gave up a room", "cause", err)
		members := t.occupants()
		for r := box.take(); r != nil; r = box.take() {
			if r.Kind == Enter {
				members = append(members, r.Member)
			}
		}
		for _, member := range members {
			m.Deliver(member, Notice{Moved: true})
		}
	}
}

// remove forgets a room, unless someone has written to it meanwhile.
func (m *Manager) remove(name string, box *mailbox) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !box.empty() {
		return false
	}
	delete(m.rooms, name)
	return true
}
