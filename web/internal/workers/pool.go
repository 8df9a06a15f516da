// Package workers recognises the frames that clients send. It shares a few workers
// fairly among many cameras, and dates each frame on the server's clock.
package workers

import (
	"cmp"
	"runtime"
	"sync"
	"time"

	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
)

// WantedRate is how many frames a second are worth reading, however much time the server has.
func WantedRate(query vision.Query, everyFrameMatters bool) int {
	if everyFrameMatters || query.Senses == vision.Eyes {
		return fullRate
	}
	return idleRate
}

// Frames a second.
const (
	// fullRate is asked for when a blink or a throw could fall between frames.
	fullRate = 30
	// idleRate keeps the skeleton smooth the rest of the time.
	idleRate = 15
	// playableRate leaves four frames in a throw's half second.
	playableRate = 8
)

const (
	// headroom is the part of the workers' time that is shared out; the rest keeps the queue short.
	headroom = 0.85
	// The cost of a frame is averaged over costMemory frames. A search for a hand costs twenty times as much as
	// following one, so with fewer a burst of searches would refuse cameras. A new pool starts with firstCostMemory.
	costMemory, firstCostMemory = 512, 64
)

var (
	// ErrFull refuses a camera that would slow the others below a playable rate.
	ErrFull = protocol.Errorf(protocol.CameraFull, "the server is full: play with buttons, or try again in a minute")
	// ErrClosed refuses work after Close.
	ErrClosed = protocol.Errorf(protocol.Unavailable, "the server is shutting down")
)

// Options size a Pool. The zero value suits the machine.
type Options struct {
	Games      games.List        // that an upload may name
	Models     *modelstore.Cache // that a request may name
	Workers    int               // by default one a core
	MaxCameras int               // by default as many as can be read at a playable rate
}

// Stats is a Pool's state, and its totals since it began.
type Stats struct {
	Cameras int           // that are sending frames
	Frames  uint64        // recognised
	Dropped uint64        // replaced by a newer frame while they waited
	Busy    time.Duration // spent on frames, by all workers together
}

// Pool runs the workers. A camera holds at most one place in their queue, so
// when they are saturated every camera gets the same number of turns.
type Pool struct {
	recognizer *vision.Recognizer
	options    Options
	uploads    *uploadLimits
	workers    sync.WaitGroup

	mu       sync.Mutex
	wake     sync.Cond
	admitted []*Camera // oldest first
	queue    []*Camera
	cost     time.Duration // of a frame, lately
	stats    Stats
	closed   bool
}

// NewPool starts the workers. The recognizer must outlive the pool.
func NewPool(recognizer *vision.Recognizer, options Options) *Pool {
	options.Workers = cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	p := &Pool{recognizer: recognizer, options: options, uploads: newUploadLimits(options.Workers)}
	p.wake.L = &p.mu
	for range options.Workers {
		p.workers.Go(p.work)
	}
	return p
}

// Close finishes the frames in the queue and the uploads being read, and stops the workers.
func (p *Pool) Close() {
	p.mu.Lock()
	p.closed = true
	p.mu.Unlock()
	p.wake.Broadcast()
	p.workers.Wait()
}

// Stats reports the pool's load.
func (p *Pool) Stats() Stats {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.releaseIdle(time.Now())
	p.stats.Cameras = len(p.admitted)
	return p.stats
}

func (p *Pool) work() {
	var scratch frame.Frame
	for c := p.next(); c != nil; c = p.next() {
		c.run(&scratch)
	}
}

func (p *Pool) next() *Camera {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.queue) == 0 {
		if p.closed {
			return nil
		}
		p.wake.Wait()
	}
	c := p.queue[0]
	p.queue[0] = nil
	p.queue = p.queue[1:]
	return c
}

// enqueue and recordCost need p.mu.

func (p *Pool) enqueue(c *Camera) error {
	if p.closed {
		return ErrClosed
	}
	p.queue = append(p.queue, c)
	p.wake.Signal()
	return nil
}

func (p *Pool) recordCost(took time.Duration) {
	p.stats.Frames++
	p.stats.Busy += took
	p.cost += (took - p.cost) / time.Duration(min(firstCostMemory+p.stats.Frames, costMemory))
}
