package web_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/web"
)

func (s site) rejoin(c *client) *client {
	s.t.Helper()
	return s.join(protocol.Join{Room: c.joined.Room, Token: c.joined.Token})
}

func TestMatchesAndInvitationsSurviveARestartOrAKill(t *testing.T) {
	for name, stop := range map[string]func(child){
		"restart": child.terminate,
		"kill":    func(c child) { _ = c.cmd.Process.Kill(); _ = c.cmd.Wait() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			config := childConfig{DataDir: t.TempDir()}
			before := spawn(t, config)
			host := before.join(protocol.Join{Room: "later", Settings: protocol.Settings{Game: "slapjack", Format: "wild"}})
			host.send(protocol.Request{Type: protocol.TypeLeave})
			solo := before.join(protocol.Join{Name: "Cy", Settings: protocol.Settings{Game: "rps", Pace: "throw", Format: "rounds:2"}})
			solo.ready()
			solo.turn(1)
			solo.move("rock")
			sealed := solo.turn(2).game.Commitment
			ada, bob := before.join(friend("rps", "throw", "rounds:2")), before.join(friend("rps", "", ""))
			ada.ready()
			bob.ready()
			ada.turn(1)
			ada.move("paper")
			bob.turn(1)
			bob.move("rock")
			ada.turn(2)
			stop(before)

			after := spawn(t, config)
			solo, ada, bob = after.rejoin(solo), after.rejoin(ada), after.rejoin(bob)
			solo.turn(2)
			solo.move("rock")
			expect(t, "the move that Kool A.I. had sealed", solo.ending().Last.Seal.Hash(), sealed)
			for _, c := range []*client{ada, bob} {
				c.turn(2)
				c.move("rock")
			}
			expect(t, "score", ada.ending().Score, gameplay.Score{Wins: 1, Ties: 1})
			contains(t, after.get("/v1/standings?name=cy"), `"name":"Cy"`)
			expect(t, "the invitation", after.join(protocol.Join{Room: "later"}).next(protocol.TypeRoom).Room.Format, "wild")
		})
	}
}

func TestPlayGoesOnWhileTheRecordsAreLockedAndIsSavedAfterwards(t *testing.T) {
	options := web.Options{DataDir: t.TempDir()}
	s := serve(t, options)
	ada := s.join(protocol.Join{Settings: protocol.Settings{Game: "rps", Pace: "throw", Format: "rounds:9"}})
	eventually(t, "the records are made", func() bool { _, err := os.Stat(filepath.Join(options.DataDir, "records.db-wal")); return err == nil })
	db, err := sql.Open("sqlite", filepath.Join(options.DataDir, "records.db?_pragma=busy_timeout(60000)&_txlock=immediate"))
	must(t, err)
	defer db.Close()
	lock, err := db.BeginTx(t.Context(), nil)
	must(t, err)
	ada.ready()
	for round := 1; round <= 3; round++ {
		ada.turn(round)
		ada.move("rock")
	}
	ada.turn(4)
	must(t, lock.Rollback())
	s.stop()
	serve(t, options).rejoin(ada).turn(4)
}
