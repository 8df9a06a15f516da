// Package series decides when a run of rounds is over: after so many, at a majority, or when a
// side runs out of health.
package series

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/handplay/handplay/gameplay"
)

const (
	maxLength       = 999
	maxRandomLength = 15
)

type kind string

const (
	rounds kind = "rounds"
	bestOf kind = "best-of"
	health kind = "health"
)

// Series keeps a table to its format.
type Series struct {
	table  *gameplay.Table
	kind   kind
	length int // 0 until a random length is drawn
	lost   [2]int
	// ties counts the tied rounds since the last that was won.
	ties, maxTies int
}

// New reads the table's format. A best-of series gives up after maxTies ties in a row.
func New(t *gameplay.Table, maxTies int) (*Series, error) {
	format := t.Options().Format
	name, number, _ := strings.Cut(format, ":")
	s := &Series{table: t, kind: kind(name), maxTies: maxTies}
	if s.kind != rounds && s.kind != bestOf && s.kind != health {
		return nil, fmt.Errorf("there is no format %q: choose rounds:N, rounds:random, best-of:N or health:N", format)
	}
	if s.kind == rounds && number == "random" {
		return s, nil
	}
	var err error
	if s.length, err = strconv.Atoi(number); err != nil || s.length < 1 || s.length > maxLength {
		return nil, fmt.Errorf("the format %q needs a number from 1 to %d, as in %s:5", format, maxLength, name)
	}
	return s, nil
}

// Start calls play as soon as the length of the series is known.
func (s *Series) Start(play func()) {
	if s.length > 0 {
		play()
		return
	}
	s.table.Shuffle(maxRandomLength, func(order []byte) {
		s.length = int(order[0]) + 1
		play()
	})
}

// Finish records a round. If neither side turned up for it, both pay in health.
func (s *Series) Finish(o gameplay.Outcome) {
	s.ties++
	switch {
	case o.Winner != gameplay.Nobody:
		s.ties = 0
		s.lost[o.Winner.Other()]++
	case o.Moves == [2]string{gameplay.None, gameplay.None}:
		s.lost[gameplay.First]++
		s.lost[gameplay.Second]++
	}
	s.table.Finish(o)
}

// Over reports whether the last round has been played.
func (s *Series) Over() bool {
	wins := s.table.Wins()
	switch {
	case s.kind == health:
		return max(s.lost[0], s.lost[1]) >= s.length
	case s.kind == bestOf && 2*max(wins[0], wins[1]) > s.length:
		return true
	case s.replaysTies():
		return s.ties >= s.maxTies
	}
	return s.table.Played() >= s.length
}

// replaysTies is false under version 1 of the rules, in which a tie used up one of the N rounds.
func (s *Series) replaysTies() bool { return s.kind == bestOf && s.table.Version() > 1 }

// Leader returns who has won more rounds, which is also who has more health.
func (s *Series) Leader() gameplay.Seat { return gameplay.Ahead(s.table.Wins()) }

// Show adds the length of the series, the wins that it takes, or the health that is left, to a view.
func (s *Series) Show(v *gameplay.View) {
	switch {
	case s.kind == health:
		v.Health = new(gameplay.PairFor(v.Seat, [2]int{s.length - s.lost[0], s.length - s.lost[1]}))
	case s.replaysTies():
		v.FirstTo = s.length/2 + 1
	default:
		v.Rounds = s.length
	}
}
