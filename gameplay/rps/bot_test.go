package rps

import (
	"encoding/csv"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/internal/gametest"
	"github.com/handplay/handplay/internal/testutil/fixture" //nolint:depguard // Only to find the recordings.
)

// expectOdds checks how often a strategy chooses each weapon.
func expectOdds(t *testing.T, s strategy, weights ...float64) {
	t.Helper()
	const draws = 10000
	chance, total := gameplay.Seeded(1), 0.0
	var got [maxWeapons]float64
	for range draws {
		got[s.choose(chance)] += 1.0 / draws
	}
	for _, w := range weights {
		total += w
	}
	for w, weight := range weights {
		if math.Abs(got[w]-weight/total) > 0.02 || weight == 0 && got[w] > 0 {
			t.Fatalf("chose %.2f, want in proportion to %v", got, weights)
		}
	}
}

func TestWeightedFavoursWeaponsThatHaveWon(t *testing.T) {
	s := newWeighted(5)
	expectOdds(t, s, 1, 1, 1, 1, 1)
	for _, e := range []exchange{{paper, rock}, {paper, spock}, {lizard, paper}, {rock, paper}, {rock, rock}} {
		s.learn(e)
	}
	expectOdds(t, s, 1, 3, 1, 1, 2)
}

func TestHeuristicFollowsTheLastRound(t *testing.T) {
	s := &heuristic{weapons: 5}
	expectOdds(t, s, 1, 1, 1, 1, 1)
	s.learn(exchange{paper, spock})
	expectOdds(t, s, 0, 0, 0, 1, 0)
	s.learn(exchange{rock, paper})
	expectOdds(t, s, 0, 0, 1, 1, 1)
	s.learn(exchange{lizard, lizard})
	expectOdds(t, s, 1, 1, 1, 1, 1)
}

func TestEasyIsUniformAndClassicPicksAStrategyAtEvenOdds(t *testing.T) {
	chance, heuristics := gameplay.Seeded(1), 0
	expectOdds(t, newBot(3, gameplay.Easy, chance).(*bot).strategy, 1, 1, 1, 0, 0)
	for range 1000 {
		if _, ok := newBot(3, gameplay.Classic, chance).(*bot).strategy.(*heuristic); ok {
			heuristics++
		}
	}
	if heuristics < 450 || heuristics > 550 {
		t.Errorf("%d heuristic matches in 1000", heuristics)
	}
}

func againstHard(t *testing.T, g *gameplay.Game, seed uint64) gametest.Table {
	t.Helper()
	return gametest.Start(t, g, gameplay.Options{Level: gameplay.Hard, Format: "rounds:999", Pace: gameplay.ByThrow}, seed)
}

// netAgainstPeople replays recorded people, and returns hard's expected wins less its losses, a round:
// over whole matches, and over their first 15 rounds.
func netAgainstPeople(t *testing.T, name string) (all, first float64) {
	file, err := os.Open(fixture.Shared(t, name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	people := map[[2]string][]weapon{}
	for _, row := range rows[1:] {
		if w := strings.Index("rps", row[3]); w >= 0 {
			people[[2]string(row)] = append(people[[2]string(row)], weapon(w))
		}
	}
	var rounds, firstRounds float64
	for _, moves := range people {
		h, chance := newHard(3), gameplay.Seeded(uint64(len(moves)))
		for round, w := range moves {
			reply, trust := h.bet()
			net := float64(trust) * float64(exchange{reply, w}.payoff())
			if all, rounds = all+net, rounds+1; round < 15 {
				first, firstRounds = first+net, firstRounds+1
			}
			h.learn(exchange{h.choose(chance), w})
		}
	}
	t.Logf("%d people: %+.3f a round, and %+.3f in the first 15", len(people), all/rounds, first/firstRounds)
	return all / rounds, first / firstRounds
}

func TestHardBeatsPeopleThatItWasNotTrainedOn(t *testing.T) {
	if all, first := netAgainstPeople(t, "check/people/moves.csv"); all < 0.2 || first < 0.1 {
		t.Error("want +0.20, and +0.10 in the first 15")
	}
}

func TestHardNeverOverdrawsItsBudget(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		weapons := rapid.SampledFrom([]int{3, 5}).Draw(t, "weapons")
		h, chance := newHard(weapons), gameplay.Seeded(1)
		for _, steps := range rapid.SliceOfN(rapid.SampledFrom([]weapon{1, 1, 1, 0, 2}), 20, 40).Draw(t, "answers") {
			if h.learn(exchange{h.choose(chance), (h.adviser.reply + steps) % weapon(weapons)}); h.budget < 0 {
				t.Fatalf("the budget is %v", h.budget)
			}
		}
	})
}

// BenchmarkHardDecision times the rounds of the longest match.
func BenchmarkHardDecision(b *testing.B) {
	h, chance := newHard(5), gameplay.Seeded(1)
	for round := 1; b.Loop(); round++ {
		if h.learn(exchange{h.choose(chance), uniform(5).choose(chance)}); round%999 == 0 {
			h = newHard(5)
		}
	}
}

// opponent chooses a weapon. It is given the hard strategy itself, and so knows all but its dice.
type opponent func(h *hard, last exchange, round int, chance *rand.Rand) weapon

// netOfHard returns hard's expected wins less its losses, a round, over matches of 300 rounds.
// Uniform play nets nothing, so only its bets count.
func netOfHard(weapons int, choose opponent) float64 {
	const matches, rounds = 3, 300
	chance, net := gameplay.Seeded(1), 0.0
	for range matches {
		h, last := newHard(weapons), exchange{}
		for round := range rounds {
			theirs := choose(h, last, round, chance)
			reply, trust := h.bet()
			net += float64(trust) * float64(exchange{reply, theirs}.payoff())
			last = exchange{h.choose(chance), theirs}
			h.learn(last)
		}
	}
	return net / (matches * rounds)
}

// counter returns a weapon that beats w.
func counter(h *hard, w weapon) weapon { return (w + 1) % weapon(h.adviser.weapons) }

func outguess(h *hard, _ exchange, _ int, _ *rand.Rand) weapon {
	return counter(h, h.adviser.reply)
}

func TestHardAgainstWrittenOpponents(t *testing.T) {
	fixture.Slow(t)
	for name, c := range map[string]struct {
		choose      opponent
		least, most float64
	}{
		"beats one weapon": {func(*hard, exchange, int, *rand.Rand) weapon { return scissors }, 0.9, 1},
		"beats a cycle":    {func(h *hard, e exchange, _ int, _ *rand.Rand) weapon { return counter(h, e.theirs) }, 0.9, 1},
		"beats a copycat":  {func(_ *hard, e exchange, _ int, _ *rand.Rand) weapon { return e.mine }, 0.7, 1},
		"beats one who counters its last move": {func(h *hard, e exchange, _ int, _ *rand.Rand) weapon {
			return counter(h, e.mine)
		}, 0.7, 1},
		"holds one who counters its forecast": {outguess, -0.03, 1},
		"holds one who baits and switches": {func(h *hard, e exchange, round int, r *rand.Rand) weapon {
			if round%20 < 4 {
				return rock
			}
			return outguess(h, e, round, r)
		}, -0.03, 1},
		"holds one who baits only while it is wary": {func(h *hard, e exchange, round int, r *rand.Rand) weapon {
			if _, trust := h.bet(); trust < 0.3 {
				return rock
			}
			return outguess(h, e, round, r)
		}, -0.03, 1},
	} {
		t.Run(name, func(t *testing.T) {
			for _, weapons := range []int{3, 5} {
				net := netOfHard(weapons, c.choose)
				t.Logf("%d weapons: %+.3f a round", weapons, net)
				if net < c.least || net > c.most {
					t.Errorf("want from %v to %v", c.least, c.most)
				}
			}
		})
	}
}

func TestHardTurnsUniformWhenItIsOutGuessed(t *testing.T) {
	h, chance := newHard(3), gameplay.Seeded(1)
	for range 10 {
		h.learn(exchange{h.choose(chance), rock})
	}
	expectOdds(t, h, 0, 1, 0)
	for range 30 {
		h.learn(exchange{h.choose(chance), outguess(h, exchange{}, 0, nil)})
	}
	expectOdds(t, h, 1, 1, 1)
}

func TestHardNamesTheHabitThatItCaught(t *testing.T) {
	for want, choose := range map[string]func(last exchange) weapon{
		"You threw Spock 30 times in 30.":          func(exchange) weapon { return spock },
		"You copied my last move":                  func(e exchange) weapon { return e.mine },
		"You played what beats your own last move": func(e exchange) weapon { return (e.theirs + 1) % 5 },
	} {
		m, last := againstHard(t, LizardSpock, 1), exchange{}
		for range 30 {
			m.Move(gameplay.First, labels[choose(last)])
			last = exchangeOf(*m.View(gameplay.Second).Last)
		}
		if early := m.FirstView().Habit; early != "" {
			t.Errorf("said %q before the end", early)
		}
		m.Must(gameplay.Input{Kind: gameplay.Stop})
		if got := m.FirstView().Habit; !strings.HasPrefix(got, want) {
			t.Errorf("said %q, want %q", got, want)
		}
	}
}

func TestHardSeldomClaimsAHabitInRandomPlay(t *testing.T) {
	chance, claims := gameplay.Seeded(1), 0
	for seed := range uint64(200) {
		m := againstHard(t, Game, seed+2)
		for range 30 {
			m.Move(gameplay.First, labels[chance.IntN(3)])
		}
		if m.Must(gameplay.Input{Kind: gameplay.Stop}); m.FirstView().Habit != "" {
			claims++
		}
	}
	if claims > 10 {
		t.Errorf("claimed a habit in %d matches of 200", claims)
	}
}
