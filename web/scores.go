package web

import (
	"context"
	"net/http"
	"slices"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/records"
	"github.com/handplay/handplay/web/internal/httpjson"
)

const (
	maxScores    = 10 // for each game and level
	maxStandings = 100
)

var levels = []gameplay.Level{"", gameplay.Easy, gameplay.Classic, gameplay.Hard, records.People}

func (s *Server) scores(w http.ResponseWriter, r *http.Request) {
	answerFromRecords(s, w, r, "scores", maxScores, (*records.Store).HighScores)
}

func (s *Server) standings(w http.ResponseWriter, r *http.Request) {
	answerFromRecords(s, w, r, "standings", maxStandings, (*records.Store).Standings)
}

func answerFromRecords[Row any](s *Server, w http.ResponseWriter, r *http.Request, field string, limit int,
	ask func(*records.Store, context.Context, records.Filter) ([]Row, error),
) {
	query := r.URL.Query()
	filter := records.Filter{Level: gameplay.Level(query.Get("level")), Name: query.Get("name"), Limit: limit}
	if !slices.Contains(levels, filter.Level) {
		httpjson.Error(w, protocol.Errorf(protocol.BadSettings, "there is no level %.32q: choose easy, classic, hard or people", filter.Level))
		return
	}
	if name := query.Get("game"); name != "" {
		game, err := s.options.Games.Find(name)
		if err != nil {
			httpjson.Error(w, protocol.Errorf(protocol.BadSettings, "%v", err))
			return
		}
		filter.Game = game.Name
	}
	rows := []Row{}
	if s.records != nil {
		found, err := ask(s.records, r.Context(), filter)
		if err != nil {
			if r.Context().Err() == nil {
				s.options.Log.Error("the records cannot be read", "error", err)
			}
			httpjson.Error(w, protocol.Errorf(protocol.Unavailable, "the records cannot be read now (the server's log says why)"))
			return
		}
		rows = append(rows, found...)
	}
	httpjson.JSON(w, map[string]any{field: rows})
}
