package standoff

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/internal/gametest"
)

var byThrow = gameplay.Options{Pace: gameplay.ByThrow}

func TestEveryPairOfMovesAtEveryBulletCount(t *testing.T) {
	// By the bullets held: those left after a move, and whether a shot hurts someone who makes it.
	left := map[string][4]int{"reload": {1, 2, 3, 3}, "shoot": {0, 0, 1, 0}, "block": {0, 1, 2, 3}, "none": {0, 1, 2, 3}}
	open := [4]bool{false, true, true, true}
	hurts := map[string][4]bool{"reload": open, "shoot": open, "none": open, "block": {3: true}}
	// Three rounds that harm nobody, unless both shoot, and end with so many bullets.
	approach := [4][]string{{"shoot", "block", "block"}, {"block", "block", "block"}, {"block", "reload", "block"}, {"block", "reload", "reload"}}

	for mine := range left {
		for theirs := range left {
			for n := range 16 {
				a, b := n/4, n%4
				m := gametest.Start(t, Game, byThrow, 1)
				for i := range 3 {
					m.Both(approach[a][i], approach[b][i])
				}
				before := *m.FirstView().Health
				m.Both(mine, theirs)

				want := roundDetail{
					Health:  before,
					Bullets: gameplay.Pair[int]{You: left[mine][a], Opponent: left[theirs][b]},
					Fired:   gameplay.Pair[bool]{You: mine == "shoot" && a > 0, Opponent: theirs == "shoot" && b > 0},
					Shotgun: gameplay.Pair[bool]{You: mine == "shoot" && a == 3, Opponent: theirs == "shoot" && b == 3},
					Hit:     gameplay.Pair[bool]{You: theirs == "shoot" && hurts[mine][b], Opponent: mine == "shoot" && hurts[theirs][a]},
				}
				if want.Hit.You {
					want.Health.You--
				}
				if want.Hit.Opponent {
					want.Health.Opponent--
				}
				if got := m.FirstView().Last.Detail; got != want {
					t.Errorf("%s with %d against %s with %d:\ngot  %+v\nwant %+v", mine, a, theirs, b, got, want)
				}
			}
		}
	}
}

func TestTheLastHitEndsTheMatchAndTwoAtOnceDraw(t *testing.T) {
	for last, want := range map[string]gameplay.Result{"shoot": gameplay.Tie, "reload": gameplay.Win} {
		m := gametest.Start(t, Game, byThrow, 1)
		for range 2 {
			m.Both("shoot", "shoot")
			m.Both("reload", "reload")
		}
		m.Both("shoot", last)
		if v := m.FirstView(); v.Result != want || v.Last.Result != want {
			t.Errorf("against a last %s: %+v", last, v)
		}
	}
}

func TestAfterSixtyRoundsMoreHealthWins(t *testing.T) {
	m := gametest.Start(t, Game, byThrow, 1)
	m.Both("none", "shoot")
	for range 59 {
		m.Both("block", "block")
	}
	if got := m.FirstView().Result; got != gameplay.Loss {
		t.Errorf("got %q", got)
	}
}

// bestReply returns the share of matches that the best possible opponent takes from a strategy,
// draws counting half. It is exact: it tries every move, and no move, in every position.
func bestReply(strategy func(position) mix) float64 {
	known := map[position]float64{}
	var share func(p position) float64
	share = func(p position) float64 {
		if p.over() || p.played == maxRounds {
			return [3]float64{0.5, 0, 1}[gameplay.Ahead(p.health)+1]
		}
		if best, ok := known[p]; ok {
			return best
		}
		odds, _ := strategy(p).normalised()
		best := 0.0
		for _, reply := range []move{reload, shoot, block, noMove} {
			expected := 0.0
			for m, chance := range odds {
				next, _ := p.play([2]move{move(m), reply})
				expected += chance * share(position{next, p.played + 1})
			}
			best = max(best, expected)
		}
		known[p] = best
		return best
	}
	return share(position{duel: opening})
}

// asPlayed returns the mix that a level draws from, given only a view.
func asPlayed(level gameplay.Level) func(position) mix {
	return func(p position) mix {
		return bot{level: level}.mix(gameplay.View{
			Round: p.played + 1, Health: new(gameplay.PairFor(gameplay.First, p.health)),
			Detail: viewDetail{gameplay.PairFor(gameplay.First, p.bullets)},
		})
	}
}

func TestTheBestReplyToTheEquilibriumWinsHalfTheMatches(t *testing.T) {
	const tolerance = 1e-4
	hard, easy := bestReply(func(p position) mix { return equilibrium()[p].mix }), bestReply(asPlayed(gameplay.Easy))
	t.Logf("the best reply takes %.6f from the equilibrium and %.3f from easy", hard, easy)
	if math.Abs(hard-0.5) > tolerance || easy < 0.7 {
		t.Error("want a half from the equilibrium, and much more from easy")
	}
}

func TestHardNeverOverdrawsItsBudget(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := newHard(gameplay.Seeded(rapid.Uint64().Draw(t, "seed")))
		for !h.at.over() && h.at.played < maxRounds {
			if h.learn(h.mix().draw(h.chance), move(rapid.IntRange(-1, 2).Draw(t, "move"))); h.budget < -1e-4 {
				t.Fatalf("the budget is %v", h.budget)
			}
		}
	})
}

func TestHardBeatsPlayersWithHabitsMoreOftenThanTheEquilibriumDoes(t *testing.T) {
	const matches = 1000
	for name, choose := range map[string]func(d duel, round int) mix{
		"easy":             func(d duel, _ int) mix { return useful(d) },
		"classic":          func(d duel, _ int) mix { return habitual(d, nil) },
		"shoot and reload": func(_ duel, round int) mix { return [...]mix{{shoot: 1}, {reload: 1}}[round%2] },
	} {
		var wins [2]float64
		chance := gameplay.Seeded(1)
		for match := range 2 * matches {
			h := newHard(chance)
			for !h.at.over() && h.at.played < maxRounds {
				mine := [...]mix{equilibrium()[h.at].mix, h.mix()}[match%2]
				h.learn(mine.draw(chance), choose(duel{bullets: [2]int{h.at.bullets[1], h.at.bullets[0]}}, h.at.played).draw(chance))
			}
			wins[match%2] += [3]float64{0.5, 1, 0}[gameplay.Ahead(h.at.health)+1] / matches
		}
		if t.Logf("against %s the equilibrium wins %.3f, and hard %.3f", name, wins[0], wins[1]); wins[1] <= wins[0] {
			t.Errorf("no gain against %s", name)
		}
	}
}

func TestAMixIsDrawnInProportion(t *testing.T) {
	chance := gameplay.Seeded(1)
	var got mix
	for range 10000 {
		got[mix{1, 0, 3}.draw(chance)]++
	}
	if math.Abs(got[reload]-2500) > 150 || got[shoot] != 0 {
		t.Errorf("drew %v", got)
	}
}

func TestEasyAndClassicMakeOnlyUsefulMoves(t *testing.T) {
	chance := gameplay.Seeded(1)
	for seed := range uint64(100) {
		m := gametest.Start(t, Game, gameplay.Options{Pace: gameplay.ByThrow, Level: []gameplay.Level{gameplay.Easy, gameplay.Classic}[seed%2]}, seed)
		for !m.Over() {
			bullets := m.FirstView().Detail.(viewDetail).Bullets
			m.Move(gameplay.First, labels[chance.IntN(moveCount)])
			useless := map[string]bool{"reload": bullets.Opponent == 3, "shoot": bullets.Opponent == 0, "block": bullets.You%3 == 0}
			if made := m.FirstView().Last.Opponent; useless[made] {
				t.Fatalf("%s chose %s with bullets %+v", m.Options().Level, made, bullets)
			}
		}
	}
}

func TestHardBeatsAPlayerWhoMovesAtRandom(t *testing.T) {
	chance, wins := gameplay.Seeded(1), 0
	for seed := range uint64(200) {
		m := gametest.Start(t, Game, gameplay.Options{Pace: gameplay.ByThrow, Level: gameplay.Hard}, seed+2)
		for !m.Over() {
			m.Move(gameplay.First, labels[chance.IntN(moveCount)])
		}
		if m.FirstView().Result == gameplay.Loss {
			wins++
		}
	}
	if wins < 130 {
		t.Errorf("hard won %d matches of 200", wins)
	}
}
