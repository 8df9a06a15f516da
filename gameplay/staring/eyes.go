package staring

import (
	"math"
	"time"

	"github.com/handplay/handplay/gameplay"
)

const (
	// maxUnseen is how long a face may be out of sight in one round, all told.
	maxUnseen = 500 * time.Millisecond
	// maxGap is the longest time between frames that is not counted as out of sight. A blink
	// could hide in a longer one.
	maxGap = 200 * time.Millisecond
	// minGap thins out frames that say nothing new, which keeps the log of a long stare small.
	minGap = 50 * time.Millisecond

	never = time.Duration(math.MaxInt64)
)

// eyeState is what is known of one player's eyes in a round. Its times are capture times.
type eyeState struct {
	bot bool // Kool A.I. is always in sight, and sends only its blink

	// fault is blink, none for too long out of sight, or "" while the player is still staring.
	fault string
	// at is the time of the fault, or else the last time that the eyes were seen open. Going out of
	// sight is dated from when it began, so that hiding cannot outlast a blink.
	at time.Duration

	frame  time.Duration // the latest
	unseen time.Duration // up to at
}

func newEyeState(start time.Duration, bot bool) eyeState {
	return eyeState{bot: bot, at: start, frame: start}
}

// handleFrame takes one frame, and reports whether it changed the state.
func (g *eyeState) handleFrame(eyes string, captured time.Duration) bool {
	hidden := g.frame > g.at
	if g.fault != "" || captured < g.frame || eyes == open && !hidden && captured < g.frame+minGap {
		return false
	}
	g.frame = captured

	unseen := g.unseen
	if gap := captured - g.at; !g.bot && (hidden || eyes == gameplay.None || gap > maxGap) {
		unseen += gap
	}
	switch {
	case unseen >= maxUnseen:
		g.fault = gameplay.None
	case eyes == blink:
		g.fault, g.at = blink, captured
	case eyes == open:
		g.at, g.unseen = captured, unseen
	}
	return true
}

// due returns when the player will be out unless a frame shows their eyes.
func (g *eyeState) due() time.Duration {
	if g.bot || g.fault != "" {
		return never
	}
	return g.at + max(maxUnseen-g.unseen, maxGap) + gameplay.Hold
}

// wait updates the state when no further frame has come by now.
func (g *eyeState) wait(now time.Duration) {
	switch {
	case g.bot && g.fault == "":
		g.at = now
	case now >= g.due():
		g.fault = gameplay.None
	}
}
