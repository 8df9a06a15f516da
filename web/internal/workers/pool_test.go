package workers

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
)

var handOnly = vision.Query{Senses: vision.Hand}

func newPool(t *testing.T, options Options) *Pool {
	t.Helper()
	recognizer, err := vision.Open(vision.Options{})
	if err != nil {
		t.Fatal(err)
	}
	options.Games = games.All()
	p := NewPool(recognizer, options)
	t.Cleanup(func() {
		p.Close()
		recognizer.Close()
	})
	return p
}

func open(t *testing.T, p *Pool, deliver func(Result)) *Camera {
	t.Helper()
	c, err := p.Open(handOnly, deliver)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func blank(t *testing.T, width, height int) []byte {
	t.Helper()
	jpeg, err := frame.New(width, height).JPEG(50)
	if err != nil {
		t.Fatal(err)
	}
	return jpeg
}

func offer(t *testing.T, c *Camera, seq uint32) {
	t.Helper()
	if err := c.Offer(Frame{Stamp: protocol.Millis(seq), Captured: noon.Add(time.Duration(seq) * 33 * ms), Picture: blank(t, 64, 48)}); err != nil {
		t.Fatal(err)
	}
}

func TestABusyWorkerTakesCamerasInTurnAndOnlyTheirNewestFrames(t *testing.T) {
	p := newPool(t, Options{Workers: 1})
	results, resume := make(chan string, 20), make(chan struct{})
	camera := func(name string) *Camera {
		return open(t, p, func(r Result) {
			results <- fmt.Sprint(name, r.Stamp)
			<-resume
		})
	}
	greedy, modest, gone := camera("greedy"), camera("modest"), camera("gone")

	offer(t, greedy, 1)
	got := []string{<-results}
	for seq := range uint32(9) {
		offer(t, greedy, 2+seq)
	}
	offer(t, gone, 1)
	offer(t, modest, 1)
	gone.Close()
	close(resume)
	got = append(got, <-results, <-results)
	p.Close()

	if want := []string{"greedy1", "modest1", "greedy10"}; !slices.Equal(got, want) || len(results) > 0 {
		t.Errorf("got %v and %d more, want %v", got, len(results), want)
	}
	if stats := p.Stats(); stats.Frames != 3 || stats.Dropped != 8 || stats.Cameras != 2 {
		t.Errorf("stats are %+v", stats)
	}
}

func TestOnlyCamerasThatSendFramesCountTowardsTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, Options{MaxCameras: 1})
		first, second := open(t, p, discard), open(t, p, discard)
		offer(t, first, 1)
		_, late := p.Open(handOnly, nil)
		if err := second.Offer(Frame{Picture: blank(t, 64, 48)}); !errors.Is(err, ErrFull) || !errors.Is(late, ErrFull) {
			t.Errorf("beside a camera that sends, got %v and %v", err, late)
		}
		time.Sleep(idleAfter + ms)
		offer(t, second, 1)
		second.Close()
		offer(t, first, 2)
	})
}

func discard(Result) {}

// crowd has n new cameras send at a rate for 4 s, on a pool whose one worker takes 10 ms for a
// frame. It returns those that were not refused.
func crowd(p *Pool, n int, perSecond float64) (kept []*Camera) {
	for range n {
		if c, err := p.Open(handOnly, discard); err == nil {
			kept = append(kept, c)
		}
	}
	for range int(4 * perSecond) {
		time.Sleep(time.Duration(float64(time.Second) / perSecond))
		p.mu.Lock()
		p.cost = 10 * ms
		kept = slices.DeleteFunc(kept, func(c *Camera) bool { return p.admit(c, time.Now()) != nil })
		p.mu.Unlock()
	}
	return kept
}

func TestCamerasAreAdmittedByTheWorkThatTheyBring(t *testing.T) {
	for name, c := range map[string]struct {
		cameras   int
		perSecond float64
		kept      int
		room      bool
	}{
		"silent":        {64, 0, 64, true},
		"nearly silent": {64, 0.5, 64, true},
		"a few players": {9, 15, 9, true},
		"a rush":        {40, 15, 10, false}, // 85 frames a second, at 8 each
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := newPool(t, Options{Workers: 1})
				kept := crowd(p, c.cameras, c.perSecond)
				if _, err := p.Open(handOnly, nil); len(kept) != c.kept || (err == nil) != c.room {
					t.Errorf("%d were kept, and one more gets %v; want %d and room %v", len(kept), err, c.kept, c.room)
				}
				time.Sleep(idleAfter + ms)
				if _, err := p.Open(handOnly, nil); err != nil || p.Stats().Cameras != 0 {
					t.Errorf("once all are idle, got %v and %+v", err, p.Stats())
				}
			})
		})
	}
}

func TestRatesFallAsPlayersCome(t *testing.T) {
	for players, want := range map[int]int{1: 30, 3: 28, 5: 17, 10: 8} {
		synctest.Test(t, func(t *testing.T) {
			first := crowd(newPool(t, Options{Workers: 1}), players, 15)[0]
			if got := first.advisedRate(); got != min(want, idleRate) {
				t.Errorf("of %d players, one at ease is asked for %d frames a second", players, got)
			}
			if first.SetFullRate(true); first.advisedRate() != want {
				t.Errorf("of %d players, one in a throw is asked for %d frames a second, want %d", players, first.advisedRate(), want)
			}
		})
	}
}

func TestFramesPastALimitAreRefused(t *testing.T) {
	results := make(chan Result, 1)
	c := open(t, newPool(t, Options{}), func(r Result) { results <- r })
	small := blank(t, 64, 48)
	for name, refused := range map[string]struct {
		picture []byte
		want    error
	}{
		"too many bytes":  {append(slices.Clone(small), make([]byte, MaxFrameBytes)...), ErrTooLarge},
		"too many pixels": {blank(t, 2000, 1100), ErrTooLarge},
		"a GIF":           {[]byte("GIF89a\x01\x00\x01\x00\x00\x00\x00"), ErrNotPicture},
		"garbage":         {[]byte("hello"), ErrNotPicture},
	} {
		if err := c.Offer(Frame{Picture: refused.picture}); !errors.Is(err, refused.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}

	whole := fixture.JPEG(t, "rock")
	if err := c.Offer(Frame{Picture: whole[:len(whole)/2]}); err != nil || !errors.Is((<-results).Err, ErrNotPicture) {
		t.Errorf("half a picture was not refused when it was read: %v", err)
	}
	for sent := 0; !errors.Is(c.Offer(Frame{}), ErrTooFast); sent++ {
		if sent > 1e6 {
			t.Fatal("a flood is never refused")
		}
	}
}

func TestABurstOfCostlyFramesDoesNotFillTheServer(t *testing.T) {
	p := newPool(t, Options{Workers: 2})
	p.mu.Lock()
	defer p.mu.Unlock()
	for range 1000 {
		p.recordCost(4 * ms)
	}
	for range 20 {
		p.recordCost(30 * ms)
	}
	if share := p.share(36); share < playableRate {
		t.Errorf("36 players would get %d frames a second each", share)
	}
}
