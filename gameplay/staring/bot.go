package staring

import (
	"math/rand/v2"
	"time"

	"github.com/handplay/handplay/gameplay"
)

// stareTimes is the range of times for which Kool A.I. keeps its eyes open.
var stareTimes = map[gameplay.Level]struct{ least, most time.Duration }{
	gameplay.Easy:    {2 * time.Second, 5 * time.Second},
	gameplay.Classic: {6 * time.Second, 18 * time.Second},
	gameplay.Hard:    {25 * time.Second, 55 * time.Second},
}

type bot struct {
	level  gameplay.Level
	chance *rand.Rand
}

func newBot(level gameplay.Level, chance *rand.Rand) gameplay.Bot { return bot{level, chance} }

func (b bot) Plan(v gameplay.View, _ []gameplay.Round) (gameplay.Plan, bool) {
	if v.Ask.Watch != gameplay.WatchEyes {
		return gameplay.Plan{}, false
	}
	s := stareTimes[b.level]
	stare := s.least + time.Duration(b.chance.Int64N(int64(s.most-s.least)))
	return gameplay.Plan{Move: blink, After: (v.Detail.(viewDetail).Go - v.Now).Duration() + stare}, true
}
