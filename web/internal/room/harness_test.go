package room

import (
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/records"
)

// A testRooms is a Manager on a fake clock, with a journal in memory and a record of all that it says.
type testRooms struct {
	t       *testing.T
	manager *Manager

	mu      sync.Mutex
	heard   map[string][]Notice
	results []records.Match
	entries map[string][][]byte
	writes  int // how many more appends and records succeed; negative for all
}

func onStage(t *testing.T, test func(*testRooms)) {
	synctest.Test(t, func(t *testing.T) {
		s := &testRooms{t: t, heard: map[string][]Notice{}, entries: map[string][][]byte{}, writes: -1}
		s.manager = NewManager(Options{
			Games:    games.All(),
			MaxRooms: 2,
			Deliver: func(member string, n Notice) {
				s.mu.Lock()
				defer s.mu.Unlock()
				s.heard[member] = append(s.heard[member], n)
			},
			Record:  func(r records.Match) error { return s.write(func() { s.results = append(s.results, r) }) },
			Journal: func(room string) Journal { return notebook{s, room} },
			Late:    func(time.Duration) {},
			Log:     slog.New(slog.DiscardHandler),
		})
		defer s.manager.Close()
		test(s)
	})
}

func (s *testRooms) write(change func()) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.writes--; s.writes == -1 {
		return errors.New("the lease is lost")
	}
	change()
	return nil
}

// failAfter lets n more writes succeed, and fails the one after.
func (s *testRooms) failAfter(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.writes = n
}

func (s *testRooms) recorded() []records.Match {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.results)
}

func (s *testRooms) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

type notebook struct {
	*testRooms
	room string
}

func (n notebook) Claim() ([]Entry, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	past := make([]Entry, len(n.entries[n.room]))
	for i, data := range n.entries[n.room] {
		if err := json.Unmarshal(data, &past[i]); err != nil {
			return nil, err
		}
	}
	return past, nil
}

func (n notebook) Append(e Entry) error {
	data, err := json.Marshal(e)
	return errors.Join(err, n.write(func() { n.entries[n.room] = append(n.entries[n.room], data) }))
}

func (n notebook) Erase() {
	n.mu.Lock()
	defer n.mu.Unlock()
	delete(n.entries, n.room)
}

// An actor is one socket.
type actor struct {
	*testRooms
	entry Request
}

func (s *testRooms) enter(name, room string, join protocol.Join) actor {
	join.Name = name
	a := actor{s, Request{Room: room, Member: name, Kind: Enter, Key: "key of " + name, Join: join}}
	a.send(a.entry)
	return a
}

// duel starts a match between two friends.
func (s *testRooms) duel(settings protocol.Settings) (ada, bob actor) {
	ada = s.enter("Ada", "den", protocol.Join{Opponent: protocol.Friend, Settings: settings})
	bob = s.enter("Bob", "den", protocol.Join{})
	ada.do(Ready)
	bob.do(Ready)
	return ada, bob
}

// comeBack is the same person on a new socket.
func (a actor) comeBack() actor {
	a.entry.Member += "'"
	a.entry.Return = true
	a.send(a.entry)
	return a
}

func (a actor) send(r Request) {
	r.Room, r.Member = a.entry.Room, a.entry.Member
	if err := a.manager.Post(r); err != nil {
		a.manager.Deliver(r.Member, Refusal(err))
	}
	synctest.Wait()
}

func (a actor) do(kind Kind)      { a.send(Request{Kind: kind}) }
func (a actor) press(move string) { a.send(Request{Kind: Press, Input: gameplay.Input{Move: move}}) }

func (a actor) notices() []Notice {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.heard[a.entry.Member])
}

func (a actor) count(is func(Notice) bool) int {
	return len(slices.DeleteFunc(a.notices(), func(n Notice) bool { return !is(n) }))
}

func ofType(t protocol.Type) func(Notice) bool {
	return func(n Notice) bool { return n.Event != nil && n.Event.Type == t }
}

func (a actor) last(t protocol.Type) *protocol.Event {
	a.t.Helper()
	for _, n := range slices.Backward(a.notices()) {
		if ofType(t)(n) {
			return n.Event
		}
	}
	a.t.Fatalf("%s got no %s", a.entry.Member, t)
	return nil
}

func (a actor) room() *protocol.Room { return a.last(protocol.TypeRoom).Room }
func (a actor) seat() int            { return a.last(protocol.TypeJoined).Joined.Seat }
func (a actor) code() protocol.Code  { return a.last(protocol.TypeError).Error.Code }

func (a actor) view() (v gameplay.View) {
	if err := json.Unmarshal(a.last(protocol.TypeView).View, &v); err != nil {
		a.t.Fatal(err)
	}
	return v
}

func expect[T comparable](s *testRooms, what string, got, want T) {
	s.t.Helper()
	if got != want {
		s.t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}
