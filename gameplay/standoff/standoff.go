// Package standoff is 007: on each beat, reload, shoot or block.
package standoff

import (
	"fmt"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/internal/throw"
)

// Game is the standoff.
var Game = &gameplay.Game{
	Name:    "standoff",
	Title:   "007",
	Aliases: []string{"007"},
	Summary: "Reload, shoot or block on \"Go!\". A shot needs a bullet, and three bullets make a " +
		"shotgun that no block can stop. Three hits and you are out.",
	Version:       2,
	OldestVersion: 1,
	Senses:        gameplay.Senses{Arms: true},
	Labels:        labels[:],
	Buttons:       labels[:],
	Paced:         true,
	SameScreen:    true,
	NewRules:      newRules,
	NewBot:        newBot,
}

// viewDetail is the state of a standoff, besides the health that every view has.
type viewDetail struct {
	Bullets gameplay.Pair[int] `json:"bullets"`
}

// roundDetail is what a round did, and the state after it.
type roundDetail struct {
	Health  gameplay.Pair[int] `json:"health"`
	Bullets gameplay.Pair[int] `json:"bullets"`
	// Fired says whose shot had a bullet in it, Shotgun whose had three, and Hit who was hurt.
	Fired   gameplay.Pair[bool] `json:"fired"`
	Shotgun gameplay.Pair[bool] `json:"shotgun"`
	Hit     gameplay.Pair[bool] `json:"hit"`
}

type rules struct {
	*throw.Rounds
	judge *judge
}

func newRules(t *gameplay.Table) (gameplay.Rules, error) {
	j := &judge{table: t, duel: opening}
	return rules{throw.New(t, labels[:], j), j}, nil
}

func (r rules) Show(v *gameplay.View) {
	r.Rounds.Show(v)
	bullets := gameplay.PairFor(v.Seat, r.judge.duel.bullets)
	v.Rounds = maxRounds
	v.Health = new(gameplay.PairFor(v.Seat, r.judge.duel.health))
	v.Detail = viewDetail{Bullets: bullets}
	v.Sketch = fmt.Sprintf("Bullets: %s %d, %s %d", v.Names.You, bullets.You, v.Names.Opponent, bullets.Opponent)
}

type judge struct {
	table *gameplay.Table
	duel  duel
}

func (j *judge) Over() bool { return j.duel.over() || j.table.Played() >= maxRounds }

func (j *judge) Leader() gameplay.Seat { return gameplay.Ahead(j.duel.health) }

func (j *judge) Judge(names [2]string) {
	moves := [2]move{moveOf(names[0]), moveOf(names[1])}
	after, did := j.duel.play(moves)
	j.duel = after

	winner := gameplay.Nobody
	switch did.hit {
	case [2]bool{false, true}:
		winner = gameplay.First
	case [2]bool{true, false}:
		winner = gameplay.Second
	}
	j.table.Finish(gameplay.Outcome{
		Moves:  names,
		Winner: winner,
		Text:   append(j.describe(gameplay.First, moves, did), j.describe(gameplay.Second, moves, did)...),
		Detail: func(viewer gameplay.Seat) any {
			return roundDetail{
				Health: gameplay.PairFor(viewer, after.health), Bullets: gameplay.PairFor(viewer, after.bullets),
				Fired: gameplay.PairFor(viewer, did.fired), Shotgun: gameplay.PairFor(viewer, did.shotgun),
				Hit: gameplay.PairFor(viewer, did.hit),
			}
		},
	})
}

// describe says in a sentence what one side did.
func (j *judge) describe(s gameplay.Seat, moves [2]move, did effects) gameplay.Text {
	name := []string{"name", j.table.Options().Name(s)}
	switch {
	case did.shotgun[s]:
		return gameplay.Say("standoff.shotgun", "{name} fires the shotgun!", name...)
	case did.hit[s.Other()]:
		return gameplay.Say("standoff.hits", "{name} shoots and hits!", name...)
	case did.fired[s]:
		return gameplay.Say("standoff.shoots", "{name} shoots.", name...)
	case moves[s] == shoot:
		return gameplay.Say("standoff.empty", "{name} has no bullet. Click!", name...)
	case moves[s] == block && did.fired[s.Other()] && !did.hit[s]:
		return gameplay.Say("standoff.saved", "{name} blocks the shot!", name...)
	case moves[s] == block:
		return gameplay.Say("standoff.blocks", "{name} blocks.", name...)
	case moves[s] == reload:
		return gameplay.Say("standoff.reloads", "{name} reloads.", name...)
	}
	return gameplay.Say("standoff.nothing", "{name} does nothing.", name...)
}
