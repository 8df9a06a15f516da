package web

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/web/internal/cluster"
	"github.com/handplay/handplay/web/internal/workers"
)

type metrics struct {
	registry *prometheus.Registry
	matches  *prometheus.CounterVec
	refusals *prometheus.CounterVec
	late     prometheus.Histogram
}

func newMetrics(s *Server) *metrics {
	m := &metrics{registry: prometheus.NewRegistry()}
	m.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	m.gauge("handplay_connections", "Open websockets.", func() float64 { return float64(s.hub.Quota.Open()) })
	m.gauge("handplay_rooms", "Rooms that this server runs.", func() float64 { return float64(s.rooms.Len()) })
	with := promauto.With(m.registry)
	m.matches = with.NewCounterVec(prometheus.CounterOpts{Name: "handplay_matches_total", Help: "Finished matches."}, []string{"game"})
	m.refusals = with.NewCounterVec(prometheus.CounterOpts{Name: "handplay_refusals_total", Help: "Errors sent on websockets, and requests from other sites."}, []string{"code"})
	m.late = with.NewHistogram(prometheus.HistogramOpts{
		Name:    "handplay_beat_lateness_seconds",
		Help:    "How long after its time each step of a match was sent.",
		Buckets: []float64{.001, .005, .01, .025, .05, .1, .25, 1},
	})
	return m
}

// watch adds the figures of recognition, once it has started.
func (m *metrics) watch(pool *workers.Pool) {
	m.gauge("handplay_cameras", "Cameras being read.", func() float64 { return float64(pool.Stats().Cameras) })
	m.counter("handplay_frames_total", "Frames recognised.", func() float64 { return float64(pool.Stats().Frames) })
	m.counter("handplay_frames_dropped_total", "Frames skipped for a newer one.", func() float64 { return float64(pool.Stats().Dropped) })
}

func (m *metrics) watchCluster(node *cluster.Node) {
	m.gauge("handplay_cluster_joined", "1 while this node holds a lease, else 0.", func() float64 {
		if node.Joined() {
			return 1
		}
		return 0
	})
	m.counter("handplay_nats_sent_messages_total", "Messages sent to NATS.", func() float64 { return float64(node.Traffic().OutMsgs) })
	m.counter("handplay_nats_sent_bytes_total", "Their payloads and headers.", func() float64 { return float64(node.Traffic().OutBytes) })
	m.counter("handplay_nats_received_messages_total", "Messages received from NATS.", func() float64 { return float64(node.Traffic().InMsgs) })
	m.counter("handplay_nats_received_bytes_total", "Their payloads and headers.", func() float64 { return float64(node.Traffic().InBytes) })
}

func (m *metrics) gauge(name, help string, value func() float64) {
	m.registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, value))
}

func (m *metrics) counter(name, help string, value func() float64) {
	m.registry.MustRegister(prometheus.NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help}, value))
}

func (m *metrics) refused(code protocol.Code) { m.refusals.WithLabelValues(string(code)).Inc() }

func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}
