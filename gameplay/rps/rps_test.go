package rps

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/internal/gametest"
)

func TestEveryPairOfWeaponsHasItsVerb(t *testing.T) {
	for _, message := range []string{
		"Scissors cuts paper", "Scissors decapitates lizard", "Paper covers rock", "Paper disproves Spock",
		"Rock crushes lizard", "Rock crushes scissors", "Lizard poisons Spock", "Lizard eats paper",
		"Spock smashes scissors", "Spock vaporizes rock",
	} {
		words := strings.Fields(strings.ToLower(message))
		m := gametest.Start(t, LizardSpock, gameplay.Options{Pace: gameplay.ByThrow}, 1)
		m.Both(words[0], words[2])
		m.Both(words[2], words[0])
		m.Both(words[0], words[0])
		r := m.Rounds(gameplay.First, 0)
		if r[0].Result != gameplay.Win || r[1].Result != gameplay.Loss || r[2].Result != gameplay.Tie ||
			r[0].Message != message || r[1].Message != message {
			t.Errorf("%s: got %+v", message, r)
		}
	}
}

func TestLizardIsRefusedInPlainRPS(t *testing.T) {
	err := gametest.Start(t, Game, gameplay.Options{}, 1).Try(gameplay.First, "lizard")
	if !errors.Is(err, gameplay.ErrIllegal) || !strings.Contains(err.Error(), "rock, paper, scissors") {
		t.Errorf("got %v", err)
	}
}

func TestAFormatEndsTheMatchOnItsLastRoundAndNoSooner(t *testing.T) {
	// Each letter is a round: won, lost, tied, or one for which nobody threw.
	throws := map[rune][2]string{'w': {"paper", "rock"}, 'l': {"none", "rock"}, 't': {"rock", "rock"}, 'n': {"none", "none"}}
	for _, c := range []struct {
		format, rounds string
		want           gameplay.Result
	}{
		{"rounds:5", "wwwtl", gameplay.Win},
		{"rounds:3", "wtl", gameplay.Tie},
		{"rounds:1", "l", gameplay.Loss},
		{"best-of:5", "wlww", gameplay.Win},
		{"best-of:4", "wwllw", gameplay.Win},
		{"best-of:5", "ttttlttltl", gameplay.Loss},
		{"best-of:1", "ttw", gameplay.Win},
		{"best-of:5", "tttttttttw" + "tttttttttt", gameplay.Win},
		{"best-of:3", "tttttttttt", gameplay.Tie},
		{"health:3", "lttttwlwl", gameplay.Loss},
		{"health:2", "wn", gameplay.Win},
		{"health:2", "wln", gameplay.Tie},
	} {
		t.Run(c.format+" "+c.rounds, func(t *testing.T) {
			m := gametest.Start(t, Game, gameplay.Options{Format: c.format, Pace: gameplay.ByThrow}, 1)
			for _, round := range c.rounds {
				m.Both(throws[round][0], throws[round][1])
			}
			if got := m.FirstView().Result; got != c.want {
				t.Errorf("the result is %q, want %s", got, c.want)
			}
		})
	}
}

func TestARandomLengthIsOneToFifteenRounds(t *testing.T) {
	seen := map[int]bool{}
	for seed := range uint64(200) {
		m := gametest.Start(t, Game, gameplay.Options{Format: "rounds:random", Pace: gameplay.ByThrow}, seed)
		length := m.FirstView().Rounds
		for range length {
			m.Both("rock", "rock")
		}
		if seen[length] = true; !m.Over() || length > 15 {
			t.Fatalf("after %d rounds: %+v", length, m.FirstView())
		}
	}
	if len(seen) != 15 {
		t.Errorf("drew only %v", seen)
	}
}

func TestTheDefaultFormatDependsOnTheOpponent(t *testing.T) {
	for _, c := range []struct {
		game  *gameplay.Game
		level gameplay.Level
		want  string
	}{{Game, gameplay.Easy, "best-of:5"}, {LizardSpock, gameplay.Easy, "rounds:15"}, {Game, "", "health:3"}, {LizardSpock, "", "health:3"}} {
		if o, err := c.game.Resolve(gameplay.Options{Level: c.level}); err != nil || o.Format != c.want {
			t.Errorf("%s at level %q: got %q, %v; want %s", c.game.Name, c.level, o.Format, err, c.want)
		}
	}
}

func FuzzAFormatIsPlayableOrRefusedByName(f *testing.F) {
	for _, format := range []string{"rounds:999", "rounds:1000", "rounds:0", "health:-1", "best-of", "best-of:random", " Rounds:Random", "x"} {
		f.Add(format)
	}
	f.Fuzz(func(t *testing.T, format string) {
		h, err := gameplay.Start(Game, gameplay.Options{Format: format}, gameplay.Seeded(1))
		if err != nil {
			if !strings.Contains(err.Error(), "format") {
				t.Errorf("unclear error: %v", err)
			}
			return
		}
		v := h.View(gameplay.First)
		length := v.Rounds
		if v.Health != nil {
			length = v.Health.You
		}
		if length < 1 || length > 999 {
			t.Errorf("%q lasts %d rounds", format, length)
		}
	})
}

func TestTheBeatCountsThenRevealsAfterHalfASecond(t *testing.T) {
	m := gametest.Start(t, Game, gameplay.Options{}, 1)
	ask := m.FirstView().Ask
	if ask.Watch != gameplay.WatchWindow || (ask.To-ask.From).Duration() != 500*time.Millisecond || !ask.Conceal {
		t.Fatalf("the ask is %+v", ask)
	}
	m.Both("paper", "rock")
	if err := m.Try(gameplay.First, "scissors"); !errors.Is(err, gameplay.ErrNotNow) {
		t.Errorf("changing a locked move: %v", err)
	}
	var calls []string
	for m.FirstView().Last == nil {
		calls = append(calls, m.FirstView().Message)
		m.Step()
	}
	v := m.FirstView()
	if !slices.Equal(calls, []string{"1", "1, 2", "Go!"}) || v.Now != ask.To || v.Message != "Paper covers rock" || v.Ask.Conceal {
		t.Errorf("called %q, then showed %+v", calls, v)
	}
	m.Step()
	if v := m.FirstView(); v.Round != 2 || v.Count != 1 || v.Locked.You || v.Locked.Opponent {
		t.Errorf("the next round opens as %+v", v)
	}
}

func TestAThrowFromASlowLinkCountsButIsNotAwaitedForEver(t *testing.T) {
	for late, want := range map[time.Duration]string{400 * time.Millisecond: "paper", time.Second: "none"} {
		m := gametest.Start(t, Game, gameplay.Options{}, 1)
		m.Advance(m.FirstView().Ask.To.Duration())
		m.Move(gameplay.First, "rock")
		m.Wait(late)
		err := m.Try(gameplay.Second, "paper")
		if got := m.FirstView().Last.Opponent; got != want {
			t.Errorf("%v late: read %s (%v), want %s", late, got, err, want)
		}
	}
}

func TestByThrowPeopleAreAwaitedUpToALimitAndKoolAIWaitsForEver(t *testing.T) {
	m := gametest.Start(t, Game, gameplay.Options{Pace: gameplay.ByThrow}, 1)
	m.Move(gameplay.First, "rock")
	m.Step()
	if r := m.FirstView().Last; m.Now() != 30*time.Second || r.Result != gameplay.Win || r.Opponent != gameplay.None {
		t.Errorf("at %v: %+v", m.Now(), r)
	}
	m = gametest.Start(t, Game, gameplay.Options{Pace: gameplay.ByThrow, Level: gameplay.Easy}, 1)
	if at, ok := m.Deadline(); ok {
		t.Errorf("Kool A.I. waits only until %v", at)
	}
}

func TestUnseenThrowsAreReplayedWithAHintAndThreePauseTheMatch(t *testing.T) {
	m := gametest.Start(t, Game, gameplay.Options{Level: gameplay.Classic}, 1)
	commitment := m.FirstView().Commitment
	for _, phase := range []gameplay.Phase{gameplay.Retrying, gameplay.Retrying, gameplay.Idle} {
		m.Until(gameplay.Playing)
		m.Must(gameplay.Input{Kind: gameplay.Move, Move: gameplay.None, Hint: "Too dark."})
		m.Step()
		if v := m.FirstView(); v.Phase != phase || v.Hint != "Too dark." || v.Last != nil {
			t.Fatalf("want phase %s, got %+v", phase, v)
		}
	}
	if _, ok := m.Deadline(); ok {
		t.Error("the paused match has a deadline")
	}
	m.Move(gameplay.First, "rock") // which wakes it, and is played
	m.Until(gameplay.Revealing)
	if r := m.FirstView().Last; r.You != "rock" || r.Seal.Hash() != commitment {
		t.Errorf("got %+v", r)
	}
}

func TestAButtonAfterTheCameraSawNothingIsPlayedOrCalledLate(t *testing.T) {
	for after := time.Duration(0); after < 2500*time.Millisecond; after += 100 * time.Millisecond {
		m := gametest.Start(t, Game, gameplay.Options{Level: gameplay.Easy, Cameras: [2]bool{true}}, 1)
		m.Until(gameplay.Playing)
		m.Wait(500 * time.Millisecond)
		m.Must(gameplay.Input{Kind: gameplay.Move, Move: gameplay.None, Hint: "Too dark."})
		m.Wait(after)
		m.Move(gameplay.First, "rock")
		v := m.FirstView()
		played, late := v.Last != nil && v.Last.You == "rock", strings.Contains(v.Hint, "too late")
		if played != (after < 700*time.Millisecond) || late == played {
			t.Errorf("%v after the window: got %+v", after, v)
		}
	}
}

func TestTheAutomaticPaceFollowsTheCameraAgainstKoolAIOnly(t *testing.T) {
	m := gametest.Start(t, Game, gameplay.Options{Level: gameplay.Easy, Pace: gameplay.Automatic, Cameras: [2]bool{true}}, 1)
	commitment := m.FirstView().Commitment
	m.Must(gameplay.Input{Kind: gameplay.CameraOff})
	m.Wait(time.Hour)
	m.Move(gameplay.First, "rock")
	if r := m.FirstView().Last; r == nil || r.Seal.Hash() != commitment {
		t.Fatalf("with buttons, got %+v", m.FirstView())
	}
	m.Must(gameplay.Input{Kind: gameplay.CameraOn})
	replayed, err := gameplay.Replay(Game, m.Transcript())
	if err != nil || m.FirstView().Phase != gameplay.Counting || replayed.View(gameplay.First).Phase != gameplay.Counting {
		t.Errorf("with the camera back, the phase is %s; replaying gave %v", m.FirstView().Phase, err)
	}

	m = gametest.Start(t, Game, gameplay.Options{Pace: gameplay.Automatic, Cameras: [2]bool{true}}, 1)
	m.Until(gameplay.Playing)
	if m.Must(gameplay.Input{Kind: gameplay.CameraOff}); m.FirstView().Message != "Go!" {
		t.Errorf("a player restarted a round against a person: %+v", m.FirstView())
	}
}

func TestAPauseThrowsTheRoundInFlightAgain(t *testing.T) {
	m := gametest.Start(t, Game, gameplay.Options{Pace: gameplay.ByThrow}, 1)
	m.Both("paper", "rock")
	m.Move(gameplay.First, "rock")
	m.Must(gameplay.Input{Kind: gameplay.Pause})
	m.Wait(time.Hour)
	if err := m.Try(gameplay.Second, "paper"); !errors.Is(err, gameplay.ErrNotNow) {
		t.Errorf("a move in the pause: %v", err)
	}
	m.Must(gameplay.Input{Kind: gameplay.Resume})
	m.Both("scissors", "paper")
	if v := m.FirstView(); v.Score != (gameplay.Score{Wins: 2}) {
		t.Errorf("got %+v", v)
	}
}

func TestAStopKeepsTheScoreAndAForfeitLosesIt(t *testing.T) {
	for kind, want := range map[gameplay.Kind]gameplay.Result{gameplay.Stop: gameplay.Win, gameplay.Forfeit: gameplay.Loss} {
		m := gametest.Start(t, Game, gameplay.Options{Pace: gameplay.ByThrow}, 1)
		m.Both("paper", "rock")
		m.Must(gameplay.Input{Kind: kind, Seat: gameplay.First})
		if err := m.Try(gameplay.First, "rock"); m.FirstView().Result != want || !errors.Is(err, gameplay.ErrOver) {
			t.Errorf("%s: got %s, and then %v", kind, m.FirstView().Result, err)
		}
	}
}
