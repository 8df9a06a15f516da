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

// A List is some games, in the order of a menu.
type List []*gameplay.Game

// All returns the games that come with handplay.
func All() List {
	return List{
		rps.Game,
		rps.LizardSpock,
		standoff.Game,
		staring.Game,
		slapjack.Game,
		tictactoe.Game,
	}
}

// Names returns the name of every game that comes with handplay.
func Names() []string { return All().Names() }

// Find is [List.Find] among the games that come with handplay.
func Find(name string) (*gameplay.Game, error) { return All().Find(name) }

// Names returns the name of each game.
func (l List) Names() []string {
	var names []string
	for _, g := range l {
		names = append(names, g.Name)
	}
	return names
}

// Find returns the game that has a name or an alias, in any case.
func (l List) Find(name string) (*gameplay.Game, error) {
	wanted := strings.ToLower(strings.TrimSpace(name))
	for _, g := range l {
		if g.Name == wanted || slices.Contains(g.Aliases, wanted) {
			return g, nil
		}
	}
	return nil, fmt.Errorf("there is no game %q: choose one of %s", name, strings.Join(l.Names(), ", "))
}
