package tictactoe

import "github.com/handplay/handplay/gameplay"

const (
	side    = 3
	squares = side * side
)

// region is a set of squares. Bit 0 is the top left, and they run row by row.
type region uint16

const everywhere region = 1<<squares - 1

// In octal a digit is a row.
var lines = [...]region{0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124}

func (r region) has(square int) bool { return r&(1<<square) != 0 }

func (r region) with(square int) region { return r | 1<<square }

// each yields the region's squares in order.
func (r region) each(yield func(square int) bool) {
	for square := range squares {
		if r.has(square) && !yield(square) {
			return
		}
	}
}

// line returns three in a row, or nothing.
func (r region) line() region {
	for _, line := range lines {
		if r&line == line {
			return line
		}
	}
	return 0
}

// board is the squares that each seat has taken.
type board [2]region

func (b board) free() region { return everywhere &^ (b[0] | b[1]) }

func (b board) owner(square int) gameplay.Seat {
	for seat, taken := range b {
		if taken.has(square) {
			return gameplay.Seat(seat)
		}
	}
	return gameplay.Nobody
}

// result reports whether the game is over, and who won it.
func (b board) result() (winner gameplay.Seat, over bool) {
	for seat, taken := range b {
		if taken.line() != 0 {
			return gameplay.Seat(seat), true
		}
	}
	return gameplay.Nobody, b.free() == 0
}
