// Package eye recognises the frames that clients send. It shares a few workers
// fairly among many cameras, and dates each frame on the server's clock.
package eye

import (
	"cmp"
	"runtime"
	"sync"
	"time"

	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
)

// Frames a second.
const (
	// hurriedRate is asked for when a blink or a throw could fall between frames.
	hurriedRate = 30
	// easyRate keeps the skeleton lively the rest of the time.
	easyRate = 15
	// playableRate leaves four frames in a throw's half second.
	playableRate = 8
)

const (
	camerasPerWorker = 32
	// fewCameras are let in whatever a frame costs: on a slow machine a slow game beats none.
	fewCameras = 8
	// headroom is the part of the workers' time that is shared out; the rest keeps the queue short.
	headroom = 0.85
	// costMemory is the number of frames over which their cost is averaged.
	costMemory = 64
)

var (
	// ErrFull refuses a camera that would slow the others below a playable rate.
	ErrFull = protocol.Errorf(protocol.CameraFull, "the server is full: play with buttons, or try again in a minute")
	// ErrClosed refuses work after Close.
	ErrClosed = protocol.Errorf(protocol.Unavailable, "the server is shutting down")
)

// Options size a Pool. The zero value suits the machine.
type Options struct {
	Workers    int // by default one a core
	MaxCameras int // by default 32 a worker
}

// Stats is a Pool's state, and its totals since it began.
type Stats struct {
	Cameras int
	Frames  uint64        // recognised
	Dropped uint64        // replaced by a newer frame while they waited
	Busy    time.Duration // spent on frames, by all workers together
}

// A job is one turn of a worker, which lends it a frame to decode into.
type job interface{ run(scratch *frame.Frame) }

// Pool runs the workers. A camera holds at most one place in their queue, so
// when they are saturated every camera gets the same number of turns.
type Pool struct {
	recognizer *vision.Recognizer
	options    Options
	uploads    chan struct{}
	workers    sync.WaitGroup

	mu     sync.Mutex
	wake   sync.Cond
	queue  []job
	cost   time.Duration // of a frame, lately
	stats  Stats
	closed bool
}

// NewPool starts the workers. The recognizer must outlive the pool.
func NewPool(recognizer *vision.Recognizer, options Options) *Pool {
	options.Workers = cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	options.MaxCameras = cmp.Or(options.MaxCameras, camerasPerWorker*options.Workers)
	p := &Pool{recognizer: recognizer, options: options, uploads: make(chan struct{}, maxUploads)}
	p.wake.L = &p.mu
	for range options.Workers {
		p.workers.Go(p.work)
	}
	return p
}

// Close finishes the work in the queue and stops the workers.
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
	return p.stats
}

func (p *Pool) work() {
	var scratch frame.Frame
	for j := p.next(); j != nil; j = p.next() {
		j.run(&scratch)
	}
}

func (p *Pool) next() job {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.queue) == 0 {
		if p.closed {
			return nil
		}
		p.wake.Wait()
	}
	j := p.queue[0]
	p.queue[0] = nil
	p.queue = p.queue[1:]
	return j
}

// enqueue, share and account need p.mu.

func (p *Pool) enqueue(j job) error {
	if p.closed {
		return ErrClosed
	}
	p.queue = append(p.queue, j)
	p.wake.Signal()
	return nil
}

// share is the frame rate that each of so many cameras can be given.
func (p *Pool) share(cameras int) int {
	if p.cost == 0 {
		return hurriedRate
	}
	return int(headroom * float64(p.options.Workers) / (p.cost.Seconds() * float64(max(cameras, 1))))
}

func (p *Pool) account(took time.Duration) {
	p.stats.Frames++
	p.stats.Busy += took
	p.cost += (took - p.cost) / costMemory
}
