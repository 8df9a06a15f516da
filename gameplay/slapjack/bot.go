package slapjack

import (
	"math/rand/v2"
	"time"

	"github.com/handplay/handplay/gameplay"
)

// reflexes is how Kool A.I. plays at one level.
type reflexes struct {
	quickest, slowest time.Duration // to slap
	deal              time.Duration // to lay a card, which is the player's time to slap their own
	misses            float64       // the share of doubles and sandwiches that it overlooks
	blunders          float64       // the share of other cards that it slaps
}

var levels = map[gameplay.Level]reflexes{
	gameplay.Easy:    {1300 * time.Millisecond, 2200 * time.Millisecond, 2000 * time.Millisecond, 0.5, 0.06},
	gameplay.Classic: {650 * time.Millisecond, 1150 * time.Millisecond, 1400 * time.Millisecond, 0.15, 0.01},
	gameplay.Hard:    {320 * time.Millisecond, 520 * time.Millisecond, 1000 * time.Millisecond, 0, 0},
}

type bot struct {
	reflexes
	chance *rand.Rand
}

func newBot(level gameplay.Level, chance *rand.Rand) gameplay.Bot { return bot{levels[level], chance} }

func (b bot) Plan(v gameplay.View, _ []gameplay.Round) (gameplay.Plan, bool) {
	d := v.Detail.(tableDetail)
	if v.Phase != gameplay.Playing {
		return gameplay.Plan{}, false
	}
	if b.chance.Float64() < b.slapChance(d) {
		reaction := b.quickest + time.Duration(b.chance.Int64N(int64(b.slowest-b.quickest)))
		return gameplay.Plan{Move: slap, After: reaction}, true
	}
	return gameplay.Plan{Move: deal, After: b.deal}, d.Turn == gameplay.You
}

// slapChance is the chance that it slaps the pile.
func (b bot) slapChance(d tableDetail) float64 {
	switch pattern := patternOf(d.Top); {
	case pattern == onJack, pattern == onWild && !d.WildMode:
		return 1
	case pattern == onDouble, pattern == onSandwich:
		return 1 - b.misses
	case d.Referee.Call == callDealt, d.Referee.Call == callFewCards:
		return b.blunders
	}
	return 0
}
