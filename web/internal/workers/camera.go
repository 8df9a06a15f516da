package workers

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
)

// Limits on a camera's frames.
const (
	MaxFrameBytes  = protocol.MaxFrameBytes
	MaxFramePixels = 1920 * 1080
	MaxFrameRate   = protocol.MaxFrameRate // a second, with a second's worth at once after a stall
)

// Why a frame is refused.
var (
	ErrTooLarge   = protocol.Errorf(protocol.TooLarge, "a frame may have at most %d KB and the pixels of 1920x1080", MaxFrameBytes>>10)
	ErrTooFast    = protocol.Errorf(protocol.TooFast, "a camera may send at most %d frames a second", MaxFrameRate)
	ErrNotPicture = protocol.Errorf(protocol.BadFrame, "a frame must be a whole JPEG picture")
)

// decoder reads a large frame at a reduced size, which is quicker and all that the networks use.
var decoder = frame.Decoder{MaxPixels: MaxFramePixels, EnoughSide: 640}

// Frame is a frame as a client sent it.
type Frame struct {
	Stamp    protocol.Millis // its capture time on the client's clock
	Captured time.Time       // on the server's clock; see Clock
	Picture  []byte
}

// Result is what was seen in a Frame.
type Result struct {
	Stamp    protocol.Millis
	Captured time.Time
	Reading  vision.Reading // its Time counts from the camera's first frame
	FPS      int            // how many frames a second the client should send from now on
	Err      error
}

// Camera is one client's stream of frames. It is safe for concurrent use.
type Camera struct {
	pool    *Pool
	limiter *rate.Limiter

	// Guarded by pool.mu.
	recognizer *vision.Recognizer
	query      vision.Query
	stream     *vision.Stream // made for the first frame; only the worker whose turn it is calls it
	frames     rateMeter      // of those offered
	admittedAt time.Time
	start      time.Time
	waiting    *Frame
	queued     bool // in the queue, or with a worker
	fullRateOn bool
	closed     bool

	delivering sync.Mutex
	deliver    func(Result)
}

// Open returns a camera, or ErrFull if there is no room for one now. It holds no place until it
// offers frames. Its results go to deliver one at a time and in order, on a worker: deliver must
// neither block nor call Close.
func (p *Pool) Open(query vision.Query, deliver func(Result)) (*Camera, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	p.releaseIdle(now)
	switch {
	case p.closed:
		return nil, ErrClosed
	case !p.hasRoomAfter(p.admitted, now):
		return nil, ErrFull
	}
	return &Camera{pool: p, limiter: rate.NewLimiter(MaxFrameRate, MaxFrameRate), recognizer: p.recognizer, query: query, deliver: deliver}, nil
}

// Offer hands over a frame, in place of any that is still waiting. It never
// blocks, and keeps sent.Picture. A camera that is new, or was idle, may get ErrFull.
func (c *Camera) Offer(sent Frame) error {
	if !c.limiter.Allow() {
		return ErrTooFast
	}
	if err := checkPicture(sent.Picture); err != nil {
		return err
	}

	c.pool.mu.Lock()
	defer c.pool.mu.Unlock()
	if c.closed {
		return nil
	}
	if err := c.pool.admit(c, time.Now()); err != nil {
		return err
	}
	if c.start.IsZero() {
		c.start = sent.Captured
	}
	if c.waiting != nil {
		c.pool.stats.Dropped++
	}
	c.waiting = &sent
	if c.queued {
		return nil
	}
	c.queued = true
	return c.pool.enqueue(c)
}

func checkPicture(picture []byte) error {
	if len(picture) > MaxFrameBytes {
		return ErrTooLarge
	}
	if !frame.IsJPEG(picture) { // other formats can take a worker a hundred times as long
		return ErrNotPicture
	}
	switch _, err := decoder.Header(picture); {
	case errors.Is(err, frame.ErrTooLarge):
		return ErrTooLarge
	case err != nil:
		return ErrNotPicture
	}
	return nil
}

// SetFullRate says whether every frame matters, as it does during a throw.
func (c *Camera) SetFullRate(fullRateOn bool) {
	c.pool.mu.Lock()
	defer c.pool.mu.Unlock()
	c.fullRateOn = fullRateOn
}

// SetQuery starts to look for something else, or with another model, forgetting what was being tracked.
func (c *Camera) SetQuery(recognizer *vision.Recognizer, query vision.Query) {
	c.pool.mu.Lock()
	defer c.pool.mu.Unlock()
	c.recognizer, c.query, c.stream = recognizer, query, nil
}

// Close gives up the camera's place. Nothing is delivered once it has returned.
func (c *Camera) Close() {
	c.pool.mu.Lock()
	c.closed = true
	c.pool.release(c)
	c.pool.mu.Unlock()

	c.delivering.Lock()
	defer c.delivering.Unlock()
	c.deliver = func(Result) {}
}

func (c *Camera) run(scratch *frame.Frame) {
	p := c.pool
	p.mu.Lock()
	if c.stream == nil {
		c.stream = c.recognizer.NewStream(c.query)
	}
	sent, stream, fullRateOn, start := c.waiting, c.stream, c.fullRateOn, c.start
	c.waiting, c.queued = nil, sent != nil
	p.mu.Unlock()
	if sent == nil {
		return // closed or refused while it waited
	}

	began := time.Now()
	result := Result{Stamp: sent.Stamp, Captured: sent.Captured}
	if decoder.Decode(context.Background(), scratch, sent.Picture) != nil {
		result.Err = ErrNotPicture
	} else {
		scratch.Time = sent.Captured.Sub(start)
		stream.SetFullRate(fullRateOn)
		result.Reading, result.Err = stream.Read(scratch)
	}

	p.mu.Lock()
	p.recordCost(time.Since(began))
	result.FPS = c.advisedRate()
	p.mu.Unlock()

	c.delivering.Lock()
	c.deliver(result)
	c.delivering.Unlock()

	p.mu.Lock()
	defer p.mu.Unlock()
	c.queued = c.waiting != nil && p.enqueue(c) == nil
}

// advisedRate needs pool.mu.
func (c *Camera) advisedRate() int {
	return max(playableRate, min(WantedRate(c.query, c.fullRateOn), c.pool.share(load(c.pool.admitted, time.Now()))))
}
