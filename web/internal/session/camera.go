package session

import (
	"errors"
	"math"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/player"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/web/internal/workers"
	"github.com/handplay/handplay/web/internal/room"
)

const (
	// retryCamera is how long frames are ignored after a camera has been turned away.
	retryCamera   = 5 * time.Second
	resultBacklog = 8
	skeletonEvery = time.Second / protocol.MaxRelayRate
)

// A camera is a session's frames on their way to the workers, and what comes back.
type camera struct {
	eye      *workers.Camera
	results  chan workers.Result
	seat     player.Seat
	throwDue *time.Timer // closes a throw's window if frames stop

	frames        uint32    // how many have come
	skeletonAt    time.Time // when the other player last got a skeleton
	skeletonEmpty bool      // it had no hands
}

func (s *session) startCamera() error {
	if s.camera != nil {
		return nil
	}
	pool, err := s.hub.Eyes()
	if err != nil {
		return err
	}
	c := &camera{results: make(chan workers.Result, resultBacklog), throwDue: time.NewTimer(time.Hour)}
	c.eye, err = pool.Open(s.query, func(r workers.Result) {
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
		s.camera.eye.Close()
		s.camera = nil
		s.post(room.Request{Kind: room.Camera})
	}
}

// handleFrame hands a frame to the workers.
func (s *session) handleFrame(frame protocol.Frame, arrived time.Time) error {
	if s.camera == nil && time.Since(s.refusedAt) < retryCamera {
		return nil
	}
	err := s.startCamera()
	if err == nil {
		s.camera.frames++
		err = s.camera.eye.Offer(workers.Shot{Stamp: frame.Time, Captured: s.clock.Map(frame.Time.Duration(), arrived), Picture: frame.JPEG})
	}
	if s.camera == nil || errors.Is(err, workers.ErrFull) {
		s.refusedAt = time.Now()
		s.stopCamera()
	}
	return err
}

// handleResult plays what was recognised in a frame, and shows it to the players.
func (s *session) handleResult(r workers.Result) {
	if r.Err != nil {
		s.refuse(r.Err)
		return
	}
	c := s.camera
	out := c.seat.See(player.Sight{Reading: r.Reading, Captured: r.Captured, Width: r.Width, Height: r.Height, Print: r.Print})
	s.playSeen(out.Input)
	c.eye.Hurry(c.seat.Hurry(time.Now()))

	reading := &protocol.Reading{
		Time: r.Stamp, Label: out.Reading.Label, Score: out.Reading.Score, Reason: string(out.Reading.Reason), Gesture: out.Gesture,
		Hands: outline(r.Reading.Hands, r.Width, r.Height), Cursor: (*protocol.Cursor)(out.Cursor),
		Width: r.Width, Height: r.Height, FPS: r.FPS, Pointing: out.Pointing,
	}
	s.send(protocol.Event{Type: protocol.TypeReading, Reading: reading})

	// The room decides who may see a skeleton. This only saves sending it many that it would drop.
	empty := len(reading.Hands) == 0
	if v := s.visit; v != nil && v.accompanied() && !v.veil && (!empty || !c.skeletonEmpty) && time.Since(c.skeletonAt) >= skeletonEvery {
		c.skeletonAt, c.skeletonEmpty = time.Now(), empty
		s.post(room.Request{Kind: room.Skeleton, Hands: reading.Hands})
	}
}

// playSeen plays what the camera saw, if anything.
func (s *session) playSeen(in *gameplay.Input) {
	if in != nil {
		s.post(room.Request{Kind: room.Show, Input: *in})
	}
}

// promptCamera tells the camera's seat what the match wants now.
func (s *session) promptCamera() {
	c := s.camera
	if c == nil {
		return
	}
	if v := s.visit; v != nil && v.prompt != nil {
		c.seat.Show(*v.prompt, v.epoch)
	} else {
		c.seat = player.Seat{}
	}
	c.eye.Hurry(c.seat.Hurry(time.Now()))
	c.throwDue.Stop()
	if at, ok := c.seat.Deadline(); ok {
		c.throwDue.Reset(time.Until(at))
	}
}

// outline gives hands as the protocol has them. Four decimals are finer than a pixel.
func outline(hands []hand.Hand, width, height int) []protocol.Hand {
	share := func(v float32, of int) float32 { return float32(math.Round(float64(v)/float64(of)*1e4) / 1e4) }
	out := make([]protocol.Hand, len(hands))
	for i, h := range hands {
		out[i] = protocol.Hand{Side: string(h.Side), Landmarks: make([][2]float32, hand.Joints)}
		for j, p := range h.Landmarks {
			out[i].Landmarks[j] = [2]float32{share(p.X, width), share(p.Y, height)}
		}
	}
	return out
}
