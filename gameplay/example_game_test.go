package gameplay_test

import (
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/handplay/handplay/gameplay"
)

// takes are the moves: a fist takes one stick, two fingers two, and a flat hand three.
var takes = []string{"rock", "scissors", "paper"}

var Sticks = &gameplay.Game{
	Name:     "sticks",
	Title:    "Last Stick",
	Summary:  "Take one, two or three sticks in turn. Whoever takes the last one wins.",
	Version:  1,
	Senses:   gameplay.Senses{Hand: true},
	Labels:   takes,
	Buttons:  takes,
	NewRules: func(t *gameplay.Table) (gameplay.Rules, error) { return &sticks{table: t, left: 10}, nil },
	NewBot:   func(gameplay.Level, *rand.Rand) gameplay.Bot { return sticksBot{} },
}

type SticksDetail struct {
	Left int `json:"left"`
}

type sticks struct {
	table *gameplay.Table
	left  int
	turn  gameplay.Seat
	last  [2]string
}

func (s *sticks) Start() {
	s.table.NextTurn()
	s.table.Enter(gameplay.Playing, s.table.Options().Name(s.turn)+" to take.")
}

func (s *sticks) Play(in gameplay.Input) error {
	take := slices.Index(takes, in.Move) + 1
	switch {
	case in.Seat != s.turn:
		return gameplay.ErrNotNow
	case take == 0 || take > s.left:
		return fmt.Errorf("%w: %q with %d sticks left", gameplay.ErrIllegal, in.Move, s.left)
	}
	s.left, s.turn, s.last[in.Seat] = s.left-take, in.Seat.Other(), in.Move
	if s.left > 0 {
		s.Start()
		return nil
	}
	s.table.Finish(gameplay.Outcome{Moves: s.last, Winner: in.Seat, Message: "The last stick!"})
	s.table.End(in.Seat)
	return nil
}

func (s *sticks) Show(v *gameplay.View) {
	v.Detail, v.Sketch = SticksDetail{s.left}, strings.Repeat("|", s.left)
	if v.Seat == s.turn {
		v.Ask = gameplay.Ask{Watch: gameplay.WatchGesture, Buttons: takes[:min(s.left, len(takes))]}
	}
}

func (s *sticks) Leader() gameplay.Seat { return gameplay.Nobody }

// sticksBot leaves a multiple of four when it can.
type sticksBot struct{}

func (sticksBot) Plan(v gameplay.View, _ []gameplay.Round) (gameplay.Plan, bool) {
	take := max(v.Detail.(SticksDetail).Left%4, 1)
	return gameplay.Plan{Move: takes[take-1], After: time.Second}, len(v.Ask.Buttons) > 0
}

// A new game is a description, its rules, and if you like a bot.
func Example_addAGame() {
	host, err := gameplay.Start(Sticks, gameplay.Options{Level: gameplay.Classic}, nil)
	if err != nil {
		log.Fatal(err)
	}
	for !host.Over() {
		fmt.Println(host.View(gameplay.First).Sketch)
		if err := host.Play(gameplay.Input{Kind: gameplay.Move, Move: "rock"}); err != nil {
			log.Fatal(err)
		}
		host.Advance(host.Now() + time.Second)
	}
	fmt.Println(host.View(gameplay.First).Message)
	// Output:
	// ||||||||||
	// ||||||||
	// ||||
	// Kool A.I. wins!
}
