package play

import (
	"context"
	"fmt"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/player"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
)

// moveGap keeps two recordings that answer each other well under the server's limit on messages.
const moveGap = 2 * time.Second / protocol.MaxMessageRate

// script holds a recording's next move until a room has taken it.
type script struct {
	steps chan step
	next  *step

	sent         bool
	sentAt       time.Time
	turn, rounds int // as they stood when it was sent
}

// follow works out from a view whether the move was taken, is still on its way,
// or must be sent again because its round was voided or the connection broke.
func (s *script) follow(view gameplay.View, paced, rejoined bool) {
	newTurn := view.Ask.Turn != s.turn
	switch {
	case !s.sent:
	case played(view) > s.rounds, newTurn && !paced && view.Phase != gameplay.Paused:
		s.sent, s.next = false, nil
	case newTurn, rejoined && allows(view.Ask, s.next.move):
		s.sent = false
	}
}

func (s *script) markSent(view gameplay.View) {
	s.sent, s.sentAt, s.turn, s.rounds = true, time.Now(), view.Ask.Turn, played(view)
}

func played(view gameplay.View) int {
	if view.Last == nil {
		return 0
	}
	return view.Last.Number
}

// sendGestures sends each move in a video, and then the error that ends it. It reads no further
// than the move that is wanted next.
func sendGestures(ctx context.Context, steps chan<- step, video frame.Source, stream *vision.Stream) {
	var now time.Duration
	driver := player.NewDriver(func(in gameplay.Input) {
		sendStep(ctx, steps, step{move: in.Move, place: fmt.Sprintf("at %.1f s", now.Seconds())})
	})
	driver.SetPrompts(time.Time{}, gameplay.Prompt{Phase: gameplay.Playing, Ask: gameplay.Ask{Watch: gameplay.WatchGesture}})
	err := driver.PlayVideo(ctx, video, stream, func(at time.Duration, _ *player.Feedback) error {
		now = at
		return nil
	})
	sendStep(ctx, steps, step{err: err})
}
