package web_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/cli/listen"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/records"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/web"
)

// A broker is a real NATS server in a process of its own.
type broker struct {
	child
	args []string
}

func startNATS(t testing.TB, more ...string) *broker {
	b := &broker{args: append([]string{"-js", "-a", "127.0.0.1", "-sd", t.TempDir()}, more...)}
	b.child = spawn(t, childConfig{BeNATS: append([]string{"-p", "-1"}, b.args...)})
	return b
}

// restart brings a terminated broker back, on its port and with its data.
func (b *broker) restart() {
	u, _ := url.Parse(b.url)
	b.child = spawn(b.t, childConfig{BeNATS: append([]string{"-p", u.Port()}, b.args...)})
}

func (b *broker) node() *door {
	dir := b.t.TempDir()
	return &door{spawn(b.t, childConfig{DataDir: dir, NATS: b.url}), dir, make(chan struct{})}
}

func (b *broker) stored(stream string) uint64 {
	conn, err := nats.Connect(b.url, nats.Timeout(patience))
	must(b.t, err)
	defer conn.Close()
	js, err := jetstream.New(conn, jetstream.WithDefaultTimeout(patience))
	must(b.t, err)
	s, err := js.Stream(b.t.Context(), stream)
	must(b.t, err)
	return s.CachedInfo().State.Msgs
}

func racing() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

func TestNoFinishedRoundIsLostDoubledOrChangedByAnyFailure(t *testing.T) {
	fixture.Slow(t)
	matches := 200
	if racing() {
		matches = 30 // five processes under the race detector are ten times slower
	}
	const roundsEach, rounds = 3, 5 * 3
	nats := startNATS(t)
	first, second, third := nats.node(), nats.node(), nats.node()
	crowd := gather(t, matches, friend("rps", "throw", fmt.Sprint("rounds:", rounds)), first, second, third)

	// Each failure strikes while rounds are being thrown.
	played := 0
	during := func(what string, fail func()) {
		crowd.allow(played + roundsEach - 1)
		crowd.await(played+1, 0.3)
		began := time.Now()
		fail()
		played += roundsEach
		crowd.allow(played)
		crowd.await(played, 1)
		t.Logf("%s: all %d matches had played on after %v", what, matches, time.Since(began).Round(100*time.Millisecond))
	}
	struck := 0.0
	strike := func(d *door, signal syscall.Signal) func() {
		struck += d.metric("handplay_rooms")
		return func() {
			must(t, d.cmd.Process.Signal(signal))
			crowd.desert(d)
		}
	}
	during("no failure", func() {})
	during("an owner killed", strike(first, syscall.SIGKILL))
	fourth := nats.node()
	crowd.open(fourth)

	during("an owner frozen", strike(second, syscall.SIGSTOP))
	must(t, second.cmd.Process.Signal(syscall.SIGCONT))
	during("an owner thawed, and another terminated", strike(third, syscall.SIGTERM))
	must(t, third.cmd.Wait())
	crowd.open(&door{second.child, second.dataDir, make(chan struct{})})

	during("NATS restarted", func() {
		nats.terminate()
		eventually(t, "a node notices", func() bool { return fourth.metric("handplay_cluster_joined") == 0 })
		nats.restart()
	})

	expect(t, "the nodes that failed had owned rooms", struck > 0, true)
	for _, d := range []*door{second, fourth, nats.node()} {
		crowd.checkRecords(d.dataDir, rounds)
	}
	expect(t, "results in NATS", nats.stored("handplay_v1_results"), uint64(matches))
}

// checkRecords expects a node's records to replay to just what the players saw.
func (c *crowd) checkRecords(dir string, rounds int) {
	store := records.Open(dir)
	defer store.Close()
	eventually(c.t, "every match is recorded", func() bool {
		list, _ := store.List(c.t.Context(), records.Filter{})
		return len(list) >= len(c.seen)/2
	})
	var export bytes.Buffer
	must(c.t, store.WriteJSON(c.t.Context(), &export, records.Filter{}))
	var all struct{ Matches []records.Match }
	must(c.t, json.Unmarshal(export.Bytes(), &all))
	expect(c.t, "matches recorded", len(all.Matches), len(c.seen)/2)

	c.mu.Lock()
	defer c.mu.Unlock()
	game, _ := games.Find(c.join.Game)
	for _, record := range all.Matches {
		match, err := gameplay.Replay(game, *record.Transcript)
		must(c.t, err)
		for seat, player := range record.Players {
			i, _ := strconv.Atoi(player.Name)
			replayed := match.Rounds(gameplay.Seat(seat), 0)
			same := slices.EqualFunc(replayed, c.seen[i], func(a, b gameplay.Round) bool { return reflect.DeepEqual(essence(a), b) })
			if !same || len(replayed) != rounds {
				c.t.Errorf("player %d saw %v, but the record has %v", i, c.seen[i], replayed)
			}
		}
	}
}

func TestStrangersScoresAndTheModelAreClusterWide(t *testing.T) {
	fixture.Slow(t)
	nats := startNATS(t)
	node := func() (site, *models.Store) {
		dir := t.TempDir()
		store := models.NewStore(filepath.Join(dir, "models"))
		return serve(t, web.Options{NATS: web.NATS{URL: nats.url}, DataDir: dir, Models: store, Strangers: true}), store
	}
	east, eastern := node()
	west, western := node()

	seek := protocol.Join{Opponent: protocol.Stranger, Settings: protocol.Settings{Game: "rps"}}
	ada, bob := east.ask(seek), west.ask(seek)
	expect(t, "the strangers' room", ada.next(protocol.TypeJoined).Joined.Room, bob.next(protocol.TypeJoined).Joined.Room)

	join := friend("rps", "throw", "rounds:1")
	join.Name = "Cy"
	cy := east.join(join)
	di := east.join(protocol.Join{Room: "den"})
	playOut(cy, di, 1)
	eventually(t, "the other node has the score", func() bool { return strings.Contains(west.get("/v1/scores"), `"Cy"`) })
	for _, c := range []*client{ada, bob, cy, di} {
		c.send(protocol.Request{Type: protocol.TypeLeave})
	}
	eventually(t, "empty rooms leave only the friends' invitation", func() bool { return nats.stored("handplay_v1_rooms") == 1 })

	model, err := os.ReadFile(filepath.Join(fixture.Root(t), "vision", "gestures.onnx"))
	must(t, err)
	uses := func(store *models.Store, want string) func() bool {
		return func() bool { name, _ := store.InUse(); return name == want }
	}
	must(t, eastern.Add("ours", model))
	must(t, eastern.Use("ours"))
	eventually(t, "the model has spread", uses(western, "ours"))
	_, late := node()
	eventually(t, "a new node has it", uses(late, "ours"))
	must(t, western.Use(models.BuiltinName))
	eventually(t, "the change back has spread", uses(eastern, models.BuiltinName))
}

func TestPlayersSeeAPauseWhileNATSIsAway(t *testing.T) {
	fixture.Slow(t)
	nats := startNATS(t)
	options := web.Options{NATS: web.NATS{URL: nats.url}}
	east, west := serve(t, options), serve(t, options)
	ada, bob := east.join(friend("rps", "throw", "rounds:9")), west.join(protocol.Join{Room: "den"})
	ada.ready()
	bob.ready()
	ada.turn(1)
	bob.turn(1)

	nats.terminate()
	ada.phase(protocol.Paused)
	bob.phase(protocol.Paused)
	eventually(t, "the node says so", func() bool { return east.metric("handplay_cluster_joined") == 0 })
	expect(t, "a newcomer", east.ask(friend("rps", "", "")).refusal(), protocol.Unavailable)
	nats.restart()
	ada.phase(protocol.Playing)
	bob.phase(protocol.Playing)
}

func TestNATSCredentialsAndTLS(t *testing.T) {
	pem := filepath.Join(t.TempDir(), "nats.pem")
	_, err := listen.Certificate(pem, []string{"127.0.0.1"})
	must(t, err)
	nats := startNATS(t, "--tls", "--tlscert", pem, "--tlskey", pem, "--user", "node", "--pass", "sesame")
	as := func(password string) string { return strings.Replace(nats.url, "://", "://node:"+password+"@", 1) }

	for cause, config := range map[string]web.NATS{
		"Authorization": {URL: as("mistaken"), CAFile: pem},
		"certificate":   {URL: as("sesame")},
		"missing.creds": {URL: nats.url, CAFile: pem, CredentialsFile: filepath.Join(t.TempDir(), "missing.creds")},
	} {
		_, err := web.New(web.Options{NATS: config})
		if text := fmt.Sprint(err); !strings.Contains(text, cause) || strings.Contains(text, "sesame") || strings.Contains(text, "mistaken") {
			t.Errorf("for want of %s: %v", cause, err)
		}
	}
	s := serve(t, web.Options{NATS: web.NATS{URL: as("sesame"), CAFile: pem}})
	expect(t, "seat", s.join(friend("rps", "", "")).joined.Seat, 0)
}

// BenchmarkClusterTraffic counts what crosses NATS for a match of five rounds on the beat, with its
// two players on different nodes of two.
func BenchmarkClusterTraffic(b *testing.B) {
	const matches, rounds = 100, 5
	for b.Loop() {
		nats := startNATS(b)
		east, west := nats.node(), nats.node()
		crowd := gather(b, matches, friend("rps", "beat", fmt.Sprint("rounds:", rounds)), east, west)
		crowd.allow(rounds)
		crowd.await(rounds, 1)
		for _, unit := range []string{"sent_messages", "sent_bytes", "received_messages", "received_bytes"} {
			name := "handplay_nats_" + unit + "_total"
			b.ReportMetric((east.metric(name)+west.metric(name))/matches, unit+"/match")
		}
		b.ReportMetric(float64(nats.stored("handplay_v1_rooms"))/matches, "journal_entries/match")
	}
}
