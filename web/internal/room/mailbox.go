package room

import (
	"sync"
	"time"
)

// liveBacklog is how many requests may wait before pictures and skeletons are dropped. The rest
// are bounded by the limits on each socket's rate.
const liveBacklog = 16

// A mailbox is a room's queue of requests. Posting to it never blocks.
type mailbox struct {
	wake    chan struct{}
	creator string // the Client who opened the room

	mu      sync.Mutex
	queue   []*Request
	absence absence // as the room last described it
}

func newMailbox(creator string) *mailbox {
	return &mailbox{wake: make(chan struct{}, 1), creator: creator}
}

func (m *mailbox) setAbsence(a absence) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.absence = a
}

func (m *mailbox) getAbsence() absence {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.absence
}

func (m *mailbox) post(r Request) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.queue) >= liveBacklog && (r.Kind == Relay || r.Kind == Skeleton) {
		return
	}
	if r.Kind == Enter || r.Kind == evict {
		m.absence = absence{}
	}
	r.arrived = time.Now()
	m.queue = append(m.queue, &r)
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

// take returns the oldest request, or nil.
func (m *mailbox) take() *Request {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.queue) == 0 {
		return nil
	}
	r := m.queue[0]
	m.queue[0], m.queue = nil, m.queue[1:]
	return r
}

func (m *mailbox) empty() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.queue) == 0
}
