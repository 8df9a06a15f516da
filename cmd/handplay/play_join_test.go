package main

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/handplay/handplay/internal/cli/remote"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/mannequin"
	"github.com/handplay/handplay/web"
)

// joinPatience is far more than any of these matches takes on a loaded machine.
const joinPatience = 5 * time.Minute

// den is a room on a real server, whose connections can be cut.
type den struct {
	net.Listener
	link string

	mu    sync.Mutex
	conns []net.Conn
}

func openDen(t *testing.T) *den {
	t.Helper()
	t.Setenv("HANDPLAY_HOME", t.TempDir())
	server, err := web.New(web.Options{
		Recognizer: func() (*vision.Recognizer, error) { return vision.Open(vision.Options{}) },
		Log:        slog.New(slog.DiscardHandler),
	})
	if err != nil {
		t.Fatal(err)
	}
	front := httptest.NewUnstartedServer(server)
	d := &den{Listener: front.Listener}
	front.Listener = d
	front.Start()
	t.Cleanup(func() {
		server.Close()
		front.Close()
	})
	d.link = front.URL + "/r/den"
	return d
}

func (d *den) Accept() (net.Conn, error) {
	conn, err := d.Listener.Accept()
	if err == nil {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.conns = append(d.conns, conn)
	}
	return conn, err
}

func (d *den) cut() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, conn := range d.conns {
		conn.Close()
	}
}

// join starts a terminal in the room, and returns a function that waits for it.
func (d *den) join(t *testing.T, stdin io.Reader, args ...string) func() outcome {
	ctx, cancel := context.WithTimeout(t.Context(), joinPatience)
	done := make(chan outcome, 1)
	go func() {
		defer cancel()
		done <- execute(ctx, stdin, append([]string{"play", "--join", d.link, "--json"}, args...)...)
	}()
	return func() outcome { return <-done }
}

// sit takes a place in the room without a terminal.
func (d *den) sit(t *testing.T, game string) *remote.Session {
	t.Helper()
	server, room, err := remote.ParseLink(d.link)
	if err != nil {
		t.Fatal(err)
	}
	session, err := remote.Join(t.Context(), server, protocol.Join{Room: room, Settings: protocol.Settings{Game: game}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Close)
	return session
}

// agree checks that two terminals saw the same match from opposite sides, and returns the first's end.
func agree(t *testing.T, a, b outcome) playLine {
	t.Helper()
	opposite := map[string]string{"win": "loss", "loss": "win", "tie": "tie"}
	roundsA, endA := a.match(t)
	roundsB, endB := b.match(t)
	if len(roundsA) == 0 || len(roundsA) != len(roundsB) || endA.Result != opposite[endB.Result] {
		t.Fatalf("one saw\n%s\nand the other\n%s", a.out, b.out)
	}
	for i, r := range roundsA {
		if other := roundsB[i]; r.You != other.Opponent || r.Opponent != other.You || r.Result != opposite[other.Result] {
			t.Errorf("one saw %+v, and the other %+v", r, other)
		}
	}
	return endA
}

func TestJoinPlaysAVideoAgainstAList(t *testing.T) {
	d := openDen(t)
	a := d.join(t, nil, "rps", "--video", fixture.Clip(t, "rock", "scissors", "paper"))
	b := d.join(t, strings.NewReader("scissors\npaper\nrock\n"), "rps", "--moves", "-")
	video := a()
	if end := agree(t, video, b()); video.moves(t) != "rock scissors paper" || end.Result != "win" || end.Ending != "played" {
		t.Errorf("got\n%s", video.out)
	}
}

func TestJoinPlaysGamesOfTurns(t *testing.T) {
	fixture.Slow(t)
	for game, lists := range map[string][2]string{
		"tictactoe": {"1\n2\n3\n", "4\n5\n6\n"},
		"slapjack":  {strings.Repeat("slap\n", 200), strings.Repeat("deal\n", 200)},
	} {
		d := openDen(t)
		args := []string{game, "--moves", "-"}
		if game == "tictactoe" {
			args = append(args, "--format", "rounds:1")
		}
		a, b := d.join(t, strings.NewReader(lists[0]), args...), d.join(t, strings.NewReader(lists[1]), args...)
		if end := agree(t, a(), b()); end.Ending != "played" {
			t.Errorf("%s ended %+v", game, end)
		}
	}
}

func TestJoinStreamsAStaringContestThatAHiddenFaceNeverWins(t *testing.T) {
	fixture.Slow(t)
	d := openDen(t)
	open, gone := fixture.Video(t, mannequin.Step{Stance: "open", For: 14 * time.Second}), fixture.Clip(t, "gone")
	a, b := d.join(t, nil, "staring", "--video", open), d.join(t, nil, "staring", "--video", gone)
	// On a machine too busy to keep the frames coming, it is a tie.
	if end := agree(t, a(), b()); end.Result == "loss" {
		t.Errorf("ended %+v", end)
	}
}

// cutAt is a list whose reader cuts every connection when it gets there.
type cutAt struct{ den *den }

func (c cutAt) Read([]byte) (int, error) {
	c.den.cut()
	return 0, io.EOF
}

func TestJoinComesBackToTheSameScoreAndLosesNoMove(t *testing.T) {
	fixture.Slow(t)
	d := openDen(t)
	args := []string{"rps", "--moves", "-", "--format", "rounds:4"}
	a := d.join(t, io.MultiReader(strings.NewReader("rock\npaper\n"), cutAt{d}, strings.NewReader("scissors\nrock\n")), args...)
	b := d.join(t, strings.NewReader("scissors\nscissors\npaper\nrock\n"), args...)
	first, second := a(), b()
	if end := agree(t, first, second); end.Result != "win" || !strings.Contains(first.errors, "connection is lost") {
		t.Errorf("%+v", first)
	}
	if got := first.moves(t) + ", " + second.moves(t); got != "rock paper scissors rock, scissors scissors paper rock" {
		t.Errorf("played %s", got)
	}
}

func TestJoinForfeitsWhenItsMovesRunOut(t *testing.T) {
	d := openDen(t)
	a := d.join(t, strings.NewReader("rock\n"), "rps", "--moves", "-")
	b := d.join(t, strings.NewReader("rock\nrock\nrock\n"), "rps", "--moves", "-")
	if end := agree(t, a(), b()); end.Result != "loss" || end.Ending != "forfeit" {
		t.Errorf("ended %+v", end)
	}
}

func TestJoinSaysWhyItHasNoSeat(t *testing.T) {
	d := openDen(t)
	d.sit(t, "rps")
	if p := d.join(t, strings.NewReader(""), "tictactoe", "--moves", "-")(); p.status != exitFailed || !strings.Contains(p.errors, "rps") {
		t.Errorf("asking for another game: %+v", p)
	}
	d.sit(t, "rps")
	if p := d.join(t, strings.NewReader(""), "rps", "--moves", "-")(); p.status != exitFailed || !strings.Contains(p.errors, "two players") {
		t.Errorf("coming third: %+v", p)
	}
}
