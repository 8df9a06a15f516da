package web_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/records"
	"github.com/handplay/handplay/web"
)

func TestEveryGameWithButtonsCanBePlayedOutAgainstKoolAI(t *testing.T) {
	for _, game := range games.All() {
		if len(game.Buttons) == 0 {
			continue
		}
		t.Run(game.Name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c := simulate(t, web.Options{}).join(protocol.Join{Settings: protocol.Settings{Game: game.Name, Level: "hard"}})
				c.ready()
				for answered := -1; ; {
					view := c.next(protocol.TypeView).game
					if view.Phase == gameplay.Over {
						expect(t, "ending", view.Ending, gameplay.PlayedOut)
						return
					}
					if len(view.Ask.Buttons) > 0 && view.Ask.Turn != answered {
						answered = view.Ask.Turn
						c.move(view.Ask.Buttons[0])
					}
				}
			})
		})
	}
}

func TestTwoWhoArriveAtOnceGetOneRoom(t *testing.T) {
	s := serve(t, web.Options{})
	ada, bob := s.connect(protocol.PlayPath), s.connect(protocol.PlayPath)
	for i := range 30 {
		join := protocol.Request{Type: protocol.TypeJoin, Join: friend("rps", "", "")}
		join.Room = fmt.Sprint("room-", i)
		ada.send(join)
		bob.send(join)
		expect(t, "the sum of their seats", ada.next(protocol.TypeJoined).Joined.Seat+bob.next(protocol.TypeJoined).Joined.Seat, 1)
	}
	eventually(t, "the rooms that they left are gone", func() bool { return s.metric("handplay_rooms") == 1 })
}

func TestATokenBringsAPlayerBackMidMatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(t, web.Options{})
		ada, bob := s.join(friend("rps", "throw", "rounds:2")), s.join(protocol.Join{Room: "den"})
		ada.ready()
		bob.ready()
		ada.turn(1)
		ada.move("rock")
		bob.move("paper")
		bob.turn(2)
		bob.conn.Close()
		expect(t, "Bob is present", ada.phase(protocol.Paused).Players[1].Present, false)
		expect(t, "a wrong token", s.ask(protocol.Join{Room: "den", Token: "guess"}).refusal(), protocol.SeatLost)

		back := s.join(protocol.Join{Room: "den", Token: bob.joined.Token})
		expect(t, "the seat", back.joined, bob.joined)
		expect(t, "the score", back.turn(2).game.Score, gameplay.Score{Wins: 1})
		for _, m := range ada.heard {
			expect(t, "Ada was sent Bob's token", bytes.Contains(m.raw, []byte(bob.joined.Token)), false)
		}
	})
}

func TestStrangersArePairedByGameOnlyIfTheHostAllows(t *testing.T) {
	seek := func(game string) protocol.Join {
		return protocol.Join{Opponent: protocol.Stranger, Settings: protocol.Settings{Game: game}}
	}
	expect(t, "by default", serve(t, web.Options{}).ask(seek("rps")).refusal(), protocol.NoStrangers)

	s := serve(t, web.Options{Strangers: true})
	ada, other := s.ask(seek("standoff")), s.ask(seek("rps"))
	ada.next(protocol.TypeSeeking)
	other.next(protocol.TypeSeeking)
	bob := s.join(seek("007"))
	room := ada.until("both", func(m message) bool { return m.Room != nil && m.Room.Players[1] != nil }).Room
	expect(t, "the room", room.Name, bob.joined.Room)
	expect(t, "video", room.Video, false)
}

func TestFriendsExchangeSignalsAndRelayedPictures(t *testing.T) {
	s := serve(t, web.Options{})
	ada, bob := s.join(friend("rps", "", "")), s.join(friend("rps", "", ""))
	ada.send(protocol.Request{Type: protocol.TypeSignal, Data: json.RawMessage(`{"sdp":"offer"}`)})
	expect(t, "the signal", string(bob.next(protocol.TypeSignal).Data), `{"sdp":"offer"}`)
	bob.frame(protocol.Relay, 7, []byte("picture"))
	sent := protocol.Frame{Kind: protocol.Relay, Time: 7, Body: []byte("picture")}.Bytes()
	ada.until("the picture", func(m message) bool { return bytes.Equal(m.raw, sent) })
}

func TestAFinishedMatchSurvivesTheServerBeingKilled(t *testing.T) {
	dir := t.TempDir()
	c := spawn(t, childConfig{DataDir: dir})
	join := friend("rps", "throw", "rounds:2")
	join.Name = "<b>Ada</b>"
	playOut(c.join(join), c.join(protocol.Join{Room: "den"}), 2)
	eventually(t, "the match is counted", func() bool { return c.get("/v1/scores") != "{\"scores\":[]}\n" })
	must(t, c.cmd.Process.Kill())

	var answer struct{ Standings []records.Standing }
	must(t, json.Unmarshal([]byte(serve(t, web.Options{DataDir: dir}).get("/v1/standings?game=rps")), &answer))
	if len(answer.Standings) != 2 || answer.Standings[0].Name != join.Name || answer.Standings[0].Wins != 1 {
		t.Errorf("got %+v", answer.Standings)
	}
}

func TestDamagedRecordsAreLeftAloneAndPlayGoesOn(t *testing.T) {
	dir := t.TempDir()
	first := serve(t, web.Options{DataDir: dir})
	playOut(first.join(friend("rps", "throw", "rounds:1")), first.join(protocol.Join{Room: "den"}), 1)
	first.stop()
	files, _ := filepath.Glob(filepath.Join(dir, "*.db"))
	damage := bytes.Repeat([]byte("not a database "), 1000)
	must(t, os.WriteFile(files[0], damage, 0o600))

	s := serve(t, web.Options{DataDir: dir})
	end := playOut(s.join(friend("rps", "throw", "rounds:1")), s.join(protocol.Join{Room: "den"}), 1)
	expect(t, "result", end.Result, gameplay.Win)
	status, _ := s.request("/v1/scores")
	expect(t, "status of the scores", status, http.StatusServiceUnavailable)
	s.stop()
	after, _ := os.ReadFile(files[0])
	expect(t, "the file is as it was", bytes.Equal(after, damage), true)
}
