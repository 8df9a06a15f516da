package games

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/internal/gametest"
)

var (
	levels  = []gameplay.Level{"", gameplay.Easy, gameplay.Classic, gameplay.Hard}
	paces   = []gameplay.Pace{gameplay.OnBeat, gameplay.ByThrow}
	viewers = []gameplay.Seat{gameplay.First, gameplay.Second, gameplay.Nobody}
)

func TestFindKnowsNamesAndAliasesAndListsTheChoices(t *testing.T) {
	for name, want := range map[string]string{"rps": "rps", "RPSLS": "rpsls", "007": "standoff"} {
		if g, err := Find(name); err != nil || g.Name != want {
			t.Errorf("%q: got %v, %v", name, g, err)
		}
	}
	if _, err := Find("chess"); err == nil || !strings.Contains(err.Error(), "tictactoe") {
		t.Errorf("got %v", err)
	}
}

func TestEveryFormatOnOfferIsTakenAndNonsenseIsRefused(t *testing.T) {
	for _, g := range All() {
		for _, format := range g.Formats {
			if _, err := g.Resolve(gameplay.Options{Format: format}); err != nil {
				t.Errorf("%s: %v", g.Name, err)
			}
		}
		for _, o := range []gameplay.Options{{Format: "odd"}, {Level: "odd"}, {Pace: "odd"}} {
			if _, err := g.Resolve(o); err == nil || !strings.Contains(err.Error(), `"odd"`) {
				t.Errorf("%s with %+v: %v", g.Name, o, err)
			}
		}
	}
}

func drawOptions(t *rapid.T, g *gameplay.Game) gameplay.Options {
	return gameplay.Options{
		Level:   rapid.SampledFrom(levels).Draw(t, "level"),
		Pace:    rapid.SampledFrom(paces).Draw(t, "pace"),
		Format:  rapid.SampledFrom(append([]string{""}, g.Formats...)).Draw(t, "format"),
		Cameras: [2]bool{rapid.Bool().Draw(t, "camera")},
	}
}

// anyInput is something that a careless pair of players and their server might send next.
func anyInput(h *gameplay.Host, chance *rand.Rand) gameplay.Input {
	in := gameplay.Input{Kind: gameplay.Move, Seat: gameplay.Seat(chance.IntN(2))}
	in.At = h.Now() + time.Duration(chance.Int64N(int64(400*time.Millisecond)))
	in.Captured = in.At - time.Duration(chance.Int64N(int64(500*time.Millisecond)))
	moves := slices.Concat(h.Game().Buttons, h.Game().Labels, []string{gameplay.None, "nonsense"})
	in.Move = moves[chance.IntN(len(moves))]
	switch n := chance.IntN(400); {
	case n < 8:
		in.Kind = gameplay.Pause
	case n < 60:
		in.Kind = gameplay.Resume
	case n == 60:
		in.Kind = gameplay.Stop
	case n == 61:
		in.Kind = gameplay.Forfeit
	case h.Game().Senses.Eyes:
		in.Kind = gameplay.Eyes
	}
	return in
}

// toJSON is how a view reaches a player.
func toJSON(t rapid.TB, v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func forEachGame(t *testing.T, property func(*rapid.T, gametest.Table)) {
	t.Helper()
	for _, g := range All() {
		t.Run(g.Name, func(t *testing.T) {
			gametest.Check(t, func(rt *rapid.T) {
				m := gametest.Start(t, g, drawOptions(rt, g), rapid.Uint64().Draw(rt, "seed"))
				chance := gameplay.Seeded(rapid.Uint64().Draw(rt, "players"))
				for range rapid.SampledFrom([]int{3, 30, 300}).Draw(rt, "inputs") {
					err := m.Play(anyInput(m.Host, chance))
					if err != nil && !errors.Is(err, gameplay.ErrNotNow) && !errors.Is(err, gameplay.ErrIllegal) && !errors.Is(err, gameplay.ErrOver) {
						rt.Fatalf("a refusal of no known kind: %v", err)
					}
				}
				property(rt, m)
			})
		})
	}
}

func TestAMatchReplaysExactlyFromItsStoredTranscript(t *testing.T) {
	forEachGame(t, func(t *rapid.T, m gametest.Table) {
		var stored gameplay.Transcript
		if err := json.Unmarshal([]byte(toJSON(t, m.Transcript())), &stored); err != nil {
			t.Fatal(err)
		}
		again, err := gameplay.Replay(m.Game(), stored)
		if err != nil {
			t.Fatal(err)
		}
		again.Advance(m.Now())
		for _, viewer := range viewers {
			want := toJSON(t, []any{m.Match.View(viewer), m.Rounds(viewer, 0)})
			if got := toJSON(t, []any{again.View(viewer), again.Rounds(viewer, 0)}); got != want {
				t.Fatalf("got  %s\nwant %s", got, want)
			}
		}
		if !reflect.DeepEqual(again.Log(), m.Log()) {
			t.Fatalf("got  %v\nwant %v", again.Log(), m.Log())
		}
	})
}

// finish plays a match to its end as players who press what they are offered.
func finish(t rapid.TB, h *gameplay.Host) {
	chance := gameplay.Seeded(1)
	for range 100000 {
		if h.Over() {
			return
		}
		seat := gameplay.Seat(chance.IntN(2))
		if buttons := h.View(seat).Ask.Buttons; len(buttons) > 0 && !h.Options().IsBot(seat) {
			if err := h.Play(gameplay.Input{Kind: gameplay.Move, Seat: seat, Move: buttons[chance.IntN(len(buttons))]}); err != nil {
				t.Fatalf("a button on offer was refused: %v", err)
			}
		} else if at, ok := h.Deadline(); ok {
			h.Advance(at)
		}
	}
	t.Fatalf("the match is stuck at %+v", h.View(gameplay.First))
}

func TestANewHostFinishesAMatchFromAnyPointOfItsLog(t *testing.T) {
	forEachGame(t, func(t *rapid.T, m gametest.Table) {
		transcript := m.Transcript()
		transcript.Inputs = transcript.Inputs[:rapid.IntRange(0, len(transcript.Inputs)).Draw(t, "kept")]
		match, err := gameplay.Replay(m.Game(), transcript)
		if err != nil {
			t.Fatal(err)
		}
		kept := len(match.Rounds(gameplay.First, 0))
		h := gameplay.NewHost(match, gameplay.Seeded(2))
		for _, kind := range []gameplay.Kind{gameplay.Pause, gameplay.Resume} {
			if err := h.Play(gameplay.Input{Kind: kind}); err != nil && !h.Over() {
				t.Fatal(err)
			}
		}
		finish(t, h)
		if got, want := h.Rounds(gameplay.First, 0)[:kept], m.Rounds(gameplay.First, 0)[:kept]; kept > 0 && !reflect.DeepEqual(got, want) {
			t.Fatalf("finished rounds changed:\ngot  %+v\nwant %+v", got, want)
		}
	})
}

func TestNoViewGivesASecretMoveAway(t *testing.T) {
	for _, g := range slices.DeleteFunc(All(), func(g *gameplay.Game) bool { return !g.Paced }) {
		for _, pace := range paces {
			shown := map[string]bool{}
			for _, move := range g.Buttons {
				m := gametest.Start(t, g, gameplay.Options{Pace: pace}, 1)
				m.Move(gameplay.First, move)
				var views []gameplay.View
				for ; m.FirstView().Last == nil; m.Step() {
					views = append(views, m.View(gameplay.Second), m.View(gameplay.Nobody))
					if !m.FirstView().Ask.Conceal {
						t.Errorf("%s by %s shows the player's video at %v", g.Name, pace, m.Now())
					}
				}
				shown[toJSON(t, views)] = true
			}
			if len(shown) != 1 {
				t.Errorf("%s by %s: the views depend on the move: %v", g.Name, pace, shown)
			}
		}
	}
}

func TestKoolAICommitsBeforeTheCountAndOpensAtTheReveal(t *testing.T) {
	for _, g := range slices.DeleteFunc(All(), func(g *gameplay.Game) bool { return !g.Paced }) {
		for _, level := range levels[1:] {
			m := gametest.Start(t, g, gameplay.Options{Level: level}, 1)
			used := map[string]bool{}
			for !m.Over() {
				m.Until(gameplay.Counting)
				before := m.FirstView()
				m.Move(gameplay.First, g.Buttons[0])
				for len(m.Rounds(gameplay.First, 0)) < before.Round {
					m.Step()
				}
				r := m.FirstView().Last
				if before.Count != 1 || r.Seal.Hash() != before.Commitment || r.Seal.Move != r.Opponent ||
					used[r.Seal.Nonce] || strings.Contains(toJSON(t, before), r.Seal.Nonce) {
					t.Fatalf("%s, %s: showed %+v, then %+v", g.Name, level, before, r)
				}
				used[r.Seal.Nonce] = true
			}
		}
	}
}

func TestASeedGivesTheSameMatchAndNoSeedDoesNot(t *testing.T) {
	for _, g := range All() {
		log := func(chance *rand.Rand) []gameplay.Input {
			h, err := gameplay.Start(g, gameplay.Options{Level: gameplay.Classic}, chance)
			if err != nil {
				t.Fatal(err)
			}
			finish(t, h)
			return h.Log()
		}
		if !reflect.DeepEqual(log(gameplay.Seeded(7)), log(gameplay.Seeded(7))) {
			t.Errorf("%s: one seed gave two matches", g.Name)
		}
		// Where moves are sealed, two equal logs would take equal 128-bit nonces.
		if g.Paced && reflect.DeepEqual(log(nil), log(nil)) {
			t.Errorf("%s: unseeded matches are alike", g.Name)
		}
	}
}

func TestAMatchIsTheSameHoweverOftenItsClockIsRead(t *testing.T) {
	for _, g := range All() {
		o := gameplay.Options{Level: gameplay.Easy, Cameras: [2]bool{true}}
		once, often := gametest.Start(t, g, o, 1), gametest.Start(t, g, o, 1)
		once.Wait(time.Minute)
		for range 6000 {
			often.Wait(10 * time.Millisecond)
		}
		if a, b := toJSON(t, once.FirstView()), toJSON(t, often.FirstView()); a != b {
			t.Errorf("%s:\n%s\n%s", g.Name, a, b)
		}
	}
}

// BenchmarkMatch plays whole matches between people, and reports the memory that one holds at its end.
func BenchmarkMatch(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for _, g := range All() {
		b.Run(g.Name, func(b *testing.B) {
			var held []*gameplay.Host
			before := heap()
			for b.Loop() {
				h := gametest.Start(b, g, gameplay.Options{}, 1).Host
				if finish(b, h); len(held) < 1000 {
					held = append(held, h)
				}
			}
			b.ReportMetric((heap()-before)/float64(len(held)), "B/match")
			runtime.KeepAlive(held)
		})
	}
}
