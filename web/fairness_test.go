package web_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/web"
)

const slowLink, jitter = 150 * time.Millisecond, 40 * time.Millisecond

// film streams what a script shows at each time, from one time to another on the match's clock.
// The camera's own clock is skewed, as every camera's is.
func (c *client) film(epoch time.Time, from, to time.Duration, fps int, skew func(time.Duration) time.Duration, script func(time.Duration) []byte) {
	for at := from; at < to; at += time.Second / time.Duration(fps) {
		time.Sleep(time.Until(epoch.Add(at)))
		c.frame(protocol.Camera, protocol.ToMillis(at+skew(at)), script(at))
	}
}

func honest(time.Duration) time.Duration { return time.Hour }

// switchAt is a script of two pictures.
func switchAt(when time.Duration, before, after []byte) func(time.Duration) []byte {
	return func(at time.Duration) []byte {
		if at < when {
			return before
		}
		return after
	}
}

// begin starts a match of two cameras, and returns its first view and when its clock read zero.
func begin(near, far *client) (gameplay.View, time.Time) {
	for _, c := range []*client{far, near} {
		c.send(protocol.Request{Type: protocol.TypeCamera, On: true})
		c.settle()
		c.ready()
	}
	first := near.next(protocol.TypeView)
	return first.game, first.at.Add(-first.Now.Duration())
}

func (c *client) firstRound() *gameplay.Round {
	c.t.Helper()
	return c.until("a round", func(m message) bool { return m.game.Last != nil }).game.Last
}

// If what the others are sent is the same to the byte and the nanosecond whatever a player throws,
// then nothing in it can give the throw away.
func TestNothingOnTheWireDependsOnAMoveUntilBothAreLocked(t *testing.T) {
	pictures := map[string][]byte{"rock": fixture.JPEG(t, "rock"), "paper": fixture.JPEG(t, "paper")}
	for _, pace := range []string{"beat", "throw"} {
		overheard := map[string]string{}
		for move, picture := range pictures {
			synctest.Test(t, func(t *testing.T) {
				s := simulate(t, web.Options{Recognizer: openRecognizer})
				ada, bob, eve := s.join(friend("rps", pace, "")), s.join(friend("rps", pace, "")), s.join(friend("rps", pace, ""))
				_, epoch := begin(ada, bob)
				synctest.Wait()
				time.Sleep(time.Second)
				ada.film(epoch, time.Second, 2400*time.Millisecond, 10, honest, func(time.Duration) []byte {
					ada.frame(protocol.Relay, 0, picture[:len(picture)/8])
					return picture
				})
				time.Sleep(time.Millisecond)
				locked := time.Now()
				bob.move("scissors")

				var wire strings.Builder
				for _, c := range []*client{bob, eve} {
					round := c.firstRound()
					contains(t, round.You+" and "+round.Opponent, move)
					for _, m := range c.heard {
						if m.at.After(epoch) && m.at.Before(locked) {
							fmt.Fprintf(&wire, "%v %s\n", m.at.Sub(epoch), m.raw)
						}
					}
				}
				overheard[move] = wire.String()
			})
		}
		contains(t, overheard["rock"], `"locked":{"you":false,"opponent":true}`)
		expect(t, "what was overheard by "+pace, overheard["rock"], overheard["paper"])
	}
}

func TestASlowLinkGetsTheSameThrowRead(t *testing.T) {
	rock, paper := fixture.JPEG(t, "rock"), fixture.JPEG(t, "paper")
	for _, opening := range []time.Duration{0, 200 * time.Millisecond, 600 * time.Millisecond} {
		synctest.Test(t, func(t *testing.T) {
			s := simulate(t, web.Options{Recognizer: openRecognizer})
			near, far := s.join(friend("rps", "beat", "")), s.behind(slowLink, jitter).join(friend("rps", "beat", ""))
			view, epoch := begin(near, far)
			goAt := view.Ask.From.Duration()
			var cameras sync.WaitGroup
			for _, c := range []*client{near, far} {
				cameras.Go(func() { c.film(epoch, goAt/2, goAt+time.Second, 15, honest, switchAt(goAt+opening, rock, paper)) })
			}
			cameras.Wait()
			want := "paper"
			if goAt+opening > view.Ask.To.Duration() {
				want = "rock"
			}
			round := near.firstRound()
			expect(t, fmt.Sprint("throws of a hand that opens after ", opening), [2]string{round.You, round.Opponent}, [2]string{want, want})
		})
	}
}

// starer returns a maker of scripts in which the eyes shut at some time. As from a live camera, no
// frame is the same as the last.
func starer(t *testing.T) func(until time.Duration) func(time.Duration) []byte {
	var open [][]byte
	fixture.Each(t, fixture.Source(t, fixture.Steps("open")...), func(f *frame.Frame) {
		data, err := f.JPEG(85)
		if err != nil {
			t.Fatal(err)
		}
		open = append(open, data)
	})
	shut := fixture.JPEG(t, "blink")
	return func(until time.Duration) func(time.Duration) []byte {
		return func(at time.Duration) []byte {
			return switchAt(until, open[int(at/(time.Second/fixture.FPS))%len(open)], shut)(at)
		}
	}
}

func TestAFrozenCameraLosesAStaringContestAndIsToldWhy(t *testing.T) {
	staresUntil, still := starer(t), fixture.JPEG(t, "open")
	synctest.Test(t, func(t *testing.T) {
		s := simulate(t, web.Options{Recognizer: openRecognizer})
		live, frozen := s.join(friend("staring", "", "")), s.join(friend("staring", "", ""))
		_, epoch := begin(live, frozen)
		var cameras sync.WaitGroup
		cameras.Go(func() { live.film(epoch, time.Second, 3*time.Second, 15, honest, staresUntil(2500*time.Millisecond)) })
		cameras.Go(func() {
			frozen.film(epoch, time.Second, 3*time.Second, 15, honest, func(time.Duration) []byte { return still })
		})
		cameras.Wait()
		round := live.firstRound()
		expect(t, "the live player's result", round.Result, gameplay.Win)
		expect(t, "the frozen player's move", round.Opponent, gameplay.None)
		for frozen.next(protocol.TypeReading).Reading.Reason != "frozen" {
			continue
		}
	})
}

func TestBlinksAreOrderedByCaptureTimeAndLyingGainsNothing(t *testing.T) {
	fixture.Slow(t)
	staresUntil := starer(t)
	const blink, later = 2 * time.Second, 2*time.Second + 190*time.Millisecond
	postdated := func(at time.Duration) time.Duration {
		if at >= blink {
			return honest(at) + 5*time.Second
		}
		return honest(at)
	}
	for name, c := range map[string]struct {
		near, far time.Duration
		farClock  func(time.Duration) time.Duration
		want      gameplay.Result // for the near player
	}{
		"the far blink is first, and arrives too late to seem so": {later, blink, honest, gameplay.Win},
		"both blink at once":                   {blink, blink, honest, gameplay.Tie},
		"the near blink is first":              {blink, later, honest, gameplay.Loss},
		"the far player dates a blink forward": {later, blink, postdated, gameplay.Win},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := simulate(t, web.Options{Recognizer: openRecognizer})
				near, far := s.join(friend("staring", "", "")), s.behind(slowLink, jitter).join(friend("staring", "", ""))
				_, epoch := begin(near, far)
				var cameras sync.WaitGroup
				cameras.Go(func() {
					near.film(epoch, 600*time.Millisecond, 2600*time.Millisecond, 15, honest, staresUntil(c.near))
				})
				cameras.Go(func() {
					far.film(epoch, 600*time.Millisecond, 2600*time.Millisecond, 15, c.farClock, staresUntil(c.far))
				})
				cameras.Wait()
				expect(t, "result", near.firstRound().Result, c.want)
			})
		})
	}
}
