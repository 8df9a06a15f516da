package workers

import (
	"sync"
	"time"

	"github.com/handplay/handplay/gameplay"
)

// clockMemory is how long the quickest message is remembered, at least. It is
// forgotten so that a client's clock may drift, or stop while a laptop sleeps.
const clockMemory = 10 * time.Second

// Clock maps one client's times to the server's. The message that came quickest
// ties the two clocks together, so jitter does not move a capture time, and half
// the shortest round trip stands for the time that message spent on the way.
//
// The zero value is ready, and safe for concurrent use.
type Clock struct {
	mu        sync.Mutex
	roundTrip time.Duration
	// The server's time at the client's zero, by the quickest message of this
	// span of clockMemory and of the one before.
	origin, earlier time.Time
	spanStart       time.Time
	last            time.Time
}

// RoundTrip notes how long a ping took to be answered.
func (c *Clock) RoundTrip(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if d > 0 && (c.roundTrip == 0 || d < c.roundTrip) {
		c.roundTrip = d
	}
}

// Sync notes a message that needs no date itself, such as a ping, but helps to date the others.
func (c *Clock) Sync(sent time.Duration, arrived time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sync(sent, arrived)
}

// Map dates what the client stamped with captured. The answer lies between
// arrived-gameplay.Hold and arrived, and is never before an earlier answer.
func (c *Clock) Map(captured time.Duration, arrived time.Time) time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	jitter := min(c.sync(captured, arrived), gameplay.Hold)
	if at := arrived.Add(-min(jitter+c.roundTrip/2, gameplay.Hold)); at.After(c.last) {
		c.last = at
	}
	return c.last
}

// sync returns how much slower a message was than the quickest.
func (c *Clock) sync(stamp time.Duration, arrived time.Time) time.Duration {
	origin := arrived.Add(-stamp)
	switch age := arrived.Sub(c.spanStart); {
	case age >= 2*clockMemory:
		c.origin, c.earlier, c.spanStart = origin, origin, arrived
	case age >= clockMemory:
		c.origin, c.earlier, c.spanStart = origin, c.origin, arrived
	default:
		c.origin = first(c.origin, origin)
	}
	return origin.Sub(first(c.origin, c.earlier))
}

func first(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}
