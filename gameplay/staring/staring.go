// Package staring is the staring contest: the first to blink loses the round.
package staring

import (
	"fmt"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/internal/count"
)

const (
	open  = "open"
	blink = "blink"

	maxHealth = 3
	maxRounds = 9
	// roundLength is how long two players may stare before the round is a tie.
	roundLength = 60 * time.Second
	// together is how close two blinks must be to cancel.
	together = 100 * time.Millisecond
)

// Game is the staring contest.
var Game = &gameplay.Game{
	Name:  "staring",
	Title: "Staring Contest",
	Summary: "After \"Go!\", keep your eyes open. The first to blink, hide or look away loses a heart. " +
		"Lose three and you are out.",
	Version:    1,
	SameScreen: true,
	Senses:     gameplay.Senses{Eyes: true},
	Labels:     []string{open, blink},
	NewRules:   func(t *gameplay.Table) (gameplay.Rules, error) { return &rules{table: t}, nil },
	NewBot:     newBot,
}

// viewDetail is the state of a staring contest, besides the health that every view has.
type viewDetail struct {
	// Go is when the round's stare begins.
	Go gameplay.Instant `json:"go"`
}

// roundDetail is how a round ended.
type roundDetail struct {
	Health gameplay.Pair[int] `json:"health"`
	// Seconds is how long the stare lasted.
	Seconds float64 `json:"seconds"`
}

type rules struct {
	table *gameplay.Table
	count count.Count
	gazes [2]eyeState
}

func (r *rules) Start() {
	r.count.Start(r.table, func() {
		for seat := range r.gazes {
			r.gazes[seat] = newEyeState(r.count.Go, r.table.Options().IsBot(gameplay.Seat(seat)))
		}
		r.review()
	})
}

func (r *rules) Play(in gameplay.Input) error {
	switch {
	case in.Kind != gameplay.Eyes && !r.table.Options().IsBot(in.Seat):
		return fmt.Errorf("%w: a staring contest needs a camera", gameplay.ErrIllegal)
	case in.Move != open && in.Move != blink && in.Move != gameplay.None:
		return fmt.Errorf("%w: eyes are open, blink or none, not %q", gameplay.ErrIllegal, in.Move)
	case r.table.Phase() != gameplay.Playing:
		return gameplay.ErrNotNow
	}
	if !r.gazes[in.Seat].handleFrame(in.Move, in.Captured) {
		return gameplay.ErrNotNow
	}
	r.review()
	return nil
}

func (r *rules) Leader() gameplay.Seat { return gameplay.Ahead(r.health()) }

func (r *rules) Show(v *gameplay.View) {
	r.count.Show(v)
	v.Rounds = maxRounds
	v.Health = new(gameplay.PairFor(v.Seat, r.health()))
	v.Detail = viewDetail{Go: gameplay.Instant(r.count.Go)}
	if v.Phase == gameplay.Playing {
		// The alarm moves with every frame, which is of no interest to a player.
		v.Deadline = gameplay.Instant(r.count.Go + roundLength)
	}
	if v.Phase == gameplay.Counting || v.Phase == gameplay.Playing {
		v.Ask.Watch = gameplay.WatchEyes
	}
}

func (r *rules) health() [2]int {
	wins := r.table.Wins()
	return [2]int{maxHealth - wins[gameplay.Second], maxHealth - wins[gameplay.First]}
}

// review ends the round if both players' frames decide it, and otherwise waits for what could.
func (r *rules) review() {
	now, end := r.table.Now(), r.count.Go+roundLength
	for seat := range r.gazes {
		r.gazes[seat].wait(now)
	}
	first := r.firstOut()
	if first == gameplay.Nobody || r.gazes[first].at > end {
		if now >= end+gameplay.Hold {
			r.finish([2]string{open, open}, end)
			return
		}
		r.table.After(min(end+gameplay.Hold, r.gazes[0].due(), r.gazes[1].due())-now, r.review)
		return
	}

	out, other := r.gazes[first], r.gazes[first.Other()]
	moves := [2]string{open, open}
	moves[first] = out.fault
	if other.at > out.at+together {
		r.finish(moves, out.at)
		return
	}
	if other.fault != "" {
		moves[first.Other()] = other.fault
		r.finish(moves, out.at)
		return
	}

	// Nobody wins a round unseen, so wait for the other's frames or for their lack to count.
	due := other.due()
	if other.bot {
		due = out.at + together + time.Millisecond
	}
	r.table.Verdict(due-now, func() {
		switch {
		case r.table.Now() >= due:
			r.review()
		case other.at >= out.at: // The match is being stopped, and this is all that will be known.
			r.finish(moves, out.at)
		}
	})
}

// firstOut returns whose gaze failed first, or Nobody.
func (r *rules) firstOut() gameplay.Seat {
	a, b := r.gazes[gameplay.First], r.gazes[gameplay.Second]
	switch {
	case a.fault != "" && (b.fault == "" || a.at <= b.at):
		return gameplay.First
	case b.fault != "":
		return gameplay.Second
	}
	return gameplay.Nobody
}

func (r *rules) finish(moves [2]string, at time.Duration) {
	t := r.table
	o := gameplay.Outcome{Moves: moves, Winner: gameplay.Nobody}
	health := r.health()
	switch {
	case moves == [2]string{open, open}:
		o.Text = gameplay.Say("staring.minute", "A whole minute, and nobody blinked!")
	case moves[0] != open && moves[1] != open:
		o.Text = gameplay.Say("staring.both", "Both at once!")
	default:
		loser := gameplay.First
		if moves[loser] == open {
			loser = gameplay.Second
		}
		health[loser]--
		o.Winner, o.Text = loser.Other(), gameplay.Say("staring.blinked", "{name} blinked!", "name", t.Options().Name(loser))
		if moves[loser] == gameplay.None {
			o.Text = gameplay.Say("staring.hid", "{name} went out of sight!", "name", t.Options().Name(loser))
		}
	}
	seconds := float64((at - r.count.Go).Milliseconds()) / 1000
	o.Detail = func(viewer gameplay.Seat) any {
		return roundDetail{Health: gameplay.PairFor(viewer, health), Seconds: seconds}
	}
	t.Finish(o)

	if min(health[0], health[1]) == 0 || t.Played() == maxRounds {
		t.End(r.Leader())
		return
	}
	t.NextTurn()
	t.Enter(gameplay.Revealing, "")
	t.After(count.Reveal, r.Start)
}
