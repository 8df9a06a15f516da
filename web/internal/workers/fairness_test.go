package workers

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/player"
	"github.com/handplay/handplay/vision"
)

const (
	frameTime = time.Second / 30
	// goAt is when the first "Go!" is called.
	goAt = 1600 * ms
)

// link is a player at the end of a simulated network.
type link struct {
	shows         func(at time.Duration) string
	delay, jitter time.Duration
	// claims, if set, gives the capture time that a liar puts on a frame.
	claims func(at time.Duration) time.Duration

	clock  Clock
	driver *player.Driver
}

// firstRound plays a game between two links, through their clocks and seats, on a simulated clock.
func firstRound(t *rapid.T, name string, links [2]*link) gameplay.Round {
	type arrival struct {
		link         *link
		captured, at time.Duration
	}
	var arrivals []arrival
	for _, l := range links {
		l.clock.RoundTrip(2 * l.delay)
		var last time.Duration
		for captured := time.Duration(0); captured < 6*time.Second; captured += frameTime {
			jitter := time.Duration(rapid.Int64Range(0, int64(l.jitter)).Draw(t, "jitter"))
			if captured == 0 {
				jitter = 0 // as some frame in the lobby will have had none
			}
			last = max(last, captured+l.delay+jitter) // a socket keeps order
			arrivals = append(arrivals, arrival{l, captured, last})
		}
	}
	slices.SortStableFunc(arrivals, func(a, b arrival) int { return int(a.at - b.at) })

	game, err := games.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	host, err := gameplay.Start(game, gameplay.Options{Cameras: [2]bool{true, true}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range links {
		l.driver = player.NewDriver(func(in gameplay.Input) {
			in.At = host.Now()
			_ = host.Play(in)
		})
	}
	for _, a := range arrivals {
		l, claimed := a.link, a.captured
		if l.claims != nil {
			claimed = l.claims(a.captured)
		}
		host.Advance(a.at)
		l.driver.SetPrompts(noon, host.View(gameplay.Seat(slices.Index(links[:], l))).Prompt())
		captured := l.clock.Map(time.Hour+claimed, noon.Add(a.at))
		l.driver.HandleReading(vision.Reading{Time: captured.Sub(noon), Label: l.shows(a.captured)}, captured)
	}
	return host.Rounds(gameplay.First, 0)[0]
}

// during shows one label for a span of time, and another outside it.
func during(label string, from, length time.Duration, otherwise string) func(time.Duration) string {
	return func(at time.Duration) string {
		if at >= from && at < from+length {
			return label
		}
		return otherwise
	}
}

func near(shows func(time.Duration) string) *link {
	return &link{shows: shows, delay: 10 * ms, jitter: 5 * ms}
}

func far(shows func(time.Duration) string) *link {
	return &link{shows: shows, delay: 160 * ms, jitter: 60 * ms}
}

func blinksAt(at time.Duration) func(time.Duration) string {
	return during("blink", at, 100*ms, "open")
}

func TestADistantPlayerGetsTheSameThrowRead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		opens := goAt + time.Duration(rapid.IntRange(0, 300).Draw(t, "opens"))*ms
		throw := during("paper", opens, 300*ms, "rock")
		if round := firstRound(t, "rps", [2]*link{near(throw), far(throw)}); round.You != "paper" || round.Opponent != "paper" {
			t.Fatalf("%+v", round)
		}
	})
}

func TestADistantPlayerGetsTheSameBlinkOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const nearBlinks = goAt + time.Second
		later := rapid.SampledFrom([]time.Duration{-140 * ms, -50 * ms, 0, 50 * ms, 140 * ms}).Draw(t, "later")
		want := map[time.Duration]gameplay.Result{-140 * ms: gameplay.Win, 140 * ms: gameplay.Loss}[later]
		round := firstRound(t, "staring", [2]*link{near(blinksAt(nearBlinks)), far(blinksAt(nearBlinks + later))})
		if round.Result != cmp.Or(want, gameplay.Tie) {
			t.Fatalf("%+v", round)
		}
	})
}

func TestWhoBlinksFirstCannotWinByLyingAboutWhen(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const blinks = goAt + time.Second
		from := time.Duration(rapid.Int64Range(0, int64(blinks)).Draw(t, "from"))
		by := time.Duration(rapid.Int64Range(-int64(time.Hour), int64(time.Hour)).Draw(t, "by"))
		liar := near(blinksAt(blinks))
		liar.claims = func(at time.Duration) time.Duration {
			if at >= from {
				return at + by
			}
			return at
		}
		if round := firstRound(t, "staring", [2]*link{liar, far(blinksAt(blinks + gameplay.Hold))}); round.Result != gameplay.Loss {
			t.Fatalf("%+v", round)
		}
	})
}
