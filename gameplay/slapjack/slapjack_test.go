package slapjack

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/internal/gametest"
)

const (
	first  = gameplay.First
	second = gameplay.Second
	ms     = time.Millisecond
)

// opened is a match whose cards can be seen and stacked.
type opened struct {
	gametest.Table
	*rules
}

func open(t *testing.T, o gameplay.Options, seed uint64) opened {
	t.Helper()
	var m opened
	g := *Game
	g.NewRules = func(table *gameplay.Table) (gameplay.Rules, error) {
		r, err := newRules(table)
		m.rules = r.(*rules)
		return r, err
	}
	m.Table = gametest.Start(t, &g, o, seed)
	return m
}

// stacked returns a match in which cards of the given ranks have been dealt in turn.
func stacked(t *testing.T, o gameplay.Options, ranks string) opened {
	t.Helper()
	m := open(t, o, 1)
	rest := slices.Concat(m.hands[0], m.hands[1])
	var order []byte
	for rank := range strings.FieldsSeq(ranks) {
		i := slices.IndexFunc(rest, func(n byte) bool { return deck[n].Rank == rank })
		order, rest = append(order, rest[i]), slices.Delete(rest, i, i+1)
	}
	m.hands = [2][]byte{}
	for i, n := range slices.Concat(order, rest) {
		m.hands[i%2] = append(m.hands[i%2], n)
	}
	for range order {
		m.Wait(time.Second)
		m.Move(m.turn, deal)
	}
	return m
}

func (m opened) detail() tableDetail { return m.FirstView().Detail.(tableDetail) }

func (m opened) expect(t *testing.T, call callKind, who gameplay.Side, mine, theirs int) {
	t.Helper()
	if d := m.detail(); d.Referee.Call != call || d.Referee.Who != who || d.Cards != (gameplay.Pair[int]{You: mine, Opponent: theirs}) {
		t.Errorf("want %s for %s, and hands of %d and %d; got %+v", call, who, mine, theirs, d)
	}
}

func (m opened) slapAt(seat gameplay.Seat, captured, arrived time.Duration) {
	m.Must(gameplay.Input{Kind: gameplay.Move, Seat: seat, Move: slap, Captured: captured, At: arrived})
}

var sameScreen = gameplay.Options{SameScreen: true}

func TestAGoodSlapTakesThePileAndABadOneCostsACard(t *testing.T) {
	for ranks, want := range map[string]pattern{
		"2 3 4 J": onJack, "2 3 4 wild": onWild, "2 3 4 4": onDouble, "2 4 3 4": onSandwich, "2 4 wild 4": onSandwich,
		"4 2 3 4": "", "2 3 J 4": "", "2 3 3 4": "",
	} {
		t.Run(ranks, func(t *testing.T) {
			m := stacked(t, sameScreen, ranks)
			m.Move(first, slap)
			if want == "" {
				m.expect(t, callBadSlap, gameplay.You, 24, 25)
			} else {
				m.expect(t, callGoodSlap, gameplay.You, 29, 24)
			}
			if got := m.detail().Referee.Pattern; got != want {
				t.Errorf("the pattern is %q, want %q", got, want)
			}
		})
	}
}

func TestTheEarlierCaptureWinsThoughItArrivesLater(t *testing.T) {
	m := stacked(t, gameplay.Options{}, "2 J")
	now := m.Now()
	m.slapAt(first, now+400*ms, now+410*ms)
	m.slapAt(second, now+390*ms, now+690*ms)
	m.expect(t, callGoodSlap, gameplay.Opponent, 26, 27)
}

func TestLyingAboutTimeGainsNoMoreThanTheBound(t *testing.T) {
	m := stacked(t, gameplay.Options{}, "2 J")
	now := m.Now()
	m.slapAt(first, now+300*ms, now+300*ms)
	m.slapAt(second, now, now+301*ms+gameplay.MaxLag)
	m.expect(t, callSlowSlap, gameplay.Opponent, 28, 25)
}

func TestTheSlowerSlapWithinASecondIsFree(t *testing.T) {
	m := stacked(t, sameScreen, "2 J")
	m.Move(first, slap)
	m.slapAt(second, m.Now()+time.Second, m.Now()+1300*ms)
	m.expect(t, callSlowSlap, gameplay.Opponent, 28, 25)
}

func TestASlapIsJudgedByThePileThatWasSeen(t *testing.T) {
	m := stacked(t, sameScreen, "J 2")
	m.slapAt(first, m.Now()-50*ms, m.Now()+100*ms)
	m.expect(t, callGoodSlap, gameplay.You, 28, 25)
}

func TestDealingOutOfTurnLaysNothing(t *testing.T) {
	m := stacked(t, sameScreen, "2")
	m.Move(first, deal)
	m.expect(t, callNotYourTurn, gameplay.You, 26, 26)
}

func TestInWildModeSlappingTheWildCardLoses(t *testing.T) {
	m := stacked(t, gameplay.Options{Format: wildFormat}, "2 wild")
	m.Move(first, slap)
	m.expect(t, callWildSlap, gameplay.You, 26, 25)
	if m.FirstView().Result != gameplay.Loss || !m.detail().WildMode {
		t.Errorf("got %+v", m.FirstView())
	}
}

func TestACameraPlayersCardsAreLaidOnATimer(t *testing.T) {
	m := open(t, gameplay.Options{Cameras: [2]bool{true, false}}, 1)
	m.Wait(10 * time.Second)
	m.expect(t, callDealt, gameplay.You, 26, 26)
}

func TestAPlayerWithNoCards(t *testing.T) {
	// emptied gives all the first seat's cards to the second, whose turn it is.
	emptied := func(ranks string) opened {
		m := stacked(t, sameScreen, ranks)
		m.hands = [2][]byte{nil, slices.Concat(m.hands[1], m.hands[0])}
		return m
	}
	t.Run("cannot deal", func(t *testing.T) {
		m := emptied("2")
		m.Move(second, deal)
		m.Move(second, deal)
		m.expect(t, callDealt, gameplay.Opponent, 0, 50)
	})
	for name, c := range map[string]struct {
		ranks   string
		slapper gameplay.Seat
		want    gameplay.Result
	}{
		"can slap back in":                    {"J", first, ""},
		"loses on a bad slap":                 {"2", first, gameplay.Loss},
		"loses when the other takes the pile": {"J", second, gameplay.Loss},
	} {
		t.Run(name, func(t *testing.T) {
			m := emptied(c.ranks)
			if m.Move(c.slapper, slap); m.FirstView().Result != c.want {
				t.Errorf("got %+v", m.FirstView())
			}
		})
	}
}

func TestWhenBothRunOutThePileGoesBackToTheLastDealer(t *testing.T) {
	m := open(t, sameScreen, 1)
	for range deckSize {
		m.Move(m.turn, deal)
	}
	m.expect(t, callFewCards, gameplay.You, 0, 0)
	before := slices.Clone(m.pile)
	m.Step()
	m.expect(t, callReshuffled, gameplay.You, deckSize, 0)
	if m.Over() || slices.Equal(before, m.hands[first]) {
		t.Error("want play to go on with shuffled cards")
	}
}

func TestNoCardIsEverLostOrDoubled(t *testing.T) {
	gametest.Check(t, func(rt *rapid.T) {
		m := open(t, gameplay.Options{
			Level:   rapid.SampledFrom([]gameplay.Level{"", gameplay.Easy, gameplay.Hard}).Draw(rt, "level"),
			Format:  rapid.SampledFrom(Game.Formats).Draw(rt, "format"),
			Cameras: [2]bool{rapid.Bool().Draw(rt, "camera")},
		}, rapid.Uint64().Draw(rt, "seed"))
		chance := gameplay.Seeded(rapid.Uint64().Draw(rt, "players"))
		deals := rapid.IntRange(1, 80).Draw(rt, "deals to a slap")
		for i := 0; i < 500 && !m.Over(); i++ {
			in := gameplay.Input{Kind: gameplay.Move, Seat: gameplay.Seat(chance.IntN(2)), Move: deal}
			in.At = m.Now() + time.Duration(chance.IntN(900))*ms
			in.Captured = in.At - time.Duration(chance.IntN(500))*ms
			if chance.IntN(deals+1) == 0 {
				in.Move = slap
			}
			_ = m.Table.Play(in) // Refusals are part of the test.
			cards := slices.Concat(m.hands[0], m.hands[1], m.pile)
			slices.Sort(cards)
			if len(cards) != deckSize || len(slices.Compact(cards)) != deckSize {
				rt.Fatalf("hands %v, pile %v", m.hands, m.pile)
			}
		}
	})
}

// race plays a whole match as someone who slaps every good pile after a fixed time.
func race(m opened, reaction time.Duration) gameplay.Result {
	for !m.Over() {
		v := m.FirstView()
		switch {
		case len(v.Ask.Buttons) > 0 && patternOf(m.detail().Top) != "":
			if m.Wait(reaction); m.FirstView().Ask.Turn == v.Ask.Turn {
				m.Move(first, slap)
			}
		case slices.Contains(v.Ask.Buttons, deal):
			m.Move(first, deal)
		default:
			m.Step()
		}
	}
	return m.FirstView().Result
}

func TestEachLevelTakesAQuickerHandToBeat(t *testing.T) {
	for _, c := range []struct {
		level    gameplay.Level
		reaction time.Duration
		want     gameplay.Result
	}{
		{gameplay.Easy, 1200 * ms, gameplay.Win},
		{gameplay.Classic, 1200 * ms, gameplay.Loss},
		{gameplay.Classic, 600 * ms, gameplay.Win},
		{gameplay.Hard, 600 * ms, gameplay.Loss},
		{gameplay.Hard, 300 * ms, gameplay.Win},
	} {
		if got := race(open(t, gameplay.Options{Level: c.level}, 1), c.reaction); got != c.want {
			t.Errorf("%v against %s: got %s, want %s", c.reaction, c.level, got, c.want)
		}
	}
}
