package player

import (
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/vision/hand"
)

const (
	pointHold = 900 * time.Millisecond
	// reach is the middle part of the frame that the board spans: a fingertip
	// nearer the edge would take the rest of the hand out of view.
	reach = 0.7
	// stickiness is how far, in cells, a finger may stray from the cell that it holds.
	stickiness = 0.12
	// smoothing is the time constant that takes the tremble out of the cursor.
	smoothing = 60 * time.Millisecond
	// pointGap is how long the finger may go unseen before the hold starts again.
	pointGap = 250 * time.Millisecond
)

// Cursor is where a player points.
type Cursor struct {
	// X and Y go from 0 to 1 across the board, which faces the player like a mirror.
	X, Y float32
	// Target is the move that holding still makes, or "" if there is none here.
	Target string
	// Hold is how much of the hold is done, from 0 to 1.
	Hold float32
}

// pointer follows an index finger over a grid of cells.
type pointer struct {
	grid        int // 0 while the game has asked for no pointing
	x, y        float64
	seen        time.Time
	missed      bool // the last frame showed no pointing finger
	column, row int
	since       time.Time // of the hold; zero if there is none
}

func (p *pointer) release() { p.since = time.Time{} }

func (p *pointer) see(sight Sight, points bool, ask gameplay.Ask) *Cursor {
	hands, now := sight.Reading.Hands, sight.Captured
	if p.grid == 0 || !points {
		p.missed = true
		return nil
	}
	gap := now.Sub(p.seen)
	if p.missed && gap > pointGap {
		p.release()
	}
	p.seen, p.missed = now, false

	tip := hands[0].Landmarks[hand.IndexTip]
	follow := 1 - math.Exp(-gap.Seconds()/smoothing.Seconds())
	p.x += follow * (1 - onBoard(tip.X, sight.Width) - p.x)
	p.y += follow * (onBoard(tip.Y, sight.Height) - p.y)
	if p.since.IsZero() || p.strayed(p.x, p.column) || p.strayed(p.y, p.row) {
		p.column, p.row, p.since = p.cell(p.x), p.cell(p.y), now
	}

	cursor := &Cursor{X: float32(p.x), Y: float32(p.y)}
	target := strconv.Itoa(p.row*p.grid + p.column + 1)
	if ask.Watch == gameplay.WatchPoint && slices.Contains(ask.Buttons, target) {
		cursor.Target = target
		cursor.Hold = float32(min(now.Sub(p.since).Seconds()/pointHold.Seconds(), 1))
	}
	return cursor
}

func (p *pointer) cell(v float64) int { return min(int(v*float64(p.grid)), p.grid-1) }

func (p *pointer) strayed(v float64, cell int) bool {
	return math.Abs(v*float64(p.grid)-(float64(cell)+0.5)) > 0.5+stickiness
}

// onBoard maps a pixel along one side of the frame to the board, from 0 to 1.
func onBoard(pixel float32, side int) float64 {
	return max(0, min(1, 0.5+(float64(pixel)/float64(max(side, 1))-0.5)/reach))
}

// pointing reports whether the index finger is out, and the middle and ring fingers are not.
func pointing(s *hand.Skeleton) bool {
	// A curled finger's tip comes back towards the wrist, past its middle joint.
	out := func(middle, tip hand.Joint) bool {
		return s[tip].Sub(s[hand.Wrist]).Len() > 1.1*s[middle].Sub(s[hand.Wrist]).Len()
	}
	return out(hand.IndexPIP, hand.IndexTip) && !out(hand.MiddlePIP, hand.MiddleTip) && !out(hand.RingPIP, hand.RingTip)
}
