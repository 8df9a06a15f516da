package player

import (
	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/vision"
)

// Query asks the recogniser for what a game needs, and no more.
func Query(game *gameplay.Game) vision.Query {
	q := vision.Query{Labels: game.Labels, Fling: game.Fling}
	if game.Senses.Hand {
		q.Senses |= vision.Hand
	}
	if game.Senses.Arms {
		q.Senses |= vision.Arms
	}
	if game.Senses.Eyes {
		q.Senses |= vision.Eyes
	}
	return q
}

// QueryFor is Query for the game of that name. With no name it asks for everything.
func QueryFor(among games.List, name string) (vision.Query, error) {
	if name == "" {
		return vision.Query{}, nil
	}
	game, err := among.Find(name)
	if err != nil {
		return vision.Query{}, err
	}
	return Query(game), nil
}
