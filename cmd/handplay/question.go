package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/player"
	"github.com/handplay/handplay/vision"
)

const modelUsage = "read gestures with this `MODEL`: a stored one's name, or a file (default: the one in use)"

// A question is the flags that say what to ask of frames, and of which model.
type question struct{ game, model string }

func (q *question) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&q.game, "game", "", "answer only with the labels of a `GAME`: "+strings.Join(games.Names(), ", "))
	cmd.Flags().StringVar(&q.model, "model", "", modelUsage)
}

func (q *question) query() (vision.Query, error) {
	if q.game == "" {
		return vision.Query{}, nil
	}
	game, err := games.Find(q.game)
	if err != nil {
		return vision.Query{}, usageError{err}
	}
	return player.Query(game), nil
}
