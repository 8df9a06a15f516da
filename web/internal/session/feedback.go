package session

import (
	"slices"
	"time"

	"github.com/handplay/handplay/internal/player"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/protocol/report"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/web/internal/room"
	"github.com/handplay/handplay/web/internal/workers"
)

const (
	skeletonEvery = time.Second / protocol.MaxRelayRate
	// repeatEvery is how often a page that has its own landmarks is sent a reading that has not changed.
	repeatEvery protocol.Millis = 1000
)

// feedback is what has been shown of a camera.
type feedback struct {
	reading       protocol.Reading
	skeletonAt    time.Time // when the other player last got a skeleton
	skeletonEmpty bool      // it had no hands
}

func (s *session) showReading(r workers.Result, f player.Feedback, observed bool) {
	detail := report.Shares
	if observed {
		detail = report.NoLandmarks
	} else if s.stream != nil {
		detail = report.Pixels
	}
	reading, last := report.NewReading(f.Reading, detail), &s.camera.reading
	reading.Time, reading.FPS = r.Stamp, r.FPS
	reading.Gesture, reading.Pointing, reading.Cursor = f.Gesture, f.Pointing, f.Cursor
	for i, each := range f.Players {
		reading.Players[i].Gesture, reading.Players[i].Pointing = each.Gesture, each.Pointing
	}
	if observed && s.stream == nil && reading.Time-last.Time < repeatEvery && looksSame(&reading, last) {
		return
	}
	*last = reading
	s.send(protocol.Event{Type: protocol.TypeReading, Reading: last})
}

func looksSame(a, b *protocol.Reading) bool {
	return a.Label == b.Label && a.Reason == b.Reason && a.Gesture == b.Gesture && a.Pointing == b.Pointing &&
		a.FPS == b.FPS && a.Cursor == nil && b.Cursor == nil &&
		slices.EqualFunc(a.Players, b.Players, func(p, q protocol.PlayerReading) bool {
			p.Score = q.Score
			return p == q
		})
}

// showSkeleton offers the hands to the other player. The room decides who may see them; the checks
// here only save sending it many that it would drop.
func (s *session) showSkeleton(r vision.Reading) {
	c, v, empty := s.camera, s.membership, len(r.Hands) == 0
	if v == nil || !v.hasRemoteOpponent() || v.veil || empty && c.skeletonEmpty || time.Since(c.skeletonAt) < skeletonEvery {
		return
	}
	c.skeletonAt, c.skeletonEmpty = time.Now(), empty
	hands := report.NewReading(r, report.Shares).Hands
	for i := range hands {
		hands[i].Label = ""
	}
	s.post(room.Request{Kind: room.Skeleton, Hands: hands})
}
