// Package tictactoe is noughts and crosses, played as a series of boards.
package tictactoe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/internal/count"
	"github.com/handplay/handplay/gameplay/internal/series"
)

var (
	// names are the moves, by square.
	names = []string{"1", "2", "3", "4", "5", "6", "7", "8", "9"}
	marks = [2]string{"X", "O"}
)

// maxTies in a row end a best-of match with the score as it stands. Two good players always tie.
const maxTies = 3

// Game is tic-tac-toe.
var Game = &gameplay.Game{
	Name:          "tictactoe",
	Title:         "Tic-Tac-Toe",
	Summary:       "Take turns to take a square: point at it and hold. Three in a row wins the board.",
	Version:       2,
	OldestVersion: 1,
	Senses:        gameplay.Senses{Hand: true},
	Buttons:       names,
	Formats:       []string{"best-of:3", "rounds:1", "best-of:5"},
	SoloFormat:    "best-of:3",
	DuelFormat:    "best-of:3",
	SameScreen:    true,
	NewRules:      newRules,
	NewBot:        newBot,
}

// boardDetail is the board, now or at the end of a round.
type boardDetail struct {
	// Board says whose each square is, row by row from the top left; "" is free.
	Board [squares]gameplay.Side `json:"board" zero:"true"`
	// Marks gives "X" and "O".
	Marks gameplay.Pair[string] `json:"marks"`
	// Starter won the coin flip. Turn is who moves next, if the board is still in play.
	Starter gameplay.Side `json:"starter"`
	Turn    gameplay.Side `json:"turn,omitempty"`
	// Line is the winning squares, numbered from 1.
	Line []int `json:"line,omitempty"`
}

// position is one board in play.
type position struct {
	board   board
	starter gameplay.Seat
	turn    gameplay.Seat // Nobody between boards
	last    [2]string     // each seat's latest move
}

type rules struct {
	table  *gameplay.Table
	series *series.Series
	position
}

func newRules(t *gameplay.Table) (gameplay.Rules, error) {
	s, err := series.New(t, maxTies)
	if err != nil {
		return nil, err
	}
	return &rules{t, s, position{starter: gameplay.Nobody, turn: gameplay.Nobody}}, nil
}

// Start keeps a board that was paused, as nothing on it is secret or timed.
func (r *rules) Start() {
	if r.turn != gameplay.Nobody {
		r.giveTurn(r.turn)
		return
	}
	r.series.Start(func() {
		r.table.Shuffle(2, func(order []byte) {
			r.position = position{starter: gameplay.Seat(order[0]), last: [2]string{gameplay.None, gameplay.None}}
			r.giveTurn(r.starter)
		})
	})
}

func (r *rules) giveTurn(seat gameplay.Seat) {
	t, o := r.table, r.table.Options()
	r.turn = seat
	text := gameplay.Say("tictactoe.turn", "{name} to play.", "name", o.Name(seat))
	if r.board.free() == everywhere {
		text = gameplay.Say("tictactoe.starts", "{name} won the coin flip, and starts.", "name", o.Name(seat))
	}
	t.NextTurn()
	t.Announce(gameplay.Playing, text)
	if o.Patience > 0 {
		t.After(o.Patience, func() {
			r.finish(seat.Other(), gameplay.Say("tictactoe.slow", "{name} ran out of time.", "name", o.Name(seat)))
		})
	}
}

func (r *rules) Play(in gameplay.Input) error {
	square := slices.Index(names, in.Move)
	switch {
	case in.Kind != gameplay.Move || square < 0:
		return fmt.Errorf("%w: %q is not a square from 1 to 9", gameplay.ErrIllegal, in.Move)
	case in.Seat != r.turn:
		return gameplay.ErrNotNow
	case !r.board.free().has(square):
		return fmt.Errorf("%w: square %s is taken", gameplay.ErrIllegal, in.Move)
	}
	r.board[in.Seat], r.last[in.Seat] = r.board[in.Seat].with(square), in.Move
	switch winner, over := r.board.result(); {
	case !over:
		r.giveTurn(in.Seat.Other())
	case winner == gameplay.Nobody:
		r.finish(winner, gameplay.Say("tictactoe.full", "The board is full. It's a tie!"))
	default:
		r.finish(winner, gameplay.Say("tictactoe.three", "{name} has three in a row!", "name", r.table.Options().Name(winner)))
	}
	return nil
}

func (r *rules) finish(winner gameplay.Seat, text gameplay.Text) {
	t := r.table
	r.turn = gameplay.Nobody
	r.series.Finish(gameplay.Outcome{Moves: r.last, Winner: winner, Text: text, Detail: r.detail})
	if r.series.Over() {
		t.End(r.Leader())
		return
	}
	t.NextTurn()
	t.Enter(gameplay.Revealing, "")
	t.After(count.Reveal, r.Start)
}

func (r *rules) Leader() gameplay.Seat { return r.series.Leader() }

func (r *rules) Show(v *gameplay.View) {
	r.series.Show(v)
	v.Detail, v.Sketch = r.detail(v.Seat), r.sketch()
	if v.Seat != r.turn {
		return
	}
	v.Ask = gameplay.Ask{Watch: gameplay.WatchPoint, Grid: side}
	for square := range r.board.free().each {
		v.Ask.Buttons = append(v.Ask.Buttons, names[square])
	}
}

func (p position) detail(viewer gameplay.Seat) any {
	d := boardDetail{
		Marks:   gameplay.PairFor(viewer, marks),
		Starter: gameplay.SideFor(viewer, p.starter), Turn: gameplay.SideFor(viewer, p.turn),
	}
	for square := range d.Board {
		d.Board[square] = gameplay.SideFor(viewer, p.board.owner(square))
	}
	for square := range (p.board[0].line() | p.board[1].line()).each {
		d.Line = append(d.Line, square+1)
	}
	return d
}

func (p position) sketch() string {
	cells := slices.Clone(names)
	for square := range cells {
		if owner := p.board.owner(square); owner != gameplay.Nobody {
			cells[square] = marks[owner]
		}
	}
	var rows []string
	for row := range slices.Chunk(cells, side) {
		rows = append(rows, " "+strings.Join(row, " | "))
	}
	return strings.Join(rows, "\n---+---+---\n")
}
