package slapjack

import (
	"fmt"
	"slices"
	"time"

	"github.com/handplay/handplay/gameplay"
)

const (
	// dealTimer lays the cards of a player whose hand is busy in front of a camera.
	dealTimer = 1600 * time.Millisecond
	// lastChance is how long the very last card lies before the pile is shuffled back.
	lastChance = 3 * time.Second
	// takePause is the pause after a pile is taken. A slap made within a second of the winning one
	// arrives inside it, and costs nothing.
	takePause = time.Second + gameplay.MaxLag

	fewCards = 5
)

type rules struct {
	table    *gameplay.Table
	wildMode bool

	shuffled  bool
	hands     [2][]byte // the top card first
	pile      []byte    // the top card last
	laid      []time.Duration
	dealer    gameplay.Seat // who laid the last card
	turn      gameplay.Seat
	goodSlaps []goodSlap // good slaps that wait to be judged
	ruling    ruling
}

type goodSlap struct {
	seat     gameplay.Seat
	captured time.Duration
	pattern  pattern
}

func newRules(t *gameplay.Table) (gameplay.Rules, error) {
	format := t.Options().Format
	if format != normalFormat && format != wildFormat {
		return nil, fmt.Errorf("slapjack has no format %q: choose %s or %s", format, normalFormat, wildFormat)
	}
	return &rules{table: t, wildMode: format == wildFormat}, nil
}

func (r *rules) Start() {
	if r.shuffled {
		r.giveTurn(r.turn)
		return
	}
	r.table.Shuffle(deckSize, func(order []byte) {
		for i, n := range order {
			r.hands[i%2] = append(r.hands[i%2], n)
		}
		r.shuffled = true
		r.giveTurn(gameplay.First)
	})
}

func (r *rules) Play(in gameplay.Input) error {
	switch {
	case in.Kind != gameplay.Move || !slices.Contains(buttons, in.Move):
		return fmt.Errorf("%w: %q is not %s or %s", gameplay.ErrIllegal, in.Move, deal, slap)
	case in.Move == slap:
		return r.slap(in.Seat, in.Captured)
	case r.table.Phase() != gameplay.Playing || len(r.goodSlaps) > 0:
		return gameplay.ErrNotNow
	case in.Seat != r.turn && r.ruling.call == callNotYourTurn && r.ruling.seat == in.Seat:
		return gameplay.ErrNotNow // Once is enough, and a key held down must not fill the log.
	case in.Seat != r.turn:
		r.call(callNotYourTurn, in.Seat, "")
	default:
		r.lay()
	}
	return nil
}

func (r *rules) Leader() gameplay.Seat { return gameplay.Ahead(r.publicState().cards) }

func (r *rules) Show(v *gameplay.View) {
	s := r.publicState()
	v.Detail, v.Sketch = s.detail(v.Seat), s.sketch(v)
	if v.Phase != gameplay.Playing && v.Phase != gameplay.Revealing {
		return
	}
	v.Text = s.text(r.table.Options())
	v.Message = v.Text.String()
	v.Ask = gameplay.Ask{Watch: gameplay.WatchFling, Move: slap}
	switch {
	case v.Phase == gameplay.Revealing || r.hasSlapped(v.Seat):
	case v.Seat == r.turn && len(r.goodSlaps) == 0:
		v.Ask.Buttons = buttons
	default:
		v.Ask.Buttons = buttons[1:]
	}
}

func (r *rules) publicState() publicState {
	return publicState{
		cards: [2]int{len(r.hands[0]), len(r.hands[1])}, pile: len(r.pile), top: showing(r.pile),
		turn: r.turn, wildMode: r.wildMode, ruling: r.ruling,
	}
}

func (r *rules) call(c callKind, seat gameplay.Seat, p pattern) {
	r.ruling = ruling{r.ruling.number + 1, c, seat, p}
}

// giveTurn gives the turn to a seat, or to the other if only that one has cards.
func (r *rules) giveTurn(seat gameplay.Seat) {
	t := r.table
	t.NextTurn()
	t.Enter(gameplay.Playing, "")
	if len(r.pile) == deckSize {
		r.turn = gameplay.Nobody
		t.After(lastChance, r.reshuffle)
		return
	}
	if len(r.hands[seat]) == 0 {
		seat = seat.Other()
	}
	r.turn = seat
	if o := t.Options(); o.Cameras[seat] {
		t.After(dealTimer, r.lay)
	} else if o.Patience > 0 {
		t.After(o.Patience, r.lay)
	}
}

func (r *rules) lay() {
	r.dealer = r.turn
	r.pile, r.laid = append(r.pile, r.draw(r.dealer)), append(r.laid, r.table.Now())
	if len(r.hands[r.dealer]) <= fewCards {
		r.call(callFewCards, r.dealer, "")
	} else {
		r.call(callDealt, r.dealer, "")
	}
	r.giveTurn(r.dealer.Other())
}

func (r *rules) draw(seat gameplay.Seat) byte {
	top := r.hands[seat][0]
	r.hands[seat] = r.hands[seat][1:]
	return top
}

// takePile shuffles the pile into a hand.
func (r *rules) takePile(seat gameplay.Seat) {
	r.hands[seat] = append(r.hands[seat], r.pile...)
	r.pile, r.laid = r.pile[:0], r.laid[:0]
	r.table.Shuffle(len(r.hands[seat]), func(order []byte) { reorder(r.hands[seat], order) })
}

func (r *rules) reshuffle() {
	r.takePile(r.dealer)
	r.call(callReshuffled, r.dealer, "")
	r.giveTurn(r.dealer)
}

func (r *rules) hasSlapped(seat gameplay.Seat) bool {
	return slices.ContainsFunc(r.goodSlaps, func(c goodSlap) bool { return c.seat == seat })
}

// slap judges a slap by the pile as it lay when the hand moved.
func (r *rules) slap(seat gameplay.Seat, captured time.Duration) error {
	if r.table.Phase() == gameplay.Revealing {
		if r.ruling.call != callGoodSlap || r.ruling.seat == seat {
			return gameplay.ErrNotNow
		}
		r.call(callSlowSlap, seat, "")
		return nil
	}
	lying, _ := slices.BinarySearch(r.laid, captured+1)
	pattern := patternOf(showing(r.pile[:lying]))
	fatal := r.wildMode && pattern == onWild
	switch {
	case r.hasSlapped(seat), len(r.goodSlaps) > 0 && (fatal || pattern == ""):
		return gameplay.ErrNotNow
	case fatal:
		r.call(callWildSlap, seat, onWild)
		r.finish(seat.Other(), seat)
		r.table.End(seat.Other())
	case pattern == "":
		r.penalise(seat)
	default:
		r.addGoodSlap(goodSlap{seat, captured, pattern})
	}
	return nil
}

func (r *rules) addGoodSlap(c goodSlap) {
	r.goodSlaps = append(r.goodSlaps, c)
	t, o := r.table, r.table.Options()
	if len(r.goodSlaps) == 2 || o.SameScreen && !o.Cameras[gameplay.Second] || o.IsBot(c.seat.Other()) {
		r.award()
		return
	}
	// An earlier slap may still be on its way.
	t.Verdict(c.captured+gameplay.MaxLag-t.Now(), r.award)
}

func (r *rules) award() {
	first, slappers := r.goodSlaps[0], []gameplay.Seat(nil)
	for _, c := range r.goodSlaps {
		slappers = append(slappers, c.seat)
		if c.captured < first.captured {
			first = c
		}
	}
	r.goodSlaps, r.turn = nil, first.seat
	r.takePile(first.seat)
	r.call(callGoodSlap, first.seat, first.pattern)
	r.finish(first.seat, slappers...)

	t := r.table
	if len(r.hands[first.seat]) == deckSize {
		t.End(first.seat)
		return
	}
	t.NextTurn()
	t.Enter(gameplay.Revealing, "")
	t.After(takePause, r.Start)
}

func (r *rules) penalise(seat gameplay.Seat) {
	other := seat.Other()
	lost := len(r.hands[seat]) == 0
	if lost {
		r.turn = gameplay.Nobody
	} else {
		r.hands[other] = append(r.hands[other], r.draw(seat))
		r.giveTurn(r.turn)
	}
	r.call(callBadSlap, seat, "")
	r.finish(other, seat)
	if lost || len(r.hands[other]) == deckSize {
		r.table.End(other)
	}
}

func (r *rules) finish(winner gameplay.Seat, slappers ...gameplay.Seat) {
	moves := [2]string{gameplay.None, gameplay.None}
	for _, seat := range slappers {
		moves[seat] = slap
	}
	s := r.publicState()
	r.table.Finish(gameplay.Outcome{Moves: moves, Winner: winner, Text: s.text(r.table.Options()), Detail: s.detail})
}
