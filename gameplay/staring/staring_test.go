package staring

import (
	"cmp"
	"errors"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/internal/gametest"
)

const (
	ms    = time.Millisecond
	frame = 40 * ms
	// noFrame is a camera that sends nothing.
	noFrame = ""
)

// camera is one player's frames. Between from and to after "Go!" it shows eyes, and otherwise open ones.
type camera struct {
	eyes     string
	from, to time.Duration
	delay    func() time.Duration
}

func blinksAt(at time.Duration) camera { return camera{eyes: blink, from: at, to: at + 3*frame} }

func leavesAt(at time.Duration, eyes string) camera {
	return camera{eyes: eyes, from: at, to: time.Hour}
}

// stare plays a round from the cameras of the first seat, or of both, and returns it.
func stare(m gametest.Table, cameras ...camera) gameplay.Round {
	m.Until(gameplay.Playing)
	start := m.Now()
	var inputs []gameplay.Input
	length := roundLength + time.Second
	for _, c := range cameras {
		if c.eyes == blink {
			length = min(length, c.to+time.Second)
		}
	}
	for seat, c := range cameras {
		arrival := start
		for at := time.Duration(0); at < length; at += frame {
			in := gameplay.Input{Kind: gameplay.Eyes, Seat: gameplay.Seat(seat), Move: open, Captured: start + at}
			if at >= c.from && at < c.to {
				in.Move = c.eyes
			}
			arrival = max(arrival, in.Captured)
			if c.delay != nil {
				arrival = max(arrival, in.Captured+c.delay())
			}
			if in.At = arrival; in.Move != noFrame {
				inputs = append(inputs, in)
			}
		}
	}
	slices.SortStableFunc(inputs, func(a, b gameplay.Input) int { return cmp.Compare(a.At, b.At) })
	playing := func() bool { return m.FirstView().Phase == gameplay.Playing }
	for i := 0; i < len(inputs) && playing(); i++ {
		_ = m.Play(inputs[i]) // Frames that say nothing new are refused.
	}
	for playing() {
		m.Step()
	}
	return *m.FirstView().Last
}

func TestARound(t *testing.T) {
	hidden := func(d time.Duration) camera {
		return camera{eyes: gameplay.None, from: time.Second, to: time.Second + d}
	}
	for name, c := range map[string]struct {
		first, second camera
		you           string
		want          gameplay.Result
	}{
		"the first to blink loses":         {blinksAt(1000 * ms), blinksAt(1120 * ms), blink, gameplay.Loss},
		"blinks within 100 ms cancel":      {blinksAt(1000 * ms), blinksAt(1080 * ms), blink, gameplay.Tie},
		"eyes already shut are a blink":    {blinksAt(0), camera{}, blink, gameplay.Loss},
		"a minute is a tie":                {camera{}, camera{}, open, gameplay.Tie},
		"a blink after the minute is free": {blinksAt(roundLength + frame), camera{}, open, gameplay.Tie},
		"a moment out of sight is free":    {hidden(300 * ms), blinksAt(2000 * ms), open, gameplay.Win},
		"half a second of it loses":        {hidden(520 * ms), blinksAt(2000 * ms), gameplay.None, gameplay.Loss},
		"hiding does not outlast a blink":  {leavesAt(1000*ms, gameplay.None), blinksAt(1200 * ms), gameplay.None, gameplay.Loss},
		"nor does stopping the camera":     {leavesAt(1000*ms, noFrame), blinksAt(1200 * ms), gameplay.None, gameplay.Loss},
		"missing frames count":             {camera{from: 1000 * ms, to: 1560 * ms}, blinksAt(3000 * ms), gameplay.None, gameplay.Loss},
		"two who hide tie":                 {leavesAt(0, noFrame), leavesAt(0, gameplay.None), gameplay.None, gameplay.Tie},
	} {
		t.Run(name, func(t *testing.T) {
			if r := stare(gametest.Start(t, Game, gameplay.Options{}, 1), c.first, c.second); r.Result != c.want || r.You != c.you {
				t.Errorf("got %+v, want %s and %s", r, c.you, c.want)
			}
		})
	}
}

func TestMomentsOutOfSightAddUp(t *testing.T) {
	g := newEyeState(0, false)
	for i, eyes := range []string{open, "none", open, open, "none", open, open} {
		g.handleFrame(eyes, time.Duration(i+1)*100*ms)
	}
	if g.fault != "" {
		t.Fatal("out after 400 ms")
	}
	if g.handleFrame("none", 800*ms); g.fault != gameplay.None {
		t.Error("not out after 500 ms")
	}
}

func TestEightFramesASecondAreEnough(t *testing.T) {
	g := newEyeState(0, false)
	for at := 125 * ms; at < roundLength; at += 125 * ms {
		g.wait(at + 250*ms)
		g.handleFrame(open, at)
	}
	if g.fault != "" {
		t.Errorf("out at %v", g.at)
	}
}

func TestASlowAndUnevenLinkChangesNoVerdict(t *testing.T) {
	gametest.Check(t, func(rt *rapid.T) {
		at := rapid.Custom(func(rt *rapid.T) time.Duration {
			return frame * time.Duration(rapid.IntRange(20, 30).Draw(rt, "frame"))
		})
		cameras := []camera{blinksAt(at.Draw(rt, "first")), blinksAt(at.Draw(rt, "second"))}
		want := stare(gametest.Start(t, Game, gameplay.Options{}, 1), cameras...)

		jitter := gameplay.Seeded(rapid.Uint64().Draw(rt, "jitter"))
		cameras[rapid.IntRange(0, 1).Draw(rt, "slow")].delay = func() time.Duration {
			return time.Duration(150+jitter.IntN(120)) * ms
		}
		if got := stare(gametest.Start(t, Game, gameplay.Options{}, 1), cameras...); got.Result != want.Result {
			rt.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

func TestHidingOrStoppingTheCameraNeverWins(t *testing.T) {
	for seed := range uint64(20) {
		m := gametest.Start(t, Game, gameplay.Options{Level: gameplay.Easy}, seed)
		for !m.Over() {
			stare(m, leavesAt(1900*ms, []string{noFrame, gameplay.None}[seed%2]))
		}
		if v := m.FirstView(); v.Result != gameplay.Loss || v.Score.Wins > 0 {
			t.Errorf("seed %d: %+v", seed, v)
		}
	}
}

func TestLeavingDoesNotUndoABlink(t *testing.T) {
	for _, kind := range []gameplay.Kind{gameplay.Pause, gameplay.Stop} {
		m := gametest.Start(t, Game, gameplay.Options{Level: gameplay.Hard}, 1)
		m.Until(gameplay.Playing)
		m.Must(gameplay.Input{Kind: gameplay.Eyes, Move: blink})
		m.Must(gameplay.Input{Kind: kind})
		if v := m.FirstView(); v.Health.You != 2 {
			t.Errorf("after a %s: %+v", kind, v)
		}
	}
}

func TestAfterNineRoundsMoreHealthWins(t *testing.T) {
	m := gametest.Start(t, Game, gameplay.Options{}, 1)
	stare(m, camera{}, blinksAt(0))
	for range 8 {
		stare(m, blinksAt(0), blinksAt(0))
	}
	if v := m.FirstView(); v.Result != gameplay.Win || *v.Health != (gameplay.Pair[int]{You: 3, Opponent: 2}) {
		t.Errorf("got %+v", v)
	}
}

func TestAPlayerCannotJustSayThatTheirEyesAreOpen(t *testing.T) {
	m := gametest.Start(t, Game, gameplay.Options{}, 1)
	m.Until(gameplay.Playing)
	if err := m.Try(gameplay.First, open); !errors.Is(err, gameplay.ErrIllegal) {
		t.Errorf("got %v", err)
	}
}

func TestKoolAIStaresLongerAtEachLevel(t *testing.T) {
	longest := 0.0
	for _, level := range []gameplay.Level{gameplay.Easy, gameplay.Classic, gameplay.Hard} {
		r := stare(gametest.Start(t, Game, gameplay.Options{Level: level}, 1), camera{})
		seconds := r.Detail.(roundDetail).Seconds
		if r.Result != gameplay.Win || r.Opponent != blink || seconds <= longest {
			t.Errorf("%s: %+v", level, r)
		}
		longest = seconds
	}
}
