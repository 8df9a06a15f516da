package rps

import (
	"encoding/csv"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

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

func TestHardNetsAQuarterOfAWinARoundAgainstRecordedPeople(t *testing.T) {
	file, err := os.Open(fixture.Shared(t, "human-play/moves.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var people [][]string
	for _, row := range rows[1:] {
		if row[2] == "1" {
			people = append(people, nil)
		}
		if w := strings.Index("rps", row[3]); w >= 0 {
			people[len(people)-1] = append(people[len(people)-1], labels[w])
		}
	}

	var net, rounds [2]float64 // in the odd-numbered games, and in the even
	for i, moves := range people {
		m := againstHard(t, Game, uint64(i))
		for _, move := range moves {
			m.Move(gameplay.First, move)
		}
		score := m.View(gameplay.Second).Score
		net[i%2] += float64(score.Wins - score.Losses)
		rounds[i%2] += float64(len(moves))
	}
	all := (net[0] + net[1]) / (rounds[0] + rounds[1])
	t.Logf("%d people: %.3f a round; %.3f on the half that it was not tuned on", len(people), all, net[1]/rounds[1])
	if all < 0.25 {
		t.Errorf("nets %.3f a round, want 0.25", all)
	}
}

// opponent chooses a weapon. It is given the hard strategy itself, and so knows all but its dice.
type opponent func(h *hard, last exchange, round int, chance *rand.Rand) weapon

// netOfHard returns hard's expected wins less its losses, a round, over matches of 300 rounds.
// Uniform play nets nothing, so only its bets count.
func netOfHard(weapons int, choose opponent) float64 {
	const matches, rounds = 30, 300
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
func counter(h *hard, w weapon) weapon { return (w + 1) % weapon(h.forecaster.weapons) }

func outguess(h *hard, _ exchange, _ int, _ *rand.Rand) weapon {
	reply, _ := h.forecaster.reply()
	return counter(h, reply)
}

func TestHardAgainstWrittenOpponents(t *testing.T) {
	for name, c := range map[string]struct {
		choose      opponent
		least, most float64
	}{
		"is level with uniform play": {func(h *hard, _ exchange, _ int, r *rand.Rand) weapon {
			return uniform(h.forecaster.weapons).choose(r)
		}, -0.02, 0.02},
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
