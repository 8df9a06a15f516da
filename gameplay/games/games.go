// Package games lists the games that handplay plays.
package games

import (
	"fmt"
	"slices"
	"strings"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/rps"
	"github.com/handplay/handplay/gameplay/slapjack"
	"github.com/handplay/handplay/gameplay/standoff"
	"github.com/handplay/handplay/gameplay/staring"
	"github.com/handplay/handplay/gameplay/tictactoe"
)

// All returns every game, in the order of a menu.
func All() []*gameplay.Game {
	return []*gameplay.Game{
		rps.Game,
		rps.LizardSpock,
		standoff.Game,
		staring.Game,
		slapjack.Game,
		tictactoe.Game,
	}
}

// Names returns the name of every game.
func Names() []string {
	var names []string
	for _, g := range All() {
		names = append(names, g.Name)
	}
	return names
}

// Find returns the game that has a name or an alias, in any case.
func Find(name string) (*gameplay.Game, error) {
	wanted := strings.ToLower(strings.TrimSpace(name))
	for _, g := range All() {
		if g.Name == wanted || slices.Contains(g.Aliases, wanted) {
			return g, nil
		}
	}
	return nil, fmt.Errorf("there is no game %q: choose one of %s", name, strings.Join(Names(), ", "))
}
