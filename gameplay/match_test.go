package gameplay_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/gameplay/internal/gametest"
	"github.com/handplay/handplay/gameplay/rps"
	"github.com/handplay/handplay/gameplay/tictactoe"
)

func TestASealIsTheSHA256OfMoveColonNonce(t *testing.T) {
	const want = "6e94db230149ef0fbf9168b083d7268fdd140fb31e221a4733b01c34411cafee" // printf rock:00 | sha256sum
	if got := (gameplay.Seal{Move: "rock", Nonce: "00"}).Hash(); got != want {
		t.Errorf("got %s", got)
	}
}

func TestAViewsTimesAreMillisecondsInJSON(t *testing.T) {
	m := gametest.Start(t, rps.Game, gameplay.Options{}, 1)
	m.Wait(250 * time.Millisecond)
	data, err := json.Marshal(m.FirstView())
	if err != nil || !strings.Contains(string(data), `"now":250,"deadline":800,`) {
		t.Fatalf("got %s, %v", data, err)
	}
	var v gameplay.View
	if err := json.Unmarshal(data, &v); err != nil || v.Ask.To != m.FirstView().Ask.To {
		t.Errorf("read back %+v, %v", v, err)
	}
}

func TestACaptureTimeIsKeptWithinItsBound(t *testing.T) {
	const at = 5 * time.Second
	for claimed, want := range map[time.Duration]time.Duration{0: at, at - 1: at - 1, time.Second: at - gameplay.MaxLag, time.Hour: at} {
		m := gametest.Start(t, rps.Game, gameplay.Options{Pace: gameplay.ByThrow}, 1)
		m.Must(gameplay.Input{Kind: gameplay.Move, Move: "rock", At: at, Captured: claimed})
		if got := m.Log()[0].Captured; got != want {
			t.Errorf("%v counts as %v, want %v", claimed, got, want)
		}
	}
}

func TestNobodyCanMoveForKoolAIOrAsASpectator(t *testing.T) {
	m := gametest.Start(t, tictactoe.Game, gameplay.Options{Level: gameplay.Easy}, 1)
	logged := len(m.Log())
	for _, seat := range []gameplay.Seat{gameplay.Second, gameplay.Nobody, 7} {
		if err := m.Try(seat, "5"); !errors.Is(err, gameplay.ErrIllegal) || len(m.Log()) != logged {
			t.Errorf("seat %d: %v", seat, err)
		}
	}
}

func TestPointsRewardWinningNotLength(t *testing.T) {
	points := func(format string, throws ...string) int {
		m := gametest.Start(t, rps.Game, gameplay.Options{Format: format, Pace: gameplay.ByThrow}, 1)
		for i := 0; !m.Over(); i++ {
			m.Both(throws[i%len(throws)], "rock")
		}
		return m.FirstView().Points
	}
	sweep, lucky, grind := points("best-of:5", "paper"), points("rounds:1", "paper"), points("rounds:999", "paper", "scissors")
	if sweep != 1100 || lucky >= sweep || grind >= sweep {
		t.Errorf("a sweep scores %d, one lucky throw %d, and a long even match %d", sweep, lucky, grind)
	}
}

func TestReplayRefusesWhatItCannotReproduce(t *testing.T) {
	for want, spoil := range map[string]func(*gameplay.Transcript){
		"has version 9":          func(tr *gameplay.Transcript) { tr.Version = 9 },
		"version 9 of the rules": func(tr *gameplay.Transcript) { tr.Rules = 9 },
		`is of "rps"`:            func(tr *gameplay.Transcript) { tr.Game = "rps" },
		"not an order of 2":      func(tr *gameplay.Transcript) { tr.Inputs[0].Order = []byte{1, 1} },
	} {
		transcript := gametest.Start(t, tictactoe.Game, gameplay.Options{}, 1).Transcript()
		spoil(&transcript)
		if _, err := gameplay.Replay(tictactoe.Game, transcript); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzAnyTranscriptReplaysOrIsRefused(f *testing.F) {
	for _, g := range games.All() {
		m := gametest.Start(f, g, gameplay.Options{Level: gameplay.Hard, Cameras: [2]bool{true}}, 1)
		m.Wait(6 * time.Second)
		data, err := json.Marshal(m.Transcript())
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var transcript gameplay.Transcript
		if json.Unmarshal(data, &transcript) != nil {
			return
		}
		for _, g := range games.All() {
			if m, err := gameplay.Replay(g, transcript); err == nil {
				if _, err := gameplay.Replay(g, m.Transcript()); err != nil || m.View(gameplay.First).Game != g.Name {
					t.Errorf("the replay does not replay: %v", err)
				}
			}
		}
	})
}
