package room

import (
	"context"
	"crypto/rand"
	"strings"

	"github.com/handplay/handplay/internal/protocol"
)

// queuePrefix is in no name that a player can give to a room.
const queuePrefix = "?"

// QueueName returns the room to enter to be paired with a stranger for a game.
func QueueName(game string) string { return queuePrefix + game }

func isQueue(name string) bool { return strings.HasPrefix(name, queuePrefix) }

// NewName returns a room's name that nobody can guess: 80 random bits.
func NewName() string { return strings.ToLower(rand.Text()[:16]) }

// A queue sends each two who enter it to a new room. As it is hosted like a room, a cluster has one
// queue for each game.
type queue struct {
	manager *Manager
	journal Journal
	waiting string
}

func (l *queue) serve(ctx context.Context, box *mailbox, _ []Entry) error {
	// There is nothing to remember, but whoever writes first is the owner.
	if err := l.journal.Append(Entry{Fresh: true}); err != nil {
		return err
	}
	for ctx.Err() == nil {
		if r := box.take(); r != nil {
			l.handle(r)
			continue
		}
		if l.waiting == "" {
			return nil
		}
		select {
		case <-box.wake:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

func (l *queue) handle(r *Request) {
	switch {
	case r.Kind == Enter && (l.waiting == "" || l.waiting == r.Member):
		l.waiting = r.Member
		l.manager.Deliver(r.Member, Notice{Event: &protocol.Event{Type: protocol.TypeSeeking}})
	case r.Kind == Enter:
		paired := Notice{Out: true, Goto: NewName()}
		l.manager.Deliver(l.waiting, paired)
		l.manager.Deliver(r.Member, paired)
		l.waiting = ""
	case (r.Kind == Drop || r.Kind == Leave) && r.Member == l.waiting:
		l.waiting = ""
	}
}

func (l *queue) occupants() []string {
	if l.waiting == "" {
		return nil
	}
	return []string{l.waiting}
}
