package web_test

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha1"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/web"
)

func TestEightCamerasNeverGetEachOthersLabels(t *testing.T) {
	s := serve(t, web.Options{Recognizer: openRecognizer})
	shown := []string{"rock", "paper", "scissors", "none", "scissors", "rock", "none", "paper"}
	clients := make([]*client, len(shown))
	for i := range clients {
		clients[i] = s.join(protocol.Join{Settings: protocol.Settings{Game: "rps"}})
		clients[i].next(protocol.TypeRoom)
		clients[i].send(protocol.Request{Type: protocol.TypeCamera, On: true})
		clients[i].settle()
	}
	for frame := range 6 {
		stamp := func(i int) protocol.Millis { return protocol.Millis(100*frame + i) }
		for i, c := range clients {
			c.frame(protocol.Camera, stamp(i), fixture.JPEG(t, shown[i]))
		}
		for i, c := range clients {
			reading := c.next(protocol.TypeReading).Reading
			expect(t, "time", reading.Time, stamp(i))
			expect(t, fmt.Sprint("label of frame ", frame), reading.Label, shown[i])
		}
	}
}

func TestOtherSitesAreRefusedOnEveryRoute(t *testing.T) {
	s := serve(t, web.Options{PublicURL: &url.URL{Scheme: "https", Host: "play.example.org"}})
	for _, path := range []string{"/", "/v1/games", protocol.PlayPath, protocol.StreamPath, "/nope"} {
		for _, header := range [][]string{{"Origin", "https://other.example"}, {"Host", "other.example"}} {
			status, _ := s.request(path, header...)
			expect(t, fmt.Sprint(path, header), status, http.StatusForbidden)
		}
	}
	status, _ := s.request("/v1/games", "Host", "play.example.org", "Origin", "https://play.example.org")
	expect(t, "its public name", status, http.StatusOK)
	status, _ = s.request("/healthz", "Host", "backend")
	expect(t, "a load balancer's probe", status, http.StatusOK)
}

func TestAFullServerSaysSoUntilSomeoneLeaves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(t, web.Options{Recognizer: openRecognizer, MaxConnections: 2, MaxRooms: 1, MaxCameras: 1})
		ada, bob := s.join(friend("rps", "throw", "rounds:1")), s.ask(protocol.Join{Settings: protocol.Settings{Game: "rps"}})
		expect(t, "a second room", bob.refusal(), protocol.ServerFull)
		third := s.connect(protocol.PlayPath)
		expect(t, "a third socket", third.refusal(), protocol.ServerFull)
		expect(t, "its close code", third.closeCode(), websocket.CloseTryAgainLater)

		ada.frame(protocol.Camera, 0, fixture.JPEG(t, "none"))
		ada.settle()
		bob.send(protocol.Request{Type: protocol.TypeCamera, On: true})
		expect(t, "a second camera", bob.refusal(), protocol.CameraFull)
		bob.send(protocol.Request{Type: protocol.TypeJoin, Join: protocol.Join{Room: "den"}})
		expect(t, "with buttons", playOut(bob, ada, 1).Result, gameplay.Win)

		ada.conn.Close()
		synctest.Wait()
		stream := s.connect(protocol.StreamPath + "?game=rps")
		stream.frame(protocol.Camera, 0, fixture.JPEG(t, "paper"))
		expect(t, "in Ada's place", stream.next(protocol.TypeReading).Reading.Label, "paper")
	})
}

func TestMistakesAreNamedAndLeaveTheSocketOpen(t *testing.T) {
	c := serve(t, web.Options{Recognizer: openRecognizer}).connect(protocol.PlayPath)
	for message, want := range map[string]protocol.Code{
		`rock`:                           protocol.BadMessage,
		`{"type":"ready"}`:               protocol.NoSeat,
		`{"type":"join","game":"chess"}`: protocol.BadSettings,
		`{"type":"join","room":"empty"}`: protocol.NoRoom,
		`{"type":"join","game":"rps","level":"superhuman"}`:         protocol.BadSettings,
		`{"type":"join","game":"rps","opponent":"cat"}`:             protocol.BadSettings,
		`{"type":"join","name":"` + strings.Repeat("a", 100) + `"}`: protocol.BadName,
	} {
		c.write(websocket.TextMessage, []byte(message))
		expect(t, message, c.refusal(), want)
	}
	c.frame(protocol.Camera, 1, []byte("not a picture"))
	expect(t, "a false picture", c.refusal(), protocol.BadFrame)

	c.send(protocol.Request{Type: protocol.TypeJoin, Join: protocol.Join{Settings: protocol.Settings{Game: "rps", Pace: "throw"}}})
	c.ready()
	c.move("spock")
	expect(t, "a move of another game", c.refusal(), protocol.BadMove)
}

func TestWhatIsPastALimitIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(t, web.Options{Recognizer: openRecognizer})
		for kind, size := range map[int]int{websocket.TextMessage: protocol.MaxTextBytes, websocket.BinaryMessage: protocol.MaxFrameBytes} {
			c := s.connect(protocol.PlayPath)
			c.write(kind, make([]byte, size+1))
			expect(t, "a large message", c.refusal(), protocol.TooLarge)
			expect(t, "its close code", c.closeCode(), websocket.CloseMessageTooBig)
		}

		c := s.connect(protocol.StreamPath + "?game=rps")
		small, err := fixture.Picture(t, "gone").Shrunk(64).JPEG(50)
		must(t, err)
		for i := range 2 * protocol.MaxFrameRate {
			c.frame(protocol.Camera, protocol.Millis(i), small)
		}
		expect(t, "frames all at once", c.refusal(), protocol.TooFast)
		c.settle()
	})
}

func TestAClientThatSendsGarbageOrNeverReadsHarmsNobodyElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(t, web.Options{MetricsToken: metricsToken})
		ada, bob := s.join(friend("rps", "throw", "rounds:400")), s.join(protocol.Join{Room: "den"})
		deaf, err := s.socket(protocol.PlayPath)
		must(t, err)
		defer deaf.Close()
		must(t, deaf.WriteJSON(protocol.Request{Type: protocol.TypeJoin, Join: protocol.Join{Room: "den"}}))
		noisy := s.join(protocol.Join{Room: "den"})
		for i := range 100 {
			noisy.write(websocket.TextMessage+i%2, bytes.Repeat([]byte{byte(i)}, i%7))
		}
		expect(t, "the noisy one's close code", noisy.closeCode(), websocket.ClosePolicyViolation)

		expect(t, "score", playOut(ada, bob, 400).Score, gameplay.Score{Wins: 400})
		time.Sleep(time.Minute)
		expect(t, "sockets left", s.metric("handplay_connections"), 2)
	})
}

func TestPingsKeepAnIdleLobbyAliveAndFindADeadSocket(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(t, web.Options{})
		ada := s.join(friend("rps", "", ""))
		dead, err := s.socket(protocol.PlayPath)
		must(t, err)
		defer dead.Close()
		must(t, dead.WriteJSON(protocol.Request{Type: protocol.TypeJoin, Join: protocol.Join{Room: "den"}}))
		pings := 0
		dead.SetPingHandler(func(string) error { pings++; return nil })
		for err == nil {
			_, _, err = dead.ReadMessage()
		}
		expect(t, "it was pinged again and again", pings >= 3, true)
		ada.until("word of it", func(m message) bool { return m.Room != nil && m.Room.ForfeitIn > 0 })

		time.Sleep(time.Hour)
		expect(t, "the seat after an hour", s.join(protocol.Join{Room: "den"}).joined.Seat, 1)
	})
}

func TestThePageAndButtonsDoNotWaitForTheNetworks(t *testing.T) {
	loading := make(chan struct{})
	s := serve(t, web.Options{Recognizer: func() (*vision.Recognizer, error) {
		<-loading
		return nil, errors.New("no networks")
	}})
	fail := func() { close(loading) }
	func() {
		defer fail()
		contains(t, s.get("/v1/games"), `"name":"rpsls"`)
		playOut(s.join(friend("rps", "throw", "rounds:1")), s.join(protocol.Join{Room: "den"}), 1)
	}()
	c := s.connect(protocol.PlayPath)
	c.send(protocol.Request{Type: protocol.TypeCamera, On: true})
	expect(t, "a camera, once they have failed to load", c.refusal(), protocol.Unavailable)
	expect(t, "matches counted", s.metric(`handplay_matches_total{game="rps"}`), 1)
}

func TestSIGTERMEndsCleanly(t *testing.T) {
	server := spawn(t, childConfig{DataDir: t.TempDir()})
	ada := server.join(protocol.Join{Settings: protocol.Settings{Game: "rps"}})
	ada.ready()
	ada.turn(1)
	server.terminate()
	expect(t, "close code", ada.closeCode(), websocket.CloseGoingAway)
}

func TestICEServersAreGivenAsBrowsersTakeThem(t *testing.T) {
	for text, want := range map[string]web.ICEServer{
		"stun:stun.example.org:3478":                  {URL: "stun:stun.example.org:3478"},
		"turns://me:p%40ss@example.org?transport=tcp": {URL: "turns:example.org?transport=tcp", Username: "me", Credential: "p@ss"},
		"turn:example.org":                            {URL: "turn:example.org"},
		"turn:me@example.org":                         {},
		"https://example.org":                         {},
		"stun:":                                       {},
	} {
		got, err := web.ParseICEServer(text)
		expect(t, text, got, want)
		expect(t, text+" is refused", err != nil, want == web.ICEServer{})
	}
	contains(t, serve(t, web.Options{}).get("/v1/config"), `"ice_servers":[]`)
}

func TestOnlySeatedPlayersGetTURNCredentialsAndTheyExpire(t *testing.T) {
	s := serve(t, web.Options{TURNSecret: "shared", ICEServers: []web.ICEServer{
		{URL: "stun:example.org"}, {URL: "turn:example.org"}, {URL: "turn:fixed.example.org", Username: "me", Credential: "password"},
	}})
	contains(t, s.get("/v1/config"), `"ice_servers":[{"urls":"stun:example.org"}]`)
	ada := s.join(friend("rps", "", ""))
	expect(t, "servers for a player alone", len(ada.next(protocol.TypeRoom).Room.ICEServers), 0)
	s.join(friend("rps", "", ""))
	expect(t, "servers for a spectator", len(s.join(friend("rps", "", "")).next(protocol.TypeRoom).Room.ICEServers), 0)

	servers := ada.next(protocol.TypeRoom).Room.ICEServers
	mac := hmac.New(sha1.New, []byte("shared"))
	mac.Write([]byte(servers[1].Username))
	expect(t, "credential", servers[1].Credential, base64.StdEncoding.EncodeToString(mac.Sum(nil)))
	var expiry int64
	_, err := fmt.Sscanf(servers[1].Username, "%d:", &expiry)
	must(t, err)
	expect(t, "life", time.Until(time.Unix(expiry, 0)).Round(10*time.Minute), time.Hour)
	expect(t, "a fixed password", servers[2].Credential, "password")
}

func TestMetricsAreForThisMachineOrTheBearerOfAToken(t *testing.T) {
	alone := serve(t, web.Options{Token: "owner", MetricsToken: "scraper"})
	behindProxy := serve(t, web.Options{PublicURL: &url.URL{Scheme: "https", Host: "play.example.org"}})
	for name, c := range map[string]struct {
		site    site
		path    string
		headers []string
		want    int
	}{
		"this machine":                   {alone, "/metrics", nil, http.StatusOK},
		"the public, through a proxy":    {alone, "/metrics", []string{"X-Forwarded-For", "192.0.2.1"}, http.StatusUnauthorized},
		"a proxy that may add no header": {behindProxy, "/metrics", nil, http.StatusUnauthorized},
		"a name with no token":           {alone, "/metrics", []string{"Host", "handplay:8080"}, http.StatusUnauthorized},
		"another site's page":            {alone, "/metrics", []string{"Origin", "https://other.example"}, http.StatusUnauthorized},
		"Prometheus":                     {alone, "/metrics", []string{"Host", "handplay:8080", "Authorization", "Bearer scraper"}, http.StatusOK},
		"the owner":                      {alone, "/metrics", []string{"Host", "handplay:8080", "Authorization", "Bearer owner"}, http.StatusOK},
		"Prometheus, in the studio":      {alone, "/v1/models", []string{"Authorization", "Bearer scraper"}, http.StatusUnauthorized},
	} {
		status, _ := c.site.request(c.path, c.headers...)
		expect(t, name, status, c.want)
	}
}

func TestIdleSocketsAndSilentCamerasKeepNobodyOut(t *testing.T) {
	s := serve(t, web.Options{Recognizer: openRecognizer})
	for i := range 74 {
		if i < 10 {
			c := s.connect(protocol.StreamPath)
			c.frame(protocol.Camera, 0, fixture.JPEG(t, "rock"))
			c.next(protocol.TypeReading)
			continue
		}
		c := s.connect(protocol.PlayPath)
		c.send(protocol.Request{Type: protocol.TypeCamera, On: true})
		c.settle()
	}
	c := s.connect(protocol.StreamPath)
	c.frame(protocol.Camera, 0, fixture.JPEG(t, "paper"))
	if m := c.until("an answer", func(message) bool { return true }); m.Reading == nil {
		t.Errorf("got %s", m.raw)
	}
}
