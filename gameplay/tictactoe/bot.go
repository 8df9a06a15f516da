package tictactoe

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/handplay/handplay/gameplay"
)

const (
	// thinking lets a child see their own mark land before the answer does.
	thinking = 700 * time.Millisecond
	// carelessness is the share of its moves that the easy level makes without looking.
	carelessness = 0.6
)

type bot struct {
	level  gameplay.Level
	chance *rand.Rand
}

func newBot(level gameplay.Level, chance *rand.Rand) gameplay.Bot { return bot{level, chance} }

func (b bot) Plan(v gameplay.View, _ []gameplay.Round) (gameplay.Plan, bool) {
	d := v.Detail.(boardDetail)
	if d.Turn != gameplay.You {
		return gameplay.Plan{}, false
	}
	var mine, theirs region
	for square, owner := range d.Board {
		switch owner {
		case gameplay.You:
			mine = mine.with(square)
		case gameplay.Opponent:
			theirs = theirs.with(square)
		}
	}
	choices := slices.Collect(b.choices(board{mine, theirs}).each)
	return gameplay.Plan{Move: names[choices[b.chance.IntN(len(choices))]], After: thinking}, true
}

// choices returns the squares that it might take on a board whose first side is its own.
func (b bot) choices(on board) region {
	switch {
	case b.level == gameplay.Hard:
		return perfect()[on].best
	case b.level == gameplay.Easy && b.chance.Float64() < carelessness:
		return on.free()
	}
	return cmp.Or(completing(on[0], on.free()), completing(on[1], on.free()), on.free())
}

// completing returns the free squares that would give a side three in a row.
func completing(taken, free region) (found region) {
	for square := range free.each {
		if taken.with(square).line() != 0 {
			found = found.with(square)
		}
	}
	return found
}

// perfect solves every board for its first side, which is to move.
var perfect = sync.OnceValue(func() solved {
	s := solved{}
	s.solve(board{})
	return s
})

type solved map[board]solution

type solution struct {
	value int // above 0 for a win, and more for a quicker one
	best  region
}

func (s solved) solve(b board) solution {
	if known, ok := s[b]; ok {
		return known
	}
	const worst = -squares - 1
	free := slices.Collect(b.free().each)
	switch {
	case b[1].line() != 0:
		return solution{value: -len(free) - 1}
	case len(free) == 0:
		return solution{}
	}
	found := solution{value: worst}
	for _, square := range free {
		value := -s.solve(board{b[1], b[0].with(square)}).value
		if value > found.value {
			found = solution{value: value}
		}
		if value == found.value {
			found.best = found.best.with(square)
		}
	}
	s[b] = found
	return found
}
