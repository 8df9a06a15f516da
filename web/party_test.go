package web_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/web"
)

func (s site) host(opponent protocol.Opponent, names ...string) *client {
	s.t.Helper()
	settings := protocol.Settings{Game: "rps", Pace: "throw", Format: "rounds:1"}
	return s.join(protocol.Join{Settings: settings, Opponent: opponent, Party: &protocol.NewParty{Mode: protocol.KnockOut, Names: names}})
}

func (c *client) act(action protocol.PartyAction, number int, names ...string) {
	c.send(protocol.Request{Type: protocol.TypeParty, Action: action, Number: number, Names: names})
}

func (s site) arrive(host *client, name string) *client {
	s.t.Helper()
	c := s.join(protocol.Join{Room: host.joined.Room})
	c.act(protocol.ClaimGuest, 0, name)
	c.until("a name", func(m message) bool { return m.Party != nil && m.Party.You >= 0 })
	return c
}

func (c *client) seated() *client {
	c.t.Helper()
	if c.joined.Seat == protocol.Spectator {
		c.until("a seat", func(m message) bool { return m.Joined != nil && m.Joined.Seat != protocol.Spectator })
	}
	return c
}

func (c *client) champion() string {
	c.t.Helper()
	party := c.until("a champion", func(m message) bool { return m.Party != nil && m.Party.Champions != nil }).Party
	return party.Guests[party.Champions[0]].Name
}

// playPartyOnPhones plays a knock-out of three. Between its two matches, move gives the server that is left.
func playPartyOnPhones(t *testing.T, first, second site, move func() site) (last site) {
	t.Helper()
	host := first.host(protocol.Friend, "Ada", "Bo")
	ada, bo, cy := second.arrive(host, "ada"), first.arrive(host, "Bo"), second.arrive(host, "Zebedee")
	cy.act(protocol.StartParty, 0)
	expect(t, "a guest's order", cy.refusal(), protocol.Forbidden)
	twin := first.join(protocol.Join{Room: host.joined.Room})
	twin.act(protocol.ClaimGuest, 0, "Ada")
	expect(t, "a second Ada", twin.refusal(), protocol.NameTaken)
	host.act(protocol.StartParty, 0)
	playOut(bo.seated(), ada.seated(), 1)

	last = move()
	host, bo, cy = last.rejoin(host), last.rejoin(bo), last.rejoin(cy)
	playOut(cy.seated(), bo, 1)
	expect(t, "champion", host.champion(), "Zebedee")
	host.act(protocol.ExportParty, 0)
	contains(t, host.next(protocol.TypeExport).CSV, ",rps,played,Ada,Bo,Bo,0,1,")
	host.act(protocol.DeleteParty, 0)
	expect(t, "after deleting", host.refusal(), protocol.NoRoom)
	expect(t, "a visit after deleting", last.ask(protocol.Join{Room: host.joined.Room}).refusal(), protocol.NoRoom)
	return last
}

func TestAPartySurvivesARestartAndLeavesNoNameOnceDeleted(t *testing.T) {
	fixture.Slow(t)
	options := web.Options{DataDir: t.TempDir()}
	s := serve(t, options)
	last := playPartyOnPhones(t, s, s, func() site {
		s.stop()
		return serve(t, options)
	})
	last.stop()
	files, _ := filepath.Glob(filepath.Join(options.DataDir, "*"))
	for _, file := range files {
		data, err := os.ReadFile(file)
		must(t, err)
		expect(t, file+" has a guest's name", bytes.Contains(data, []byte("Zebedee")), false)
	}
}

func TestAPartyWorksAcrossACluster(t *testing.T) {
	fixture.Slow(t)
	nats := startNATS(t)
	node := func() site { return serve(t, web.Options{NATS: web.NATS{URL: nats.url}, DataDir: t.TempDir()}) }
	east, west := node(), node()
	playPartyOnPhones(t, east, west, func() site {
		east.stop()
		west.stop()
		return node()
	})
}

func TestAtOneScreenTheHostPlaysBothSeatsAndCanUndo(t *testing.T) {
	host := serve(t, web.Options{}).host(protocol.Local, "Ada", "Bo")
	play := func(first, second string) string {
		host.ready()
		host.turn(1)
		host.move(first)
		host.send(protocol.Request{Type: protocol.TypeMove, Move: second, Second: true})
		return host.champion()
	}
	expect(t, "champion", play("rock", "paper"), "Bo")
	host.act(protocol.UndoResult, 1)
	host.phase(protocol.Waiting)
	expect(t, "champion after the replay", play("rock", "scissors"), "Ada")
}

func TestARoomChangesItsGameAndKeepsItsLink(t *testing.T) {
	s := serve(t, web.Options{})
	ada, bob := s.join(friend("rps", "throw", "rounds:1")), s.join(protocol.Join{Room: "den"})
	change := protocol.Request{Type: protocol.TypeSettings, Change: &protocol.Settings{Game: "tictactoe", Format: "rounds:3"}}
	playOut(ada, bob, 1)
	bob.send(change)
	room := ada.phase(protocol.Waiting)
	expect(t, "room", room.Name+" "+room.Game+" "+room.Format, "den tictactoe rounds:3")
	ada.ready()
	bob.ready()
	ada.phase(protocol.Playing)
	ada.send(change)
	expect(t, "a change in play", ada.refusal(), protocol.NotNow)
}

func TestANameGivenAtTheEndingGetsTheScoreAndALossWithNoPointsGetsNone(t *testing.T) {
	s := serve(t, web.Options{DataDir: t.TempDir()})
	ada, bob := s.join(friend("rps", "throw", "rounds:1")), s.join(protocol.Join{Room: "den", Name: "Bob"})
	playOut(ada, bob, 1)
	ada.send(protocol.Request{Type: protocol.TypeRename, Names: []string{"Ada"}})
	eventually(t, "Ada has a score", func() bool { return strings.Contains(s.get("/v1/scores?since=2020-01-01T00:00:00Z"), "Ada") })
	expect(t, "scores", strings.Count(s.get("/v1/scores"), "points"), 1)
	expect(t, "scores of the future", strings.Count(s.get("/v1/scores?since=2999-01-01T00:00:00Z"), "points"), 0)
}
