package play

import (
	"errors"
	"io"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/mannequin"
)

// recordingDisplay is a display that remembers.
type recordingDisplay struct {
	mu     sync.Mutex
	state  State
	rounds []gameplay.Round
	ends   []gameplay.View
	notes  []string
}

func (m *recordingDisplay) with(f func()) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	f()
	return nil
}

func (m *recordingDisplay) Show(s State)     { _ = m.with(func() { m.state = s }) }
func (m *recordingDisplay) Note(note string) { _ = m.with(func() { m.notes = append(m.notes, note) }) }
func (m *recordingDisplay) End(v gameplay.View) error {
	return m.with(func() { m.ends = append(m.ends, v) })
}

func (m *recordingDisplay) Round(_ gameplay.View, r gameplay.Round) error {
	return m.with(func() { m.rounds = append(m.rounds, r) })
}

func (m *recordingDisplay) moves() string {
	var all []string
	for _, r := range m.rounds {
		all = append(all, r.You)
	}
	return strings.Join(all, " ")
}

func local(t *testing.T, name string, options gameplay.Options) (Local, *recordingDisplay) {
	t.Helper()
	game, err := games.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	if !options.SameScreen {
		options.Level = gameplay.Classic
	}
	m := new(recordingDisplay)
	return Local{Game: game, Options: options, Chance: gameplay.Seeded(1), Display: m}, m
}

// typing plays a live match on a fake clock, pressing a key each second. A space presses none.
func typing(t *testing.T, l Local, keys string) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		pressed := make(chan rune)
		go func() {
			for _, key := range keys {
				if time.Sleep(time.Second); key != ' ' {
					pressed <- key
				}
			}
		}()
		if err := l.Live(t.Context(), Controls{Keys: pressed}); err != nil {
			t.Error(err)
		}
	})
}

func TestKeysPlayAMatchAndEnterPlaysAgain(t *testing.T) {
	l, m := local(t, "rpsls", gameplay.Options{Format: "rounds:3", Pace: gameplay.ByThrow})
	typing(t, l, "rxOl"+"p\r"+"sq")
	if got := m.moves(); got != "rock spock lizard scissors" {
		t.Errorf("played %q", got)
	}
	if len(m.ends) != 2 || m.ends[0].Ending != gameplay.PlayedOut || m.ends[1].Ending != gameplay.Stopped {
		t.Errorf("the ends are %+v", m.ends)
	}
}

func TestALiveMatchKeepsTheBeatAndPausesForAnAbsentPlayer(t *testing.T) {
	l, m := local(t, "rps", gameplay.Options{Pace: gameplay.OnBeat})
	// The key that ends the pause is played.
	typing(t, l, "p"+strings.Repeat(" ", 30)+"rs  q")
	if got := m.moves(); got != "paper rock" {
		t.Errorf("played %q", got)
	}
}

func TestADoubleTapOnAKeyIsOneMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, m := local(t, "rps", gameplay.Options{Format: "rounds:9", Pace: gameplay.ByThrow})
		keys := make(chan rune)
		go func() {
			defer close(keys)
			for _, gap := range []time.Duration{0, 150 * time.Millisecond, time.Second} {
				time.Sleep(gap)
				keys <- 'r'
			}
		}()
		if err := l.Live(t.Context(), Controls{Keys: keys}); err != nil || m.moves() != "rock rock" {
			t.Errorf("played %q, and got %v", m.moves(), err)
		}
	})
}

func TestTwoPeopleTakeTurnsWithTheSameKeys(t *testing.T) {
	l, m := local(t, "tictactoe", gameplay.Options{Format: "rounds:1", SameScreen: true})
	typing(t, l, "1442533q")
	if len(m.rounds) != 1 || m.rounds[0].Result == gameplay.Tie || !strings.Contains(m.ends[0].Sketch, "| 6") {
		t.Errorf("rounds %+v, ends %+v", m.rounds, m.ends)
	}
}

func TestTwoPeopleSlapWithKeysOfTheirOwn(t *testing.T) {
	l, m := local(t, "slapjack", gameplay.Options{SameScreen: true})
	typing(t, l, "slq") // at an empty pile
	if got := m.moves(); got != "slap none" || m.rounds[0].Result != gameplay.Loss || m.rounds[1].Result != gameplay.Win {
		t.Errorf("rounds %+v", m.rounds)
	}
}

func TestEveryMoveOfEveryGameHasAKey(t *testing.T) {
	for _, game := range games.All() {
		if keys := keysFor(game, false); len(keys) != len(game.Buttons) {
			t.Errorf("%s: %v", game.Name, keys)
		}
		if keys := keysFor(game, true); game.SameScreen && len(keys) != 2*len(game.Buttons) {
			t.Errorf("%s for two: %v", game.Name, keys)
		}
	}
}

func recognizer(t *testing.T) *vision.Recognizer {
	t.Helper()
	r, err := vision.Open(vision.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close() })
	return r
}

// throwsOnTheBeat pumps a fist through each count, and opens it on "Go!".
func throwsOnTheBeat(moves ...string) (steps []mannequin.Step) {
	for _, move := range moves {
		steps = append(steps,
			mannequin.Step{Stance: "rock", For: 1600 * time.Millisecond},
			mannequin.Step{Stance: move, For: time.Second},
			mannequin.Step{Stance: "none", For: 1750 * time.Millisecond})
	}
	return steps
}

func TestAVideoIsPlayedOnTheBeatByItsOwnClock(t *testing.T) {
	l, m := local(t, "rps", gameplay.Options{Pace: gameplay.OnBeat})
	if err := l.Video(t.Context(), fixture.Source(t, throwsOnTheBeat("scissors", "none", "paper")...), recognizer(t)); err != nil {
		t.Fatal(err)
	}
	if got := m.moves(); got != "scissors paper" || m.ends[0].Ending != gameplay.Stopped {
		t.Errorf("played %q, and ended %+v", got, m.ends)
	}
}

func TestACameraPlaysLiveUntilTheMatchEnds(t *testing.T) {
	l, m := local(t, "rps", gameplay.Options{Format: "rounds:2", Pace: gameplay.ByThrow})
	camera := fixture.Source(t, fixture.Steps("none", "paper", "scissors", "rock")...)
	if err := l.Live(t.Context(), Controls{Camera: camera, Recognizer: recognizer(t)}); err != nil {
		t.Fatal(err)
	}
	if got := m.moves(); got != "paper scissors" || m.ends[0].Ending != gameplay.PlayedOut {
		t.Errorf("played %q, and ended %+v", got, m.ends)
	}
}

// blankVideo is a video of blank frames, 20 a second.
type blankVideo struct{ read, frames int }

func (m *blankVideo) Close() error { return nil }

func (m *blankVideo) Read(into *frame.Frame) error {
	if m.read++; m.read > m.frames {
		return io.EOF
	}
	into.Time = time.Duration(m.read) * 50 * time.Millisecond
	return nil
}

func TestAVideoInRealTimeWaitsForAQuickReaderAndNotForASlowOne(t *testing.T) {
	for _, work := range []time.Duration{0, 300 * time.Millisecond} {
		synctest.Test(t, func(t *testing.T) {
			camera, start := RealTime(t.Context(), &blankVideo{frames: 100}), time.Now()
			var f frame.Frame
			for camera.Read(&f) == nil {
				if late := time.Since(start) - (f.Time - 50*time.Millisecond); late < 0 || late > staleFrame {
					t.Fatalf("the frame of %v came %v late", f.Time, late)
				}
				time.Sleep(work)
			}
		})
	}
}

func TestAMoveIsSentAgainOnlyIfTheRoomNeverTookIt(t *testing.T) {
	asking := gameplay.Ask{Turn: 1, Buttons: []string{"rock"}}
	for name, c := range map[string]struct {
		view            gameplay.View
		paced, rejoined bool
		want            string
	}{
		"on its way":             {gameplay.View{Ask: asking}, true, false, "sent"},
		"lost with a connection": {gameplay.View{Ask: asking}, true, true, "unsent"},
		"locked before the loss": {gameplay.View{Ask: gameplay.Ask{Turn: 1}}, true, true, "sent"},
		"its round voided":       {gameplay.View{Ask: gameplay.Ask{Turn: 2}}, true, false, "unsent"},
		"its round played":       {gameplay.View{Ask: gameplay.Ask{Turn: 2}, Last: &gameplay.Round{Number: 1}}, true, true, "taken"},
		"the turn passed on":     {gameplay.View{Ask: gameplay.Ask{Turn: 2}}, false, false, "taken"},
		"paused first":           {gameplay.View{Ask: gameplay.Ask{Turn: 2}, Phase: gameplay.Paused}, false, false, "unsent"},
	} {
		s := script{next: &step{move: "rock"}}
		s.markSent(gameplay.View{Ask: asking})
		s.follow(c.view, c.paced, c.rejoined)
		got := "unsent"
		if s.next == nil {
			got = "taken"
		} else if s.sent {
			got = "sent"
		}
		if got != c.want {
			t.Errorf("%s: the move is %s, want %s", name, got, c.want)
		}
	}
}

func FuzzAListGivesOnlyLegalMoves(f *testing.F) {
	f.Add("\ufeffRock\r\n\"Scissor\";\n# note\n\n5\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, game := range games.All() {
			list := NewList(game, "list", strings.NewReader(text))
			s := list.next()
			for ; s.err == nil; s = list.next() {
				if !allows(gameplay.Ask{Buttons: game.Buttons}, s.move) {
					t.Fatalf("%s: got %q", game.Name, s.move)
				}
			}
			if !errors.Is(s.err, io.EOF) && !strings.HasPrefix(s.err.Error(), "list") {
				t.Fatalf("%v does not name the list", s.err)
			}
		}
	})
}

func TestATypedMoveArrivesAtOnceAndAPipedListMayBeSavedAnyWay(t *testing.T) {
	game, err := games.Find("tictactoe")
	if err != nil {
		t.Fatal(err)
	}
	for _, sent := range []string{"5\n", "5\r6\r", "\xef\xbb\xbf5\r\n", "\xff\xfe5\x00\n\x00"} {
		r, w := io.Pipe()
		go func() { _, _ = io.WriteString(w, sent) }()
		if s := NewList(game, "pipe", r).next(); s.move != "5" || s.err != nil {
			t.Errorf("%q gives %+v", sent, s)
		}
		w.Close()
	}
}
