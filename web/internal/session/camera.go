package session

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/player"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/protocol/report"
	"github.com/handplay/handplay/web/internal/room"
	"github.com/handplay/handplay/web/internal/workers"
)

const (
	// retryCamera is how long frames are ignored after a camera has been turned away.
	retryCamera   = 5 * time.Second
	resultBacklog = 8
	skeletonEvery = time.Second / protocol.MaxRelayRate
)

// A camera is a session's frames on their way to the workers, and what comes back.
type camera struct {
	source  *workers.Camera
	results chan workers.Result
	driver  *player.Driver

	frames        uint32    // how many have come
	skeletonAt    time.Time // when the other player last got a skeleton
	skeletonEmpty bool      // it had no hands
}

func (s *session) startCamera() error {
	if s.camera != nil {
		return nil
	}
	pool, err := s.hub.Workers()
	if err != nil {
		return err
	}
	c := &camera{results: make(chan workers.Result, resultBacklog)}
	c.driver = player.NewDriver(func(in gameplay.Input) { s.post(room.Request{Kind: room.Show, Input: in}) })
	c.source, err = pool.Open(s.query, func(r workers.Result) {
		select {
		case c.results <- r:
		default: // live input drops
		}
	})
	if err != nil {
		return err
	}
	s.camera = c
	s.post(room.Request{Kind: room.Camera, On: true})
	s.promptCamera()
	return nil
}

func (s *session) stopCamera() {
	if s.camera != nil {
		s.camera.source.Close()
		s.camera = nil
		s.post(room.Request{Kind: room.Camera})
	}
}

// handlePicture takes a binary message: a camera frame, or a picture for the other player.
func (s *session) handlePicture(data []byte, arrived time.Time) error {
	frame, err := protocol.ParseFrame(data)
	switch {
	case err != nil:
		return err
	case frame.Kind == protocol.Camera:
		return s.handleFrame(frame, arrived)
	case !s.relays.Allow():
		return protocol.Errorf(protocol.TooFast, "relay at most %d pictures a second", protocol.MaxRelayRate)
	}
	s.post(room.Request{Kind: room.Relay, Picture: data})
	return nil
}

// handleFrame hands a frame to the workers.
func (s *session) handleFrame(frame protocol.Frame, arrived time.Time) error {
	if s.camera == nil && time.Since(s.refusedAt) < retryCamera {
		return nil
	}
	err := s.startCamera()
	if err == nil {
		s.camera.frames++
		err = s.camera.source.Offer(workers.Frame{Stamp: frame.Time, Captured: s.clock.Map(frame.Time.Duration(), arrived), Picture: frame.JPEG})
	}
	if s.camera == nil || errors.Is(err, workers.ErrFull) {
		s.refusedAt = time.Now()
		s.stopCamera()
	}
	return err
}

// handleResult gives a frame's reading to the driver, which plays any move, and shows it to the players.
func (s *session) handleResult(r workers.Result) {
	if r.Err != nil {
		s.refuse(r.Err)
		return
	}
	c := s.camera
	feedback := c.driver.HandleReading(r.Reading, r.Captured)
	c.source.SetFullRate(c.driver.NeedsFullRate(time.Now()))
	reading := report.NewReading(feedback.Reading)
	reading.Time, reading.FPS = r.Stamp, r.FPS
	reading.Gesture, reading.Pointing, reading.Cursor = feedback.Gesture, feedback.Pointing, feedback.Cursor
	for i, each := range feedback.Players {
		reading.Players[i].Gesture, reading.Players[i].Pointing = each.Gesture, each.Pointing
	}
	s.send(protocol.Event{Type: protocol.TypeReading, Reading: &reading})

	// The room decides who may see a skeleton. This only saves sending it many that it would drop.
	empty := len(reading.Hands) == 0
	if v := s.membership; v != nil && v.hasRemoteOpponent() && !v.veil && (!empty || !c.skeletonEmpty) && time.Since(c.skeletonAt) >= skeletonEvery {
		c.skeletonAt, c.skeletonEmpty = time.Now(), empty
		hands := slices.Clone(reading.Hands)
		for i := range hands {
			hands[i].Label = ""
		}
		s.post(room.Request{Kind: room.Skeleton, Hands: hands})
	}
}

// promptCamera tells the camera's driver what the match wants now.
func (s *session) promptCamera() {
	c := s.camera
	if c == nil {
		return
	}
	v := cmp.Or(s.membership, new(membership))
	c.driver.SetPrompts(v.epoch, v.prompts...)
	c.source.SetFullRate(c.driver.NeedsFullRate(time.Now()))
}
