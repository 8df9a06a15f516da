package workers

import (
	"errors"
	"net/url"

	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/player"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
)

// ParseQuery reads the parameters of a URL that asks for recognition. Its model is "" for the one in use.
func ParseQuery(among games.List, raw string) (query vision.Query, model string, err error) {
	values, err := url.ParseQuery(raw)
	if err == nil {
		query, err = player.QueryFor(among, values.Get("game"))
	}
	if err != nil {
		return query, "", protocol.Errorf(protocol.BadSettings, "%v", err)
	}
	for name, given := range values {
		switch value := given[0]; {
		case len(given) > 1:
			return query, "", protocol.Errorf(protocol.BadSettings, "the parameter %.32q is given twice", name)
		case name == "players" && value == "2":
			query.Players = 2
		case name == "players" && value != "1":
			return query, "", protocol.Errorf(protocol.BadSettings, "players is 1 or 2, not %.32q", value)
		case name != "game" && name != "model" && name != "players":
			return query, "", protocol.Errorf(protocol.BadSettings, "there is no parameter %.32q: choose from game, model and players", name)
		}
	}
	return query, values.Get("model"), nil
}

// Recognizer returns the recogniser of a model, or for "" that of the model in use.
func (p *Pool) Recognizer(model string) (*vision.Recognizer, error) {
	if model == "" {
		return p.recognizer, nil
	}
	r, err := (*vision.Recognizer)(nil), models.ErrNoModel
	if p.options.Models != nil {
		r, err = p.options.Models.Get(model)
	}
	// The errors themselves would show the server's folders.
	switch {
	case errors.Is(err, models.ErrNoModel):
		return nil, protocol.Errorf(protocol.NotFound, "there is no model %.64q (handplay models list shows the server's)", model)
	case err != nil:
		return nil, protocol.Errorf(protocol.BadModel, "the model %.64q cannot be loaded (handplay models list says why)", model)
	}
	return r, nil
}
