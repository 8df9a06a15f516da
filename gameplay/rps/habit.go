package rps

import (
	"math"
	"strconv"

	"github.com/handplay/handplay/gameplay"
)

// maxPValue is the greatest chance that random play shows a habit as strongly, for it to be named.
// It lets five rocks out of five through.
const maxPValue = 0.005

// observer is a bot that says what it noticed.
type observer struct {
	*bot
	weapons int
}

// habit is a way of choosing that can be put in a sentence.
type habit struct {
	// say takes the counts, as the args "kept" and "chances".
	say func(counts ...string) gameplay.Text
	// fits reports whether a weapon follows the habit after a round. If all or none do, the habit
	// has nothing to say about that round.
	fits func(last exchange, next weapon) bool
	// rivals is how many habits of its kind are tried besides, each a chance to be fooled by luck.
	rivals int
}

func habits(weapons int) []habit {
	var all []habit
	for w := range weapon(weapons) {
		all = append(all, habit{
			say: func(counts ...string) gameplay.Text {
				return gameplay.Say("habit.favourite", "You threw "+w.inSentence()+" {kept} times in {chances}.", append(counts, "move", labels[w])...)
			},
			fits: func(_ exchange, next weapon) bool { return next == w },
		})
	}
	add := func(kind, english string, rivals int, fits func(last exchange, next weapon) bool) {
		all = append(all, habit{
			func(counts ...string) gameplay.Text {
				return gameplay.Say("habit.sequence", english+" {kept} times in {chances}.", append(counts, "kind", kind)...)
			},
			func(last exchange, next weapon) bool { return last.theirs != unarmed && fits(last, next) }, rivals,
		})
	}
	add("same", "You played the same move again", 1, func(e exchange, w weapon) bool { return w == e.theirs })
	add("change", "You changed your move", 1, func(e exchange, w weapon) bool { return w != e.theirs })
	add("up", "You played what beats your own last move", 1, func(e exchange, w weapon) bool { return w.beats(e.theirs) })
	add("down", "You played what loses to your own last move", 1, func(e exchange, w weapon) bool { return e.theirs.beats(w) })
	add("copy", "You copied my last move", 1, func(e exchange, w weapon) bool { return w == e.mine })
	add("counter", "You played what beats my last move", 1, func(e exchange, w weapon) bool { return w.beats(e.mine) })
	add("win_stay", "After a win you played the same move", 3, func(e exchange, w weapon) bool { return e.payoff() < 0 && w == e.theirs })
	add("lose_switch", "After a loss you changed your move", 3, func(e exchange, w weapon) bool { return e.payoff() > 0 && w != e.theirs })
	add("stay_switch", "You kept your move after a win, or changed it after a loss,", 1, func(e exchange, w weapon) bool {
		return e.payoff() != 0 && (w == e.theirs) == (e.payoff() < 0)
	})
	for first := range weapon(weapons) {
		for second := range weapon(weapons) {
			english := "After " + first.inSentence() + " you played " + second.inSentence() + " {kept} times in {chances}."
			all = append(all, habit{
				func(counts ...string) gameplay.Text {
					return gameplay.Say("habit.after", english, append(counts, "before", labels[first], "move", labels[second])...)
				},
				func(last exchange, next weapon) bool { return last.theirs == first && next == second }, weapons * weapons,
			})
		}
	}
	return all
}

// Habit names the player's habit that luck explains least, if Kool A.I. came out ahead.
func (o observer) Habit(past []gameplay.Round) (caught gameplay.Text) {
	history, net := make([]exchange, len(past)), 0
	for i, round := range past {
		history[i] = exchangeOf(round)
		net += history[i].payoff()
	}
	if net <= 0 {
		return nil
	}
	least := math.Log(maxPValue)
	for _, h := range habits(o.weapons) {
		if kept, chances, luck := h.evidence(history, o.weapons); luck < least {
			caught, least = h.say("kept", strconv.Itoa(kept), "chances", strconv.Itoa(chances)), luck
		}
	}
	return caught
}

// evidence counts how often the habit was kept, of the rounds where it could be, and gives the
// logarithm of the chance that uniform play keeps it as often.
func (h habit) evidence(history []exchange, weapons int) (kept, chances int, luck float64) {
	last, fitting := exchange{unarmed, unarmed}, 0
	for _, e := range history {
		fit := 0
		for w := range weapon(weapons) {
			if h.fits(last, w) {
				fit++
			}
		}
		if fit > 0 && fit < weapons {
			chances, fitting = chances+1, fitting+fit
			if h.fits(last, e.theirs) {
				kept++
			}
		}
		last = e
	}
	if kept*weapons <= fitting {
		return kept, chances, 0
	}
	p := float64(fitting) / float64(chances*weapons)
	return kept, chances, logTail(kept, chances, p) + math.Log1p(float64(h.rivals))
}

// logTail is the logarithm of the chance of at least k successes in n tries, for k above the mean.
func logTail(k, n int, p float64) float64 {
	exactly := float64(k)*math.Log(p) + float64(n-k)*math.Log(1-p)
	for i := range k {
		exactly += math.Log(float64(n-i) / float64(i+1))
	}
	sum, term := 1.0, 1.0
	for i := k; i < n; i++ {
		term *= float64(n-i) / float64(i+1) * p / (1 - p)
		sum += term
	}
	return exactly + math.Log(sum)
}
