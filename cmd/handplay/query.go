package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/internal/player"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
)

const modelUsage = "read gestures with this `MODEL`: a stored one's name, or a file (default: the one in use)"

// queryFlags say what to ask of frames, and of which model.
type queryFlags struct{ game, model string }

func (q *queryFlags) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&q.game, "game", "", "answer only with the labels of a `GAME`: "+strings.Join(games.Names(), ", "))
	cmd.Flags().StringVar(&q.model, "model", "", modelUsage)
}

func (q *queryFlags) query() (vision.Query, error) {
	query, err := player.QueryFor(games.All(), q.game)
	if err != nil {
		return query, usageError{err}
	}
	return query, nil
}

func checkPlayers(players int) error {
	if players != 1 && players != 2 {
		return fmt.Errorf("--players is 1 or 2, not %d", players)
	}
	return nil
}

// openRecognizer opens a recogniser with the model that --model names.
func openRecognizer(model string) (*vision.Recognizer, error) {
	store, err := models.UserStore()
	if err != nil {
		return nil, err
	}
	return modelstore.Open(store, model)
}
