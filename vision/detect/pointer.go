package detect

import (
	"math"
	"time"

	"github.com/handplay/handplay/vision/classify"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/tuning"
)

// A Position is where a player points on a board, which faces them like a mirror.
type Position struct {
	X, Y float32 // from 0 to 1 across the board
	Cell int     // counted from 0, row by row
	Hold float32 // how much of the hold on that cell is done, from 0 to 1
}

// A Pointer follows an index finger over a square grid of cells.
type Pointer struct {
	tuning      *tuning.Pointer
	grid        int
	x, y        float64
	seen        bool // a pointing finger has been, last at seenAt
	seenAt      time.Duration
	missed      bool // the last frame showed no pointing finger
	column, row int
	holding     bool
	heldSince   time.Duration
}

// NewPointer returns a Pointer for a board with grid cells on each side.
func NewPointer(grid int, t *tuning.Tuning) *Pointer { return &Pointer{tuning: &t.Pointer, grid: grid} }

// Release makes the hold start again.
func (p *Pointer) Release() { p.holding = false }

// Push takes the next reading, and returns where the player points, if they do.
func (p *Pointer) Push(r classify.Reading) (Position, bool) {
	if !isPointing(r, p.tuning) {
		p.missed = true
		return Position{}, false
	}
	gap, follow := r.Time-p.seenAt, 1.0
	if p.missed && gap > p.tuning.MaxGap {
		p.Release()
	}
	if p.seen {
		follow -= math.Exp(-gap.Seconds() / p.tuning.Smoothing.Seconds())
	}
	p.seen, p.seenAt, p.missed = true, r.Time, false
	tip := r.Hands[0].Landmarks[hand.IndexTip]
	left, width := r.Part.Span(r.Width)
	p.x += follow * (1 - p.onBoard(tip.X-left, width) - p.x)
	p.y += follow * (p.onBoard(tip.Y, float32(r.Height)) - p.y)
	if !p.holding || p.hasLeft(p.x, p.column) || p.hasLeft(p.y, p.row) {
		p.column, p.row, p.holding, p.heldSince = p.cell(p.x), p.cell(p.y), true, r.Time
	}
	hold := min((r.Time-p.heldSince).Seconds()/p.tuning.Hold.Seconds(), 1)
	return Position{X: float32(p.x), Y: float32(p.y), Cell: p.row*p.grid + p.column, Hold: float32(hold)}, true
}

func (p *Pointer) cell(v float64) int { return min(int(v*float64(p.grid)), p.grid-1) }

func (p *Pointer) hasLeft(v float64, cell int) bool {
	return math.Abs(v*float64(p.grid)-(float64(cell)+0.5)) > 0.5+p.tuning.Hysteresis
}

// onBoard maps a pixel along one side of the player's part of the frame to the board, from 0 to 1.
func (p *Pointer) onBoard(pixel, side float32) float64 {
	return max(0, min(1, 0.5+(float64(pixel)/float64(max(side, 1))-0.5)/p.tuning.Reach))
}

// isPointing reports whether the playing hand's index finger is out, and its middle and ring fingers are not.
func isPointing(r classify.Reading, t *tuning.Pointer) bool {
	out := func(middle, tip hand.Joint) bool {
		s := &r.Hands[0].World
		return s[tip].Sub(s[hand.Wrist]).Len() > t.Extended*s[middle].Sub(s[hand.Wrist]).Len()
	}
	return len(r.Hands) > 0 && out(hand.IndexPIP, hand.IndexTip) && !out(hand.MiddlePIP, hand.MiddleTip) && !out(hand.RingPIP, hand.RingTip)
}
