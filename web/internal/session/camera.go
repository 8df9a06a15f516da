package session

import (
	"encoding/json"
	"errors"
	"math"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/seat"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/web/internal/eye"
	"github.com/handplay/handplay/web/internal/room"
)

const (
	// retryCamera is how long frames are ignored after a camera has been turned away.
	retryCamera   = 5 * time.Second
	skeletonEvery = time.Second / protocol.MaxRelayRate
)

// A camera is guarded by its session's lock.
type camera struct {
	eye    *eye.Camera
	seat   seat.Seat
	expiry *time.Timer // closes a throw's window if frames stop

	frames uint32
	stamps map[uint32]protocol.Millis // the client's times for the frames not yet answered
	shared time.Time                  // when the other player last got a skeleton
	bare   bool                       // it had no hands
}

// startCamera returns the session's camera, which it starts if need be.
func (s *session) startCamera() (*camera, error) {
	if s.camera != nil { // only this goroutine changes it
		return s.camera, nil
	}
	pool, err := s.hub.Eyes()
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	c := &camera{stamps: map[uint32]protocol.Millis{}}
	if c.eye, err = pool.Open(s.query, func(r eye.Result) { s.seen(c, r) }); err != nil {
		return nil, err
	}
	s.camera = c
	s.post(room.Request{Kind: room.Camera, On: true})
	s.aim()
	return c, nil
}

func (s *session) stopCamera() {
	s.mu.Lock()
	c := s.camera
	if c != nil {
		s.camera = nil
		s.post(room.Request{Kind: room.Camera})
		if c.expiry != nil {
			c.expiry.Stop()
		}
	}
	s.mu.Unlock()
	if c != nil {
		c.eye.Close() // waits for seen, which takes the lock
	}
}

// see hands a frame over to be recognised.
func (s *session) see(frame protocol.Frame) error {
	if s.camera == nil && time.Since(s.turnedAway) < retryCamera {
		return nil
	}
	c, err := s.startCamera()
	if err == nil {
		err = s.offer(c, frame)
	}
	if c == nil || errors.Is(err, eye.ErrFull) {
		s.turnedAway = time.Now()
		s.stopCamera()
	}
	return err
}

func (s *session) offer(c *camera, frame protocol.Frame) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	c.frames++
	if err := c.eye.Offer(eye.Shot{Seq: c.frames, Captured: s.clock.Map(frame.Time.Duration(), time.Now()), Picture: frame.JPEG}); err != nil {
		return err
	}
	c.stamps[c.frames] = frame.Time
	return nil
}

// seen takes what was recognised in a frame.
func (s *session) seen(c *camera, r eye.Result) {
	s.mu.Lock()
	defer s.mu.Unlock()
	stamp := c.stamps[r.Seq]
	for seq := range c.stamps {
		if seq <= r.Seq {
			delete(c.stamps, seq)
		}
	}
	if s.camera != c {
		return
	}
	if r.Err != nil {
		s.refuse(r.Err)
		return
	}
	out := c.seat.See(seat.Sight{Reading: r.Reading, Captured: r.Captured, Width: r.Width, Height: r.Height, Print: r.Print})
	s.show(out.Input)
	c.eye.Hurry(c.seat.Hurry(time.Now()))

	reading := &protocol.Reading{
		Time: stamp, Label: out.Reading.Label, Score: out.Reading.Score, Reason: string(out.Reading.Reason), Gesture: out.Gesture,
		Hands: outline(r.Reading.Hands, r.Width, r.Height), Cursor: (*protocol.Cursor)(out.Cursor),
		Width: r.Width, Height: r.Height, FPS: r.FPS, Pointing: out.Pointing,
	}
	s.send(protocol.Event{Type: protocol.TypeReading, Reading: reading})

	// The room decides who may see a skeleton. This only saves sending it many that it would drop.
	bare := len(reading.Hands) == 0
	if v := s.visit; v != nil && v.accompanied() && !v.veil && (!bare || !c.bare) && time.Since(c.shared) >= skeletonEvery {
		c.shared, c.bare = time.Now(), bare
		s.post(room.Request{Kind: room.Skeleton, Hands: reading.Hands})
	}
}

// show plays what the camera saw, if anything. It needs s.mu.
func (s *session) show(in *gameplay.Input) {
	if in != nil {
		s.post(room.Request{Kind: room.Show, Input: *in})
	}
}

// aim tells the camera's seat what the match wants now. It needs s.mu.
func (s *session) aim() {
	c := s.camera
	if c == nil {
		return
	}
	var view gameplay.View
	if v := s.visit; v != nil && v.view != nil && json.Unmarshal(v.view, &view) == nil {
		c.seat.Show(view, v.epoch)
	} else {
		c.seat = seat.Seat{}
	}
	c.eye.Hurry(c.seat.Hurry(time.Now()))

	if c.expiry != nil {
		c.expiry.Stop()
	}
	if at, ok := c.seat.Deadline(); ok {
		c.expiry = time.AfterFunc(time.Until(at), func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			if due, ok := c.seat.Deadline(); ok && !due.After(at) && s.camera == c {
				s.show(c.seat.Expire())
			}
		})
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
