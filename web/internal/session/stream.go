package session

import (
	"net/http"
	"time"

	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/vision/detect"
	"github.com/handplay/handplay/web/internal/httpjson"
	"github.com/handplay/handplay/web/internal/workers"
)

// A stream is the part of a session that only recognises, and plays no game.
type stream struct {
	timeline *detect.Timeline

	// Of the last frame.
	stamp             protocol.Millis
	arrived, captured time.Time
}

// ServeStream is the websocket for recognition alone.
func (h *Hub) ServeStream(w http.ResponseWriter, r *http.Request) {
	query, model, err := workers.ParseQuery(h.Games, r.URL.RawQuery)
	if err == nil && model != "" {
		err = h.checkModel(model)
	}
	if err != nil {
		httpjson.Error(w, err)
		return
	}
	s := newSession(h)
	s.query, s.model, s.place, s.stream = query, model, protocol.Anywhere, &stream{timeline: detect.NewTimeline(query)}
	h.serve(w, r, s)
}

func (h *Hub) checkModel(name string) error {
	pool, err := h.Workers()
	if err == nil {
		_, err = pool.Recognizer(name)
	}
	return err
}

// captureTime believes the client's clock, since nothing is refereed. So a recording that is sent
// faster than it was filmed gives the same gestures. A clock that stands still is replaced by the server's.
func (s *stream) captureTime(stamp protocol.Millis, arrived time.Time) time.Time {
	switch {
	case s.captured.IsZero():
		s.captured = arrived
	case stamp > s.stamp:
		s.captured = s.captured.Add(min((stamp - s.stamp).Duration(), time.Hour))
	default:
		s.captured = s.captured.Add(arrived.Sub(s.arrived))
	}
	s.stamp, s.arrived = stamp, arrived
	return s.captured
}

func (s *stream) sendGestures(r workers.Result, send func(protocol.Event)) {
	onClientClock := func(t time.Duration) protocol.Millis { return r.Stamp - protocol.ToMillis(r.Reading.Time-t) }
	for _, change := range s.timeline.Push(r.Reading) {
		g := &protocol.Gesture{Label: change.Label, Start: onClientClock(change.Start)}
		if change.Ended {
			g.End = new(onClientClock(change.End))
		}
		if r.Reading.Players != nil {
			g.Player = &change.Player
		}
		send(protocol.Event{Type: protocol.TypeGesture, Gesture: g})
	}
}
