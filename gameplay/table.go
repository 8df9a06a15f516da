package gameplay

import (
	"cmp"
	"time"
)

// Table is what all games have in common: the clock, the phase, the finished rounds and the
// ending. It is how [Rules] act on their match.
type Table struct {
	options Options // with the cameras as they are now
	version int
	now     time.Duration

	phase   Phase
	message string
	text    Text // the message, if it has codes
	turn    int
	alarm   alarm
	draw    draw

	seal     *Seal // Kool A.I.'s move in the round in flight
	outcomes []outcome
	wins     [2]int
	winner   Seat
	ending   Ending

	revision int
}

// alarm is the one thing that the rules have asked to do later.
type alarm struct {
	at        time.Duration
	fireAlarm func()
	verdict   bool
}

// draw is a shuffle that the rules are waiting for.
type draw struct {
	size int
	then func(order []byte)
}

// Outcome is how a round ended.
type Outcome struct {
	Moves   [2]string
	Winner  Seat
	Message string
	// Text, if set, is the message in a form that can be translated.
	Text Text
	// Detail, if set, makes Round.Detail for a viewer. It must not read state that changes later.
	Detail func(viewer Seat) any
}

type outcome struct {
	Outcome
	seal *Seal
}

// Options returns the match's options, with the defaults filled in. Their cameras and their pace
// are those in effect now.
func (t *Table) Options() Options {
	o := t.options
	o.Pace = o.CurrentPace()
	return o
}

// Version returns the [Game.Version] to play by. It is an older one in the replay of an old match.
func (t *Table) Version() int { return t.version }

// Now returns the time of the input or alarm that is being handled.
func (t *Table) Now() time.Duration { return t.now }

// Phase returns the current phase.
func (t *Table) Phase() Phase { return t.phase }

// Played returns the number of finished rounds.
func (t *Table) Played() int { return len(t.outcomes) }

// Wins returns the number of rounds that each seat has won.
func (t *Table) Wins() [2]int { return t.wins }

// Enter sets the phase and its message, and cancels the alarm. [Revealing] has the last round's
// message by default. From [Idle], any move leads to [Rules.Start]. To reach [Over], call End.
func (t *Table) Enter(phase Phase, message string) {
	t.phase, t.message, t.text, t.alarm = phase, message, nil, alarm{}
	t.revision++
}

// Announce is Enter with a message that can be translated.
func (t *Table) Announce(phase Phase, text Text) {
	t.Enter(phase, text.String())
	t.text = text
}

// NextTurn says that the players face a new question, which makes Kool A.I. plan again.
func (t *Table) NextTurn() { t.turn++ }

// After sets the table's one alarm.
func (t *Table) After(d time.Duration, fireAlarm func()) {
	t.alarm = alarm{at: t.now + max(d, 0), fireAlarm: fireAlarm}
}

// Verdict is After for a round that is already decided unless a late input says otherwise. It
// rings early if the match is paused or stopped, so that leaving does not undo a lost round.
func (t *Table) Verdict(d time.Duration, fireAlarm func()) {
	t.After(d, fireAlarm)
	t.alarm.verdict = true
}

// Shuffle asks for a random order of the numbers below n, which is at most 256. The first of an
// order of 2 is a coin flip. Nothing else happens until then is called.
func (t *Table) Shuffle(n int, then func(order []byte)) { t.draw = draw{n, then} }

// Finish records a round, and opens Kool A.I.'s commitment to it.
func (t *Table) Finish(o Outcome) {
	t.outcomes = append(t.outcomes, outcome{o, t.seal})
	t.seal = nil
	if o.Winner != Nobody {
		t.wins[o.Winner]++
	}
}

// End ends the match, in a draw if the winner is [Nobody].
func (t *Table) End(winner Seat) { t.end(winner, PlayedOut) }

func (t *Table) end(winner Seat, why Ending) {
	text := Say("match.draw", "It's a draw!")
	if winner != Nobody {
		text = Say("match.won", "{name} wins!", "name", t.options.Name(winner))
	}
	if why == Forfeited {
		text = append(Say("match.left", "{name} left.", "name", t.options.Name(winner.Other())), text...)
	}
	t.Announce(Over, text)
	t.NextTurn()
	t.winner, t.ending = winner, why
	t.draw, t.seal = draw{}, nil
}

// round returns finished round i, counted from 0, as a viewer saw it.
func (t *Table) round(viewer Seat, i int) Round {
	o := t.outcomes[i]
	moves := PairFor(viewer, o.Moves)
	r := Round{
		Number: i + 1, You: moves.You, Opponent: moves.Opponent,
		Result: resultFor(viewer, o.Winner), Message: cmp.Or(o.Message, o.Text.String()), Text: o.Text, Seal: o.seal,
	}
	if o.Detail != nil {
		r.Detail = o.Detail(viewer)
	}
	return r
}
