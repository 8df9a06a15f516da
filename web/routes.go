package web

import (
	_ "embed"
	"net/http"
	"net/url"
	"strings"

	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/web/internal/guard"
	"github.com/handplay/handplay/web/internal/httpjson"
	"github.com/handplay/handplay/web/internal/page"
)

const (
	healthPath     = "/healthz"
	metricsPath    = "/metrics"
	sdkPrefix      = "/sdk/"
	networksPrefix = "/v1/networks/"
)

var (
	//go:embed openapi.yaml
	openAPI []byte
	//go:embed asyncapi.yaml
	asyncAPI []byte
)

func (s *Server) route() {
	arcade := page.Handler(clientFiles())
	s.mux.Handle("GET /{$}", arcade)
	s.mux.Handle("GET "+protocol.RoomPrefix+"{name}", arcade)
	s.mux.HandleFunc("GET "+protocol.RoomPrefix+"{name}/{$}", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, protocol.RoomPrefix+url.PathEscape(r.PathValue("name")), http.StatusMovedPermanently)
	})
	s.mux.Handle("GET "+protocol.PartyPrefix+"{name}", arcade)
	s.mux.Handle("GET /party", arcade)
	s.mux.Handle("GET /studio", arcade)
	s.mux.Handle("GET /assets/", arcade)
	s.mux.Handle("GET "+sdkPrefix, arcade)
	s.mux.HandleFunc("GET "+networksPrefix+"{file}", s.network)

	s.mux.HandleFunc("GET "+protocol.PlayPath, s.hub.ServePlay)
	s.mux.HandleFunc("GET "+protocol.StreamPath, s.hub.ServeStream)
	s.mux.HandleFunc("POST /v1/recognize", s.recognize)
	s.mux.HandleFunc("GET /v1/config", s.config)
	s.mux.HandleFunc("GET /v1/games", s.listGames)
	s.mux.Handle("GET /v1/gestures/{file}", new(gesturePictures))
	s.mux.HandleFunc("GET /v1/scores", s.scores)
	s.mux.HandleFunc("GET /v1/standings", s.standings)
	s.mux.HandleFunc("GET /v1/openapi.yaml", serveYAML(openAPI))
	s.mux.HandleFunc("GET /v1/asyncapi.yaml", serveYAML(asyncAPI))
	s.mux.HandleFunc("GET "+healthPath, s.health)
	s.mux.Handle("GET "+metricsPath, s.guardMetrics(s.metrics.handler()))
	s.routeStudio()
}

// handlerFor gives a person who has mistyped an address the page, which offers a way on.
func (s *Server) handlerFor(r *http.Request) http.Handler {
	if _, pattern := s.mux.Handler(r); pattern == "" && r.Method == http.MethodGet && !strings.HasPrefix(r.URL.Path, "/v1/") {
		return page.NotFound(clientFiles())
	}
	return s.mux
}

// guardMetrics admits a request that comes straight from this machine, or bears either token.
func (s *Server) guardMetrics(metrics http.Handler) http.Handler {
	guarded := guard.Token(metrics, s.options.MetricsToken, s.options.Token)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.hub.Site.IsLocal(r) {
			metrics.ServeHTTP(w, r)
		} else {
			guarded.ServeHTTP(w, r)
		}
	})
}

func (s *Server) recognize(w http.ResponseWriter, r *http.Request) {
	pool, err := s.workers()
	if err != nil {
		httpjson.Error(w, err)
		return
	}
	pool.ServeUpload(w, r, s.hub.Site.Client(r))
}

func (s *Server) config(w http.ResponseWriter, _ *http.Request) {
	config := protocol.Config{
		Protocol: protocol.Version, Version: s.options.Version, Strangers: s.options.Strangers,
		ICEServers: s.publicICEServers(), Recognize: s.hub.Recognize, MaxNameLength: protocol.MaxNameLength,
	}
	if s.options.PublicURL != nil {
		config.PublicURL = s.options.PublicURL.String()
	}
	httpjson.JSON(w, config)
}

func (s *Server) listGames(w http.ResponseWriter, _ *http.Request) {
	httpjson.JSON(w, map[string]any{"games": s.options.Games})
}

func serveYAML(file []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/yaml")
		_, _ = w.Write(file) // fails only when the client has gone
	}
}

// health is good even while NATS is away: a restart would only cost the players their sockets.
func (s *Server) health(w http.ResponseWriter, _ *http.Request) {
	httpjson.JSON(w, map[string]string{"status": "ok"})
}
