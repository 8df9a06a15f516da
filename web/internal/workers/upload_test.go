package workers

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"image/png"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	xdraw "golang.org/x/image/draw"

	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision/frame"
)

type answer struct {
	Label string
	Hands []struct{ Landmarks [][3]float64 }
	Error protocol.Error
}

func upload(ctx context.Context, t *testing.T, p *Pool, client, query string, body io.Reader) (status int, a answer) {
	w := httptest.NewRecorder()
	p.ServeUpload(w, httptest.NewRequestWithContext(ctx, http.MethodPost, "/v1/recognize"+query, body), netip.MustParseAddr(client))
	if err := json.Unmarshal(w.Body.Bytes(), &a); err != nil {
		t.Error(err)
	}
	return w.Code, a
}

func TestAnUploadIsAnsweredWithWhatIsInIt(t *testing.T) {
	p := newPool(t, Options{})
	post := func(query string, body io.Reader) (int, answer) { return upload(t.Context(), t, p, "::1", query, body) }

	scissors := fixture.JPEG(t, "scissors")
	if status, a := post("?game=rps", bytes.NewReader(scissors)); status != http.StatusOK || a.Label != "scissors" || len(a.Hands[0].Landmarks) != 21 {
		t.Errorf("got %d, %+v", status, a)
	}
	if _, a := post("?game=slapjack", bytes.NewReader(scissors)); a.Label == "scissors" {
		t.Error("the game did not narrow the labels")
	}
	// The header of a 16-bit PNG of 10,000 by 8,000 pixels.
	const deep = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x27\x10\x00\x00\x1f\x40\x10\x06\x00\x00\x00\x7d\xdc\x5d\xa6\x00\x00\x00\x00IDAT"
	for name, c := range map[string]struct {
		query string
		body  io.Reader
		want  protocol.Code
	}{
		"no such game":    {"?game=chess", bytes.NewReader(scissors), protocol.BadSettings},
		"no body":         {"", nil, protocol.BadFrame},
		"not a picture":   {"", strings.NewReader("hello"), protocol.BadFrame},
		"too many bytes":  {"", io.MultiReader(bytes.NewReader(make([]byte, MaxUploadBytes+1))), protocol.TooLarge},
		"too much memory": {"", strings.NewReader(deep), protocol.TooLarge},
	} {
		if status, a := post(c.query, c.body); status/100 != 4 || a.Error.Code != c.want {
			t.Errorf("%s: got %d, %+v", name, status, a.Error)
		}
	}
}

func TestALargeUploadsLandmarksAreInItsOwnPixels(t *testing.T) {
	const scale = 6
	p, small := newPool(t, Options{}), fixture.Picture(t, "paper").Image()
	large := image.NewRGBA(image.Rect(0, 0, scale*small.Rect.Dx(), scale*small.Rect.Dy()))
	xdraw.NearestNeighbor.Scale(large, large.Rect, small, small.Rect, xdraw.Src, nil)
	jpeg, err := frame.FromImage(large).JPEG(90)
	var lossless bytes.Buffer
	if err != nil || (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&lossless, large) != nil {
		t.Fatal(err)
	}
	_, want := upload(t.Context(), t, p, "::1", "", bytes.NewReader(fixture.JPEG(t, "paper")))
	for name, picture := range map[string][]byte{"JPEG": append(jpeg, make([]byte, smallBody)...), "PNG": lossless.Bytes()} {
		_, got := upload(t.Context(), t, p, "::1", "", bytes.NewReader(picture))
		if got.Label != "paper" || math.Abs(got.Hands[0].Landmarks[0][0]/scale-want.Hands[0].Landmarks[0][0]) > 8 {
			t.Errorf("%s: got %+v, want %d times %+v", name, got, scale, want)
		}
	}
}

func TestAWaitingUploadEndsWithItsRequestAndHoldsUpNoCamera(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, Options{Workers: 1})
		endTurn, err := p.takeTurn(t.Context()) // an upload that is slow to decode
		if err != nil {
			t.Fatal(err)
		}
		defer endTurn()
		ctx, leave := context.WithCancel(t.Context())
		answered := make(chan answer)
		go func() {
			_, a := upload(ctx, t, p, "::1", "", bytes.NewReader(fixture.JPEG(t, "rock")))
			answered <- a
		}()
		synctest.Wait()

		results := make(chan Result, 1)
		offer(t, open(t, p, func(r Result) { results <- r }), 1)
		if r := <-results; r.Err != nil {
			t.Error(r.Err)
		}
		leave()
		if a := <-answered; a.Label != "" || p.uploads.requests.Open() != 0 {
			t.Errorf("the upload went on: %+v", a)
		}
	})
}

func TestStalledUploadsFromOneAddressKeepNobodyElseOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t, Options{})
		var stalled sync.WaitGroup
		defer stalled.Wait()
		never, sender := io.Pipe()
		defer sender.Close()
		for range maxUploadsPerAddress {
			stalled.Go(func() {
				upload(t.Context(), t, p, "192.0.2.1", "", io.MultiReader(bytes.NewReader(make([]byte, smallBody)), never))
			})
		}
		synctest.Wait()
		for client, want := range map[string]int{"192.0.2.1": http.StatusServiceUnavailable, "192.0.2.2": http.StatusOK} {
			if status, a := upload(t.Context(), t, p, client, "", bytes.NewReader(fixture.JPEG(t, "rock"))); status != want {
				t.Errorf("%s got %d and %+v, want %d", client, status, a, want)
			}
		}
	})
}
