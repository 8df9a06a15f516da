// Package web is handplay's server: the arcade's page, its rooms, and recognition over HTTP and
// websockets.
package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"time"

	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/records"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/web/internal/cluster"
	"github.com/handplay/handplay/web/internal/guard"
	"github.com/handplay/handplay/web/internal/httpjson"
	"github.com/handplay/handplay/web/internal/journal"
	"github.com/handplay/handplay/web/internal/room"
	"github.com/handplay/handplay/web/internal/session"
	"github.com/handplay/handplay/web/internal/studio"
)

// The limits that apply unless Options give others.
const (
	DefaultMaxConnections = 10_000
	DefaultMaxRooms       = 10_000
)

const (
	maxPerAddress = 1000 // a school is one address
	drainLimit    = 5 * time.Second
)

// Options configure a Server. The zero value serves games by buttons, to this machine's addresses.
type Options struct {
	// Recognizer is called once, in the background, so that the page is served while networks load.
	// The server closes what it returns.
	Recognizer func() (*vision.Recognizer, error)
	// Games are those to serve. By default they are games.All().
	Games games.List
	// Models is the store whose model in use the recogniser is kept on.
	Models *models.Store
	// DataDir is the folder of the records. Without one, none are kept.
	DataDir string
	// Token admits a request to the routes that change the server. Without one, none is admitted.
	Token string
	// MetricsToken admits a request to /metrics alone.
	MetricsToken string

	PublicURL *url.URL
	Hosts     []string // names to answer to, besides PublicURL's, localhost and any IP address
	// AllowedOrigins are the sites, such as https://example.org, whose pages may use recognition and the SDK.
	AllowedOrigins []string
	// Recognize says where the arcade's frames are perceived: auto (the default), browser or server.
	Recognize      string
	TrustedProxies []netip.Prefix
	ICEServers     []ICEServer
	TURNSecret     string // shared with the TURN servers that have no password in ICEServers
	Strangers      bool
	// NATS, if it has a URL, makes the server a node of a cluster.
	NATS NATS

	MaxConnections int
	MaxRooms       int
	MaxCameras     int // by default, as many as the machine keeps up with

	Version string
	Log     *slog.Logger
}

// NATS says how to reach the NATS servers that a cluster shares.
type NATS = cluster.Config

// rooms is a single server's rooms, or a cluster's node.
type rooms interface {
	session.Rooms
	Len() int
	Close()
}

// A Server is an [http.Handler] that must be closed.
type Server struct {
	options      Options
	mux          *http.ServeMux
	hub          *session.Hub
	rooms        rooms
	metrics      *metrics
	studio       *studio.Studio
	records      *records.Store // nil without a data folder, as is recordWriter
	recordWriter *recordWriter
	journals     *journal.Writer              // nil in a cluster too
	recognition  func() (*recognition, error) // waits for the networks

	background sync.WaitGroup
	stop       context.CancelFunc
	close      sync.Once
}

// New starts a server, which has yet to be given requests.
func New(o Options) (*Server, error) {
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	if len(o.Games) == 0 {
		o.Games = games.All()
	}
	if err := checkICEServers(o); err != nil {
		return nil, err
	}
	place := cmp.Or(protocol.Place(o.Recognize), protocol.Anywhere)
	if place != protocol.Anywhere && place != protocol.InBrowser && place != protocol.OnServer {
		return nil, fmt.Errorf("cannot recognise in %q: choose auto, browser or server", place)
	}
	for _, origin := range o.AllowedOrigins {
		if err := CheckOrigin(origin); err != nil {
			return nil, err
		}
	}
	s := &Server{options: o, mux: http.NewServeMux()}
	s.metrics = newMetrics(s)
	ctx, stop := context.WithCancel(context.Background())
	s.stop = stop
	s.recognition = sync.OnceValues(func() (*recognition, error) { return s.openRecognition(ctx) })
	if o.DataDir != "" {
		s.records = records.Open(o.DataDir)
		s.records.Moved = func(path string) {
			o.Log.Warn("the records were moved or deleted, so later matches go to the file that is in their place", "path", path)
		}
		s.recordWriter = newRecordWriter(s.records.Save, o.Log)
	}
	s.hub = &session.Hub{
		Workers:    s.workers,
		Site:       guard.Site{Public: o.PublicURL, Names: o.Hosts, Proxies: o.TrustedProxies, Allowed: o.AllowedOrigins},
		Quota:      &guard.Quota{What: "connections", Total: cmp.Or(o.MaxConnections, DefaultMaxConnections), PerAddress: maxPerAddress},
		Games:      o.Games,
		Strangers:  o.Strangers,
		Recognize:  place,
		ICEServers: s.playersICEServers,
		Refused:    s.metrics.refused,
		Log:        o.Log,
	}
	if err := s.openRooms(); err != nil {
		stop()
		s.closeRecords()
		return nil, err
	}
	s.hub.Rooms = s.rooms
	s.route()
	s.background.Go(func() { _, _ = s.recognition() }) // whoever needs it gets the error
	return s, nil
}

func (s *Server) openRooms() error {
	o := s.options
	manager := room.Options{
		Games:    o.Games,
		MaxRooms: cmp.Or(o.MaxRooms, DefaultMaxRooms),
		Deliver:  s.hub.Deliver,
		Record:   s.record,
		Late:     func(d time.Duration) { s.metrics.late.Observe(d.Seconds()) },
		Log:      o.Log,
	}
	if o.NATS.URL == "" {
		s.rooms = s.openManager(manager)
		return nil
	}
	node, err := cluster.Join(o.NATS, cluster.Options{Rooms: manager, Records: s.records, DataDir: o.DataDir, Models: o.Models})
	if err != nil {
		return err
	}
	s.rooms = node
	s.metrics.watchCluster(node)
	return nil
}

// openManager runs a single server's rooms, starting with those that its last run left open.
func (s *Server) openManager(o room.Options) *room.Manager {
	if s.records == nil {
		return room.NewManager(o)
	}
	var err error
	if s.journals, err = journal.Open(s.records, o.Log); err != nil {
		o.Log.Error("matches in play will not survive a restart", "error", err)
		return room.NewManager(o)
	}
	o.Journal = s.journals.For
	manager := room.NewManager(o)
	manager.Reopen(s.journals.Rooms())
	return manager
}

func (s *Server) closeRecords() {
	if s.journals != nil {
		s.journals.Close()
	}
	if s.records != nil {
		s.recordWriter.Close()
		s.records.Close()
	}
}

func (s *Server) record(m records.Match) error {
	if s.recordWriter != nil {
		s.recordWriter.Write(m)
	}
	if m.Renamed == 0 {
		s.metrics.matches.WithLabelValues(m.Game).Inc()
		s.options.Log.Info("match over", "match", m.ID, "game", m.Game, "ending", m.Ending)
	}
	return nil
}

// guard serves h, at a pattern of [http.ServeMux], to the requests that bear the server's token.
func (s *Server) guard(pattern string, h http.Handler) {
	s.mux.Handle(pattern, guard.Token(h, s.options.Token))
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if isShared(r.URL.Path) {
		if w.Header().Add("Vary", "Origin"); s.hub.Site.Allows(r) {
			s.serveOtherSite(w, r)
			return
		}
	}
	// A load balancer and Prometheus use names of their own. The one learns nothing, and the other
	// has a guard of its own.
	if err := s.hub.Site.Check(r); err != nil && r.URL.Path != healthPath && r.URL.Path != metricsPath {
		s.metrics.refused(protocol.Forbidden)
		s.options.Log.Debug("refused a request", "client", s.hub.Site.Client(r), "cause", err)
		httpjson.Error(w, err)
		return
	}
	s.handlerFor(r).ServeHTTP(w, r)
}

// Serve answers on l until ctx is done, and then closes the server.
func (s *Server) Serve(ctx context.Context, l net.Listener) error {
	defer s.Close()
	server := &http.Server{
		Handler:           s,
		ReadHeaderTimeout: 30 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		// Every browser that meets a self-signed certificate makes it complain.
		ErrorLog: slog.NewLogLogger(s.options.Log.Handler(), slog.LevelDebug),
	}
	s.options.Log.Info("serving", "addr", l.Addr().String(), "version", s.options.Version)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(l) }()
	select {
	case err := <-failed:
		return errors.Join(err, server.Close())
	case <-ctx.Done():
	}

	s.options.Log.Info("stopping")
	drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainLimit)
	defer cancel()
	// Rooms are handed over and players sent on at once, while HTTP requests finish.
	var handOver sync.WaitGroup
	defer handOver.Wait()
	handOver.Add(1)
	server.RegisterOnShutdown(func() {
		defer handOver.Done()
		s.closeConnections()
	})
	if server.Shutdown(drain) != nil {
		return server.Close()
	}
	return nil
}

// closeConnections ends every room and websocket. It may be called again.
func (s *Server) closeConnections() {
	s.rooms.Close()
	s.hub.Close()
}

// Close ends every room and websocket, and waits for them.
func (s *Server) Close() {
	s.close.Do(func() {
		s.closeConnections()
		s.studio.Close()
		s.stop()
		s.background.Wait()
		if loaded, err := s.recognition(); err == nil {
			loaded.close()
		}
		s.closeRecords()
	})
}
