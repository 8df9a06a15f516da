package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/records"
	"github.com/handplay/handplay/web/internal/httpjson"
)

// How many rows are given, unless the request sets a limit, and the highest limit.
const (
	usualScores    = 10 // for each game and level
	usualStandings = 100
	maxRows        = 1000
)

var levels = []gameplay.Level{"", gameplay.Easy, gameplay.Classic, gameplay.Hard, records.People}

func (s *Server) scores(w http.ResponseWriter, r *http.Request) {
	answerFromRecords(s, w, r, "scores", usualScores, (*records.Store).HighScores)
}

func (s *Server) standings(w http.ResponseWriter, r *http.Request) {
	answerFromRecords(s, w, r, "standings", usualStandings, (*records.Store).Standings)
}

func answerFromRecords[Row any](s *Server, w http.ResponseWriter, r *http.Request, field string, limit int,
	ask func(*records.Store, context.Context, records.Filter) ([]Row, error),
) {
	filter, err := s.filterOf(r.URL.Query(), limit)
	if err != nil {
		httpjson.Error(w, protocol.Errorf(protocol.BadSettings, "%v", err))
		return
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

func (s *Server) filterOf(query url.Values, limit int) (f records.Filter, err error) {
	f = records.Filter{Level: gameplay.Level(query.Get("level")), Name: query.Get("name"), Limit: limit}
	if !slices.Contains(levels, f.Level) {
		return f, fmt.Errorf("there is no level %.32q: choose easy, classic, hard or people", f.Level)
	}
	if query.Has("limit") {
		if f.Limit, err = strconv.Atoi(query.Get("limit")); err != nil || f.Limit < 1 || f.Limit > maxRows {
			return f, fmt.Errorf("the limit is a number from 1 to %d", maxRows)
		}
	}
	if query.Has("since") {
		if f.Since, err = time.Parse(time.RFC3339, query.Get("since")); err != nil {
			return f, errors.New("since is a time such as 2026-01-31T08:00:00Z")
		}
	}
	if name := query.Get("game"); name != "" {
		game, err := s.options.Games.Find(name)
		if err != nil {
			return f, err
		}
		f.Game = game.Name
	}
	return f, nil
}
