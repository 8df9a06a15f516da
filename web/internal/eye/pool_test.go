package eye

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/handplay/handplay/internal/fixture"
	"github.com/handplay/handplay/internal/protocol"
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
	if err := c.Offer(Shot{Seq: seq, Captured: noon.Add(time.Duration(seq) * 33 * ms), Picture: blank(t, 64, 48)}); err != nil {
		t.Fatal(err)
	}
}

func TestABusyWorkerTakesCamerasInTurnAndOnlyTheirNewestFrames(t *testing.T) {
	p := newPool(t, Options{Workers: 1})
	results, resume := make(chan string, 20), make(chan struct{})
	camera := func(name string) *Camera {
		return open(t, p, func(r Result) {
			results <- fmt.Sprint(name, r.Seq)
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

func TestANewCameraIsRefusedUntilAnotherLeaves(t *testing.T) {
	p := newPool(t, Options{MaxCameras: 1})
	first := open(t, p, nil)
	if _, err := p.Open(handOnly, nil); !errors.Is(err, ErrFull) {
		t.Errorf("got %v", err)
	}
	first.Close()
	first.Close()
	open(t, p, nil)
	if _, err := p.Open(handOnly, nil); !errors.Is(err, ErrFull) {
		t.Errorf("closing twice freed two places: %v", err)
	}
}

func TestRatesFallAsCamerasComeUntilTheServerIsFull(t *testing.T) {
	p := newPool(t, Options{Workers: 1})
	p.mu.Lock()
	p.cost = 10 * ms // so that there are 85 frames a second to share
	p.mu.Unlock()

	first := open(t, p, nil)
	if got := first.advice(); got != easyRate {
		t.Errorf("at ease it is asked for %d frames a second", got)
	}
	first.Hurry(true)
	var rates []int
	for err := error(nil); err == nil; _, err = p.Open(handOnly, nil) {
		rates = append(rates, first.advice())
	}
	if want := []int{30, 30, 28, 21, 17, 14, 12, 10, 9, 8}; !slices.Equal(rates, want) {
		t.Errorf("rates are %v, want %v", rates, want)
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
		"garbage":         {[]byte("hello"), ErrNotPicture},
	} {
		if err := c.Offer(Shot{Picture: refused.picture}); !errors.Is(err, refused.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}

	whole := fixture.JPEG(t, "rock")
	if err := c.Offer(Shot{Picture: whole[:len(whole)/2]}); err != nil || !errors.Is((<-results).Err, ErrNotPicture) {
		t.Errorf("half a picture was not refused when it was read: %v", err)
	}
	for sent := 0; !errors.Is(c.Offer(Shot{}), ErrTooFast); sent++ {
		if sent > 1e6 {
			t.Fatal("a flood is never refused")
		}
	}
}

func TestAnUploadIsAnsweredWithWhatIsInIt(t *testing.T) {
	p := newPool(t, Options{})
	post := func(query string, body io.Reader) (status int, answer struct {
		Label string
		Hands []struct{ Landmarks [][3]float32 }
		Error protocol.Error
	},
	) {
		w := httptest.NewRecorder()
		p.ServeHTTP(w, httptest.NewRequest(http.MethodPost, "/v1/recognize"+query, body))
		if err := json.Unmarshal(w.Body.Bytes(), &answer); err != nil {
			t.Fatal(err)
		}
		return w.Code, answer
	}

	scissors := fixture.JPEG(t, "scissors")
	if status, a := post("?game=rps", bytes.NewReader(scissors)); status != http.StatusOK || a.Label != "scissors" || len(a.Hands[0].Landmarks) != 21 {
		t.Errorf("got %d, %+v", status, a)
	}
	if _, a := post("?game=slapjack", bytes.NewReader(scissors)); a.Label == "scissors" {
		t.Error("the game did not narrow the labels")
	}
	for name, c := range map[string]struct {
		query string
		body  io.Reader
		want  protocol.Code
	}{
		"no such game":  {"?game=chess", bytes.NewReader(scissors), protocol.BadSettings},
		"no body":       {"", nil, protocol.BadFrame},
		"not a picture": {"", strings.NewReader("hello"), protocol.BadFrame},
		"too large":     {"", io.MultiReader(bytes.NewReader(make([]byte, MaxUploadBytes+1))), protocol.TooLarge},
	} {
		if status, a := post(c.query, c.body); status/100 != 4 || a.Error.Code != c.want {
			t.Errorf("%s: got %d, %+v", name, status, a.Error)
		}
	}
}
