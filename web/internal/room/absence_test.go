package room

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
)

var againstKool = protocol.Join{Opponent: protocol.AI, Settings: byThrow}

func TestAMatchAgainstKoolAIWaitsOverAnHourAndThenHasNoResult(t *testing.T) {
	onStage(t, func(s *testRooms) {
		ada := s.enter("Ada", "den", againstKool)
		ada.do(Ready)
		ada.press("rock")
		ada.do(Drop)
		s.wait(time.Hour + time.Minute)
		ada = ada.comeBack()
		s.wait(resumeDelay)
		expect(s, "round", ada.view().Round, 2)
		expect(s, "phase", ada.view().Phase, gameplay.Playing)

		ada.do(Drop)
		s.wait(matchWait)
		expect(s, "in the end", ada.comeBack().code(), protocol.SeatLost)
		expect(s, "results", len(s.recorded()), 0)
	})
}

func TestNobodyForfeitsWhileBothAreAway(t *testing.T) {
	onStage(t, func(s *testRooms) {
		ada, bob := s.duel(byThrow)
		ada.do(Drop)
		bob.do(Drop)
		s.wait(time.Hour)
		bob = bob.comeBack()
		expect(s, "the time that Ada has", bob.room().ForfeitIn, protocol.ToMillis(protocol.ReconnectTimeout))
		bob.do(Drop)
		s.wait(matchWait + time.Minute)
		expect(s, "results", len(s.recorded()), 0)
		expect(s, "rooms left", s.manager.Len(), 0)
	})
}

func TestAnInvitationKeepsItsSettingsForADayAndNoName(t *testing.T) {
	onStage(t, func(s *testRooms) {
		settings := protocol.Settings{Game: "rpsls", Format: "rounds:5", Pace: "throw"}
		s.enter("Ada", "den", protocol.Join{Opponent: protocol.Friend, Settings: settings}).do(Drop)
		s.wait(23 * time.Hour)
		past, _ := notebook{s, "den"}.Claim()
		last := past[len(past)-1]
		expect(s, "the journal forgets Ada", last.Fresh && !strings.Contains(fmt.Sprint(*last.State), "Ada"), true)

		bob := s.enter("Bob", "den", protocol.Join{})
		expect(s, "by the bare link", bob.room().Settings, settings)
		bob.do(Leave)
		cy := s.enter("Cy", "den", protocol.Join{Opponent: protocol.Friend, Settings: protocol.Settings{Game: "rpsls"}})
		expect(s, "by naming the game", cy.room().Settings, settings)
		cy.do(Leave)
		di := s.enter("Di", "den", friend)
		expect(s, "an empty room, asked for another game", di.room().Settings, byThrow)
		di.do(Leave)
		s.wait(invitationWait)
		expect(s, "after a day", s.enter("Eve", "den", protocol.Join{}).code(), protocol.NoRoom)
	})
}

func TestAFullServerClosesARoomOfWhoeverLeftTheMostBehind(t *testing.T) {
	onStage(t, func(s *testRooms) {
		s.manager.MaxRooms = 3
		abandon := func(name, client string) actor {
			a := actor{s, Request{Room: name, Member: name, Kind: Enter, Key: name, Client: client, Join: againstKool}}
			a.send(a.entry)
			a.do(Ready)
			a.do(Drop)
			s.wait(time.Minute)
			return a
		}
		ada := abandon("Ada", "a home")
		for i := range 10 {
			expect(s, "a seat for each", abandon(fmt.Sprint("flood", i), "elsewhere").seat(), 0)
		}
		expect(s, "rooms", s.manager.Len(), 3)
		expect(s, "Ada's match", ada.comeBack().room().Match, 1)
	})
}

func TestASeatInUseIsNotTakenByATokenThatAsksOnlyIfItIsFree(t *testing.T) {
	onStage(t, func(s *testRooms) {
		ada, _ := s.duel(byThrow)
		tab := ada
		tab.entry.Join.IfAway = true
		expect(s, "while Ada is there", tab.comeBack().code(), protocol.SeatLost)
		ada.do(Drop)
		expect(s, "once she has gone", tab.comeBack().seat(), 0)
	})
}

func TestAStaringContestStartsOnlyWithACameraInEachSeat(t *testing.T) {
	onStage(t, func(s *testRooms) {
		ada, bob := s.duel(protocol.Settings{Game: "staring"})
		expect(s, "ready with no camera", bob.code(), protocol.CameraNeeded)
		ada.send(Request{Kind: Camera, On: true})
		expect(s, "with one", ada.room().Phase, protocol.Waiting)
		bob.send(Request{Kind: Camera, On: true})
		expect(s, "with both", ada.room().Phase, protocol.Playing)
	})
}

func TestAMatchWithAScriptInEitherSeatIsPractice(t *testing.T) {
	onStage(t, func(s *testRooms) {
		ada, bob := s.enter("Ada", "den", friend), s.enter("Bob", "den", protocol.Join{Practice: true})
		ada.do(Ready)
		bob.do(Ready)
		bob.do(Leave)
		expect(s, "practice", s.recorded()[0].Practice, true)
	})
}
