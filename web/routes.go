package web

import (
	_ "embed"
	"net/http"
	"net/url"

	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/web/internal/portrait"
	"github.com/handplay/handplay/web/internal/reply"
)

const healthPath = "/healthz"

//go:embed openapi.yaml
var openAPI []byte

func (s *Server) route() {
	page := arcade()
	s.mux.Handle("GET /{$}", page)
	s.mux.Handle("GET "+protocol.RoomPrefix+"{name}", page)
	s.mux.HandleFunc("GET "+protocol.RoomPrefix+"{name}/{$}", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, protocol.RoomPrefix+url.PathEscape(r.PathValue("name")), http.StatusMovedPermanently)
	})
	s.mux.Handle("GET /studio", page)
	s.mux.Handle("GET /assets/", page)

	s.mux.HandleFunc("GET "+protocol.PlayPath, s.hub.ServePlay)
	s.mux.HandleFunc("GET "+protocol.StreamPath, s.hub.ServeStream)
	s.mux.HandleFunc("POST /v1/recognize", s.recognize)
	s.mux.HandleFunc("GET /v1/config", s.config)
	s.mux.HandleFunc("GET /v1/games", listGames)
	s.mux.Handle("GET /v1/gestures/{file}", new(portrait.Gallery))
	s.mux.HandleFunc("GET /v1/scores", s.scores)
	s.mux.HandleFunc("GET /v1/standings", s.standings)
	s.mux.HandleFunc("GET /v1/openapi.yaml", describeAPI)
	s.mux.HandleFunc("GET "+healthPath, s.health)
	s.mux.Handle("GET /metrics", s.metrics.handler())
	s.routeStudio()
}

func (s *Server) recognize(w http.ResponseWriter, r *http.Request) {
	pool, err := s.eyes()
	if err != nil {
		reply.Error(w, err)
		return
	}
	pool.ServeUpload(w, r, s.hub.Site.Client(r))
}

func (s *Server) config(w http.ResponseWriter, _ *http.Request) {
	config := map[string]any{
		"protocol":        protocol.Version,
		"version":         s.options.Version,
		"strangers":       s.options.Strangers,
		"ice_servers":     append([]ICEServer{}, s.options.ICEServers...),
		"max_name_length": protocol.MaxNameLength,
	}
	if s.options.PublicURL != nil {
		config["public_url"] = s.options.PublicURL.String()
	}
	reply.JSON(w, config)
}

func listGames(w http.ResponseWriter, _ *http.Request) {
	reply.JSON(w, map[string]any{"games": games.All()})
}

func describeAPI(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/yaml")
	_, _ = w.Write(openAPI) // fails only when the client has gone
}

// health is good even while NATS is away: a restart would only cost the players their sockets.
func (s *Server) health(w http.ResponseWriter, _ *http.Request) {
	reply.JSON(w, map[string]string{"status": "ok"})
}
