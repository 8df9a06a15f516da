// Package throw runs rounds of secret, simultaneous moves, on the beat or by throw. What the moves
// mean is left to a [Judge].
package throw

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/internal/count"
)

const (
	// window is the time after "Go!" in which a throw is read.
	window = 500 * time.Millisecond
	// grace is how long after the window a throw may still arrive. Waiting costs nothing in
	// fairness, as both moves are secret until it ends, so it is more than a slow link needs.
	grace = 700 * time.Millisecond
	// maxUnseen throws in a row are forgiven. Then the match pauses.
	maxUnseen = 3
)

var (
	defaultHint = gameplay.Say("hint.on_go", `Show your move when you hear "Go!", and hold it.`)
	lateHint    = gameplay.Say("hint.too_late", `That was too late. Make your move during the count, or on "Go!".`)
	yourMove    = gameplay.Say("throw.now", "Make your move!")
)

// Judge gives moves their meaning.
type Judge interface {
	// Judge finishes a round at the table. Either move may be [gameplay.None].
	Judge(moves [2]string)
	Over() bool
	Leader() gameplay.Seat
}

// Rounds collects the two moves of each round and hands them to a judge.
type Rounds struct {
	table *gameplay.Table
	judge Judge
	legal []string

	count  count.Count
	moves  [2]string // "" until locked
	hints  [2]gameplay.Text
	missed [2]bool   // the seat's camera saw no throw, and a button may still come
	last   [2]string // the moves with which the last count ended
	unseen int
}

// New returns rounds in which the given moves are legal.
func New(t *gameplay.Table, legal []string, judge Judge) *Rounds {
	return &Rounds{table: t, judge: judge, legal: legal}
}

// Start opens a round.
func (r *Rounds) Start() { r.start(yourMove) }

// start takes the message for a round that has no count.
func (r *Rounds) start(text gameplay.Text) {
	t := r.table
	r.missed = [2]bool{}
	for seat := range r.moves {
		// When a round is thrown again, Kool A.I. stays bound by the hash that it published.
		if !t.Options().IsBot(gameplay.Seat(seat)) {
			r.moves[seat] = ""
		}
	}
	if r.onBeat() {
		r.count.Start(t, r.await)
		return
	}
	t.NextTurn()
	t.Announce(gameplay.Playing, text)
	if patience := t.Options().Patience; patience > 0 {
		t.After(patience, r.close)
	}
}

// Play locks a move.
func (r *Rounds) Play(in gameplay.Input) error {
	i := slices.Index(r.legal, in.Move)
	switch {
	case in.Kind != gameplay.Move, i < 0 && in.Move != gameplay.None:
		return fmt.Errorf("%w: %q is not one of %s", gameplay.ErrIllegal, in.Move, strings.Join(r.legal, ", "))
	case !r.open() || r.moves[in.Seat] != "":
		return r.callLate(in)
	case in.Late && r.table.Options().SameScreen:
		r.hints, r.unseen = [2]gameplay.Text{}, 0
		r.again(gameplay.Say("throw.late", "{name} was late. Again!", "name", r.table.Options().Name(in.Seat)))
		return nil
	case in.Move == gameplay.None && r.awaitsButton(in.Seat):
		if r.missed[in.Seat] {
			return gameplay.ErrNotNow
		}
		r.missed[in.Seat], r.hints[in.Seat] = true, hintOf(in)
		return nil
	}
	r.moves[in.Seat], r.hints[in.Seat] = in.Move, nil
	if in.Move == gameplay.None {
		r.hints[in.Seat] = hintOf(in)
	}
	switch {
	case !r.onBeat() && r.locked():
		r.close()
	case r.onBeat() && r.table.Phase() == gameplay.Playing:
		r.await()
	}
	return nil
}

func hintOf(in gameplay.Input) gameplay.Text {
	if in.Hint == "" {
		return nil
	}
	return gameplay.Say(in.HintCode, in.Hint)
}

// awaitsButton reports whether a seat whose camera saw nothing keeps the time that a player with
// buttons has. Under version 1 of the rules it did not.
func (r *Rounds) awaitsButton(seat gameplay.Seat) bool {
	return r.onBeat() && r.table.Options().Cameras[seat] && r.table.Version() > 1
}

// callLate tells a person, once, that a move came after their throw was read. Repeating the throw,
// or changing one's mind during the count, is refused without a word.
func (r *Rounds) callLate(in gameplay.Input) error {
	thrown := cmp.Or(r.moves[in.Seat], r.last[in.Seat])
	if !r.onBeat() || r.table.Now() < r.count.Go+window || r.table.Options().IsBot(in.Seat) ||
		in.Move == thrown || in.Move == gameplay.None || r.hints[in.Seat].String() == lateHint.String() {
		return gameplay.ErrNotNow
	}
	r.hints[in.Seat] = lateHint
	return nil
}

// Leader returns the judge's leader.
func (r *Rounds) Leader() gameplay.Seat { return r.judge.Leader() }

// Show adds the count, the locks and the question to a view.
func (r *Rounds) Show(v *gameplay.View) {
	r.count.Show(v)
	if r.open() {
		v.Locked = gameplay.PairFor(v.Seat, [2]bool{r.moves[0] != "", r.moves[1] != ""})
	}
	if v.Seat == gameplay.Nobody {
		return
	}
	if v.HintText = r.hints[v.Seat]; v.HintText == nil && r.table.Options().SameScreen {
		v.HintText = r.hints[v.Seat.Other()]
	}
	v.Hint = v.HintText.String()
	v.Ask.Conceal = r.open()
	if !r.open() || v.Locked.You {
		return
	}
	v.Ask.Buttons, v.Ask.Watch = r.legal, gameplay.WatchGesture
	if r.onBeat() {
		v.Ask.Watch = gameplay.WatchWindow
		v.Ask.From, v.Ask.To = gameplay.Instant(r.count.Go), gameplay.Instant(r.count.Go+window)
	}
}

func (r *Rounds) onBeat() bool { return r.table.Options().Pace == gameplay.OnBeat }

func (r *Rounds) locked() bool { return r.moves[0] != "" && r.moves[1] != "" }

func (r *Rounds) open() bool {
	phase := r.table.Phase()
	return phase == gameplay.Counting || phase == gameplay.Playing
}

// await keeps the beat if both moves are in, and otherwise allows for a slow link.
func (r *Rounds) await() {
	left := r.count.Go + window - r.table.Now()
	switch {
	case !r.locked():
		r.table.After(left+grace, r.close)
	case left > 0:
		r.table.Verdict(left, r.close)
	default:
		r.close()
	}
}

func (r *Rounds) close() {
	t := r.table
	moves := r.moves
	for seat, move := range moves {
		if move == "" {
			moves[seat] = gameplay.None
		}
		if move == "" && !r.missed[seat] {
			r.hints[seat] = nil
		}
		if moves[seat] == gameplay.None && r.hints[seat] == nil && r.onBeat() {
			r.hints[seat] = defaultHint
		}
	}
	r.last = moves
	// Between people who are apart, hiding a hand could be a way to avoid a loss.
	if o, unseen := t.Options(), slices.Index(moves[:], gameplay.None); o.IsBot(gameplay.Second) && unseen == 0 {
		r.retry(gameplay.Say("throw.unseen", "I didn't see your throw. Again!"))
		return
	} else if unseen >= 0 && o.SameScreen && o.Cameras[unseen] {
		r.retry(gameplay.Say("throw.unseen_name", "I didn't see {name}'s throw. Again!", "name", o.Name(gameplay.Seat(unseen))))
		return
	}
	r.moves, r.unseen = [2]string{}, 0
	r.judge.Judge(moves)
	switch {
	case r.judge.Over():
		t.End(r.judge.Leader())
	case r.onBeat():
		t.Enter(gameplay.Revealing, "")
		t.After(count.Reveal, r.Start)
	default:
		// A recording does not wait for a reveal, so neither does the next round.
		r.Start()
	}
}

// retry forgives a throw that was not seen.
func (r *Rounds) retry(text gameplay.Text) {
	switch r.unseen++; {
	case !r.onBeat():
		r.Start()
	case r.unseen < maxUnseen:
		r.again(text)
	default:
		r.unseen = 0
		r.table.NextTurn()
		r.table.Announce(gameplay.Idle, gameplay.Say("throw.idle", "Paused. Make any move to carry on."))
	}
}

// again plays the round again, and says why.
func (r *Rounds) again(text gameplay.Text) {
	if !r.onBeat() {
		r.start(text)
		return
	}
	r.table.Announce(gameplay.Retrying, text)
	r.table.After(count.Reveal, r.Start)
}
