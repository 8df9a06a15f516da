package standoff

import (
	"math/rand/v2"

	"github.com/handplay/handplay/gameplay"
)

type bot struct {
	level  gameplay.Level
	chance *rand.Rand
}

func newBot(level gameplay.Level, chance *rand.Rand) gameplay.Bot {
	if level == gameplay.Hard {
		return newHard(chance)
	}
	return bot{level, chance}
}

func (b bot) Plan(v gameplay.View, _ []gameplay.Round) (gameplay.Plan, bool) {
	if len(v.Ask.Buttons) == 0 {
		return gameplay.Plan{}, false
	}
	return gameplay.Plan{Move: labels[b.mix(v).draw(b.chance)], Sealed: true}, true
}

func (b bot) mix(v gameplay.View) mix {
	bullets := v.Detail.(viewDetail).Bullets
	d := duel{[2]int{v.Health.You, v.Health.Opponent}, [2]int{bullets.You, bullets.Opponent}}
	if b.level == gameplay.Easy {
		return useful(d)
	}
	return habitual(d, v.Last)
}

// useful weighs evenly the moves that can do side 0 some good.
func useful(d duel) mix {
	var m mix
	if d.bullets[0] < maxBullets {
		m[reload] = 1
	}
	if d.bullets[0] > 0 {
		m[shoot] = 1
	}
	if d.bullets[1] > 0 && d.bullets[1] < maxBullets {
		m[block] = 1
	}
	return m
}

// habitual plays sensibly, with habits that a child can spot: it never saves a shotgun, it flinches
// after being hit, it shoots back after a block, and it hates an empty gun.
func habitual(d duel, last *gameplay.Round) mix {
	const habit = 6 // times as likely as another useful move
	m := useful(d)
	switch {
	case d.bullets[0] == maxBullets:
		return mix{shoot: 1}
	case last != nil && last.Detail.(roundDetail).Hit.You:
		m[block] *= habit
	case d.bullets[0] == 0:
		m[reload] *= habit
	case last != nil && moveOf(last.You) == block:
		m[shoot] *= habit
	}
	return m
}

func (m mix) draw(chance *rand.Rand) move {
	switch x := chance.Float64() * (m[reload] + m[shoot] + m[block]); {
	case x < m[reload]:
		return reload
	case x < m[reload]+m[shoot]:
		return shoot
	}
	return block
}
