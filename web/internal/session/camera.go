package session

import (
	"cmp"
	"errors"
	"time"

	"golang.org/x/time/rate"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/player"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/observation"
	"github.com/handplay/handplay/web/internal/room"
	"github.com/handplay/handplay/web/internal/workers"
)

const (
	// retryCamera is how long frames are ignored after a camera has been turned away.
	retryCamera   = 5 * time.Second
	resultBacklog = 8
)

// A camera turns a client's frames, or its own observations of them, into readings. A client may
// change from one to the other at any time.
type camera struct {
	pool       *workers.Pool
	recognizer *vision.Recognizer
	driver     *player.Driver
	start      time.Time // when the first frame was captured

	source  *workers.Camera // nil until frames are expected
	results chan workers.Result

	observed     *vision.Stream // nil until an observation comes
	observations *rate.Limiter

	feedback
}

func (s *session) startCamera(expectFrames bool) error {
	c := s.camera
	if c == nil {
		pool, err := s.hub.Workers()
		if err != nil {
			return err
		}
		c = &camera{pool: pool, observations: rate.NewLimiter(protocol.MaxFrameRate, protocol.MaxFrameRate)}
		if c.recognizer, err = pool.Recognizer(s.model); err != nil {
			return err
		}
		c.driver = player.NewDriver(func(in gameplay.Input) { s.post(room.Request{Kind: room.Show, Input: in}) })
	}
	if expectFrames && c.source == nil {
		if err := c.openSource(s.query); err != nil {
			return err
		}
	}
	if s.camera == nil {
		s.camera = c
		s.post(room.Request{Kind: room.Camera, On: true})
		s.promptCamera()
	}
	return nil
}

func (c *camera) openSource(query vision.Query) (err error) {
	results := make(chan workers.Result, resultBacklog)
	c.results = results
	c.source, err = c.pool.Open(query, func(r workers.Result) {
		select {
		case results <- r:
		default: // live input drops
		}
	})
	c.setQuery(query)
	return err
}

func (c *camera) setQuery(query vision.Query) {
	if c.observed = nil; c.source != nil {
		c.source.SetQuery(c.recognizer, query)
	}
}

func (s *session) stopCamera() {
	if s.camera == nil {
		return
	}
	if s.camera.source != nil {
		s.camera.source.Close()
	}
	s.camera = nil
	s.post(room.Request{Kind: room.Camera})
}

// handleBinary takes a camera frame, an observation, or a picture for the other player.
func (s *session) handleBinary(data []byte, arrived time.Time) error {
	frame, err := protocol.ParseFrame(data)
	switch {
	case err != nil:
		return err
	case frame.Kind == protocol.Camera:
		return s.handleFrame(frame, arrived)
	case frame.Kind == protocol.Observed:
		return s.handleObservation(frame, arrived)
	case !s.relays.Allow():
		return protocol.Errorf(protocol.TooFast, "relay at most %d pictures a second", protocol.MaxRelayRate)
	}
	s.post(room.Request{Kind: room.Relay, Picture: data})
	return nil
}

// handleFrame hands a frame to the workers.
func (s *session) handleFrame(frame protocol.Frame, arrived time.Time) error {
	if s.place == protocol.InBrowser {
		return protocol.Errorf(protocol.FramesRefused, "this server takes no pictures: play in its page, which reads them itself")
	}
	if s.camera == nil && time.Since(s.refusedAt) < retryCamera {
		return nil
	}
	err := s.startCamera(true)
	if err == nil {
		err = s.camera.source.Offer(workers.Frame{Stamp: frame.Time, Captured: s.captureTime(frame, arrived), Picture: frame.Body})
	}
	if s.camera == nil || errors.Is(err, workers.ErrFull) {
		s.refusedAt = time.Now()
		s.stopCamera()
	}
	return err
}

// handleObservation takes the steps after perceive. They are so quick that they need no worker.
func (s *session) handleObservation(frame protocol.Frame, arrived time.Time) error {
	var o observation.Observation
	if err := o.UnmarshalBinary(frame.Body); err != nil {
		return protocol.Errorf(protocol.BadFrame, "this is not an observation: %v", err)
	}
	if err := s.startCamera(false); err != nil {
		return err
	}
	c := s.camera
	switch {
	case !c.observations.AllowN(arrived, 1):
		return workers.ErrTooFast
	case s.place == protocol.OnServer:
		return protocol.Errorf(protocol.FramesNeeded, "this server reads the pictures itself")
	case s.query.Senses != vision.Eyes && c.recognizer.ReadsPixels():
		return protocol.Errorf(protocol.FramesNeeded, "this server's gesture model needs the pictures themselves")
	case c.observed == nil:
		c.observed = c.recognizer.NewStream(s.query)
	}
	r := workers.Result{Stamp: frame.Time, Captured: s.captureTime(frame, arrived)}
	o.Time, r.FPS = r.Captured.Sub(c.start), workers.WantedRate(s.query, c.driver.NeedsFullRate(arrived))
	r.Reading, r.Err = c.observed.Interpret(&o)
	s.handleResult(r, true)
	return nil
}

// captureTime returns a frame's time on the server's clock.
func (s *session) captureTime(frame protocol.Frame, arrived time.Time) (at time.Time) {
	if s.stream != nil {
		at = s.stream.captureTime(frame.Time, arrived)
	} else {
		at = s.clock.Map(frame.Time.Duration(), arrived)
	}
	s.camera.start = cmp.Or(s.camera.start, at)
	return at
}

// handleResult gives a frame's reading to the driver, which plays any move, and shows it to the players.
func (s *session) handleResult(r workers.Result, observed bool) {
	if r.Err != nil {
		s.refuse(r.Err)
		return
	}
	c := s.camera
	r.Reading.Time = r.Captured.Sub(c.start) // one clock for frames and observations
	for i := range r.Reading.Players {
		r.Reading.Players[i].Time = r.Reading.Time
	}
	if s.stream != nil {
		s.stream.sendGestures(r, s.send)
	}
	s.showReading(r, c.driver.HandleReading(r.Reading, r.Captured), observed)
	c.adjustRate()
	s.showSkeleton(r.Reading)
}

// promptCamera tells the camera's driver what the match wants now.
func (s *session) promptCamera() {
	if c := s.camera; c != nil {
		v := cmp.Or(s.membership, new(membership))
		c.driver.SetPrompts(v.epoch, v.prompts...)
		c.adjustRate()
	}
}

func (c *camera) adjustRate() {
	if c.source != nil {
		c.source.SetFullRate(c.driver.NeedsFullRate(time.Now()))
	}
}
