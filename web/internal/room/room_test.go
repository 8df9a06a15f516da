package room

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/protocol"
)

var (
	byThrow = protocol.Settings{Game: "rps", Pace: "throw", Format: "rounds:3"}
	onBeat  = protocol.Settings{Game: "rps", Format: "rounds:3"}
	friend  = protocol.Join{Opponent: protocol.Friend, Settings: byThrow}
)

func TestAMatchAndItsRematchEachNeedBoth(t *testing.T) {
	onStage(t, func(s *testRooms) {
		ada, bob := s.enter("Ada", "den", friend), s.enter("Bob", "den", friend)
		for match, before := range []protocol.Phase{protocol.Waiting, protocol.Over} {
			ada.do(Ready)
			s.wait(time.Hour)
			expect(s, "with one ready", bob.room().Phase, before)
			bob.do(Ready)
			expect(s, "matches begun", bob.room().Match, match+1)
			for range 3 {
				ada.press("paper")
				bob.press("rock")
			}
			expect(s, "Ada's result", ada.view().Result, gameplay.Win)
			expect(s, "results", len(s.recorded()), match+1)
		}
		ada.do(Leave)
		bob.do(Leave)
		expect(s, "rooms left", s.manager.Len(), 0)
	})
}

func TestTheMakerOfARoomSetsItsGame(t *testing.T) {
	onStage(t, func(s *testRooms) {
		expect(s, "before it is made", s.enter("Eve", "den", protocol.Join{}).code(), protocol.NoRoom)
		odd := protocol.Join{Settings: protocol.Settings{Game: "rps", Format: "rounds:0"}}
		expect(s, "a bad format", s.enter("Odd", "den", odd).code(), protocol.BadSettings)
		s.enter("Ada", "den", friend)
		expect(s, "another game", s.enter("Cy", "den", protocol.Join{Settings: protocol.Settings{Game: "007"}}).code(), protocol.WrongGame)
		expect(s, "another pace", s.enter("Bob", "den", protocol.Join{Settings: onBeat}).room().Settings, byThrow)
	})
}

func TestFurtherVisitorsOnlyWatch(t *testing.T) {
	onStage(t, func(s *testRooms) {
		ada, bob := s.duel(byThrow)
		var eve actor
		for i := range protocol.MaxSpectators {
			eve = s.enter(fmt.Sprint("Eve", i), "den", friend)
		}
		expect(s, "one too many", s.enter("Late", "den", friend).code(), protocol.RoomFull)
		expect(s, "seat", eve.seat(), protocol.Spectator)
		eve.press("rock")
		expect(s, "a spectator's move", eve.code(), protocol.NoSeat)
		ada.press("rock")
		bob.press("paper")
		expect(s, "the round", eve.view().Last.Opponent, "paper")
		ada.do(Leave)
		bob.do(Leave)
		expect(s, "rooms with a seat taken", s.manager.Len(), 0)
		eve.do(Leave)
		eve.send(eve.entry)
		expect(s, "on entering again", eve.seat(), 0)
	})
}

func TestRoomsAreLimited(t *testing.T) {
	onStage(t, func(s *testRooms) {
		s.enter("Ada", "a", friend)
		s.enter("Bob", "b", friend)
		expect(s, "a third room", s.enter("Cy", "c", friend).code(), protocol.ServerFull)
		expect(s, "a room that is there", s.enter("Di", "a", friend).seat(), 1)
	})
}

func TestADroppedPlayerComesBackToTheSameSeatAndScore(t *testing.T) {
	onStage(t, func(s *testRooms) {
		ada, bob := s.duel(onBeat)
		ada.press("rock")
		bob.press("paper")
		s.wait(3 * time.Second)
		bob.do(Drop)
		expect(s, "phase", ada.room().Phase, protocol.Paused)
		expect(s, "time left", ada.room().ForfeitIn, protocol.ToMillis(protocol.ReconnectTimeout))
		expect(s, "a visitor without the token", s.enter("Eve", "den", friend).seat(), protocol.Spectator)

		s.wait(protocol.ReconnectTimeout - time.Second)
		bob = bob.comeBack()
		s.wait(resumeDelay)
		expect(s, "seat", bob.seat(), 1)
		expect(s, "score", bob.view().Score, gameplay.Score{Wins: 1})
		expect(s, "phase", ada.view().Phase, gameplay.Counting)
	})
}

func TestAPlayerWhoStaysAwayForfeits(t *testing.T) {
	onStage(t, func(s *testRooms) {
		ada, bob := s.duel(onBeat)
		bob.do(Drop)
		s.wait(protocol.ReconnectTimeout)
		expect(s, "ending", ada.view().Ending, gameplay.Forfeited)
		expect(s, "result", ada.view().Result, gameplay.Win)
		expect(s, "results", len(s.recorded()), 1)
		expect(s, "too late", bob.comeBack().code(), protocol.SeatLost)

		cy := s.enter("Cy", "den", friend)
		expect(s, "a newcomer's phase", cy.room().Phase, protocol.Waiting)
		expect(s, "views of another's match", cy.count(ofType(protocol.TypeView)), 0)
		ada.do(Drop)
		cy.do(Drop)
		s.wait(protocol.ReconnectTimeout)
		expect(s, "rooms left", s.manager.Len(), 0)
	})
}

func TestATokenTakesTheSeatFromASocketThatSeemsAlive(t *testing.T) {
	onStage(t, func(s *testRooms) {
		ada, old := s.duel(byThrow)
		link := ada.room().Link
		bob := old.comeBack()
		expect(s, "the old socket", old.code(), protocol.Replaced)
		old.do(Leave)
		s.wait(resumeDelay)
		expect(s, "phase", bob.room().Phase, protocol.Playing)
		expect(s, "a new video link", ada.room().Link != link, true)
	})
}

func TestASocketThatWasCutOffDoesNotTakeBackASeatFromANewerOne(t *testing.T) {
	onStage(t, func(s *testRooms) {
		_, old := s.duel(byThrow)
		old.do(Drop)
		bob := old
		bob.entry.Since++
		bob = bob.comeBack()
		old.entry.Again = true
		old.send(old.entry)
		expect(s, "the old socket", old.code(), protocol.Replaced)
		expect(s, "errors to the new one", bob.count(ofType(protocol.TypeError)), 0)
	})
}

func TestPlayWaitsALittleForAReturningCamera(t *testing.T) {
	onStage(t, func(s *testRooms) {
		ada := s.enter("Ada", "den", protocol.Join{Opponent: protocol.AI, Settings: onBeat})
		ada.send(Request{Kind: Camera, On: true})
		ada.do(Ready)
		ada = ada.comeBack()
		s.wait(resumeDelay + time.Second)
		expect(s, "with no camera", ada.room().Phase, protocol.Paused)
		ada.send(Request{Kind: Camera, On: true})
		expect(s, "with it", ada.view().Count, 1)
	})
}

func TestWalkingOutOnKoolAIIsNoResult(t *testing.T) {
	onStage(t, func(s *testRooms) {
		ada := s.enter("Ada", "den", protocol.Join{Opponent: protocol.AI, Settings: onBeat})
		ada.do(Ready)
		s.wait(time.Hour)
		expect(s, "with no throws", ada.view().Phase, gameplay.Idle)
		ada.do(Ready)
		expect(s, "ready again", ada.view().Phase, gameplay.Counting)
		ada.do(Leave)
		expect(s, "results", len(s.recorded()), 0)
	})
}

func TestOnlyASharedScreenMovesForBothSeats(t *testing.T) {
	onStage(t, func(s *testRooms) {
		ada, _ := s.duel(byThrow)
		ada.send(Request{Kind: Press, Input: gameplay.Input{Seat: gameplay.Second, Move: "rock"}})
		expect(s, "locked", ada.view().Locked, gameplay.Pair[bool]{You: true})

		both := s.enter("Cy", "sofa", protocol.Join{Opponent: protocol.Local, SecondName: "Di", Settings: protocol.Settings{Game: "tictactoe"}})
		both.do(Ready)
		for _, square := range []string{"1", "4", "2", "5", "3"} {
			seat := gameplay.First
			if len(both.view().Ask.Buttons) == 0 {
				seat = gameplay.Second
			}
			both.send(Request{Kind: Press, Input: gameplay.Input{Seat: seat, Move: square}})
		}
		expect(s, "names", both.view().Names, gameplay.Pair[string]{You: "Cy", Opponent: "Di"})
		expect(s, "a finished board", both.view().Last != nil, true)
	})
}

func TestNamingALabelIsNoWayToPlayACameraGame(t *testing.T) {
	onStage(t, func(s *testRooms) {
		ada, _ := s.duel(protocol.Settings{Game: "staring"})
		ada.send(Request{Kind: Press, Input: gameplay.Input{Kind: gameplay.Eyes, Move: "open"}})
		expect(s, "refusal", ada.code(), protocol.CameraNeeded)
	})
}

// show sends one of each thing that a player can show, and returns how many the other has got.
func show(from, to actor) (signals, pictures, skeletons int) {
	from.send(Request{Kind: Signal, Data: json.RawMessage(`{}`)})
	from.send(Request{Kind: Relay, Picture: []byte("picture")})
	from.send(Request{Kind: Skeleton})
	return to.count(ofType(protocol.TypeSignal)), to.count(func(n Notice) bool { return n.Picture != nil }), to.count(ofType(protocol.TypeSkeleton))
}

func TestStrangersSeeOnlySkeletonsUntilBothAgree(t *testing.T) {
	onStage(t, func(s *testRooms) {
		stranger := protocol.Join{Opponent: protocol.Stranger, Settings: onBeat}
		ada, bob := s.enter("Ada", "den", stranger), s.enter("Bob", "den", stranger)
		ada.send(Request{Kind: Video, On: true})
		expect(s, "with one agreed", fmt.Sprint(show(ada, bob)), "0 0 1")
		expect(s, "the other way", fmt.Sprint(show(bob, ada)), "0 0 1")
		bob.send(Request{Kind: Video, On: true})
		expect(s, "with both", fmt.Sprint(show(ada, bob)), "1 1 2")

		bob.do(Leave)
		cy := s.enter("Cy", "den", stranger)
		cy.send(Request{Kind: Video, On: true})
		expect(s, "with someone else", fmt.Sprint(show(ada, cy)), "0 0 1")
	})
}

func TestNoPictureOrSkeletonPassesDuringTheCountOrToASpectator(t *testing.T) {
	onStage(t, func(s *testRooms) {
		ada, bob := s.duel(onBeat)
		eve := s.enter("Eve", "den", friend)
		expect(s, "veil", ada.last(protocol.TypeView).Veil, true)
		expect(s, "during the count", fmt.Sprint(show(ada, bob)), "1 0 0")
		s.wait(3 * time.Second)
		expect(s, "at the reveal", fmt.Sprint(show(ada, bob)), "2 1 1")
		expect(s, "to a spectator", fmt.Sprint(show(ada, eve)), "0 0 0")
	})
}

func TestAQueuePairsThoseWhoStillWait(t *testing.T) {
	onStage(t, func(s *testRooms) {
		seek := func(name, game string) actor { return s.enter(name, QueueName(game), protocol.Join{}) }
		seek("Gone", "rps").do(Drop)
		ada, other, bob := seek("Ada", "rps"), seek("Other", "staring"), seek("Bob", "rps")
		expect(s, "their room", ada.notices()[1].Goto, bob.notices()[0].Goto)
		expect(s, "its name is fit for a link", protocol.CheckRoom(bob.notices()[0].Goto), nil)
		expect(s, "notices to a seeker of another game", len(other.notices()), 1)
	})
}

func TestAMatchSurvivesItsOwnerFailingAtAnyWrite(t *testing.T) {
	for writes := range 16 {
		onStage(t, func(s *testRooms) {
			s.failAfter(writes)
			players := []actor{s.enter("Ada", "den", friend), s.enter("Bob", "den", friend)}
			moves := [][]string{{"rock", "paper", "scissors"}, {"scissors", "scissors", "paper"}}
			var shown gameplay.Score
			for step := 0; step < 100 && len(s.recorded()) == 0; step++ {
				a := players[step%2]
				switch notices := a.notices(); {
				case notices[len(notices)-1].Moved:
					a.send(a.entry)
				case a.room().Phase == protocol.Waiting:
					a.do(Ready)
				case len(a.view().Ask.Buttons) > 0:
					a.press(moves[step%2][a.view().Round-1])
				}
				s.wait(time.Second)
				if players[0].count(ofType(protocol.TypeView)) > 0 {
					score := players[0].view().Score
					expect(s, "the score never falls", score.Wins >= shown.Wins && score.Losses >= shown.Losses, true)
					shown = score
				}
			}
			if len(s.recorded()) != 1 {
				t.Fatalf("failing after %d writes: %d results", writes, len(s.recorded()))
			}
			game, _ := games.Find("rps")
			match, err := gameplay.Replay(game, *s.recorded()[0].Transcript)
			if err != nil {
				t.Fatal(err)
			}
			score := match.View(gameplay.Seat(players[0].seat())).Score
			expect(s, fmt.Sprintf("score when failing after %d writes", writes), score, gameplay.Score{Wins: 2, Losses: 1})
		})
	}
}

func TestALongMatchKeepsAShortJournal(t *testing.T) {
	onStage(t, func(s *testRooms) {
		ada, bob := s.duel(protocol.Settings{Game: "rps", Pace: "throw", Format: "rounds:999"})
		for range 100 {
			ada.press("paper")
			bob.press("rock")
		}
		s.failAfter(0)
		ada.press("rock")
		ada.send(ada.entry)
		expect(s, "score after a fail-over", ada.view().Score, gameplay.Score{Wins: 100})
		expect(s, "phase", ada.view().Phase, gameplay.Paused)
		past, _ := notebook{s, "den"}.Claim()
		expect(s, "a recent entry is fresh", slices.ContainsFunc(past[len(past)-foldEvery:], func(e Entry) bool { return e.Fresh }), true)
	})
}
