package studio_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/legacy"

	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/web"
)

type client struct {
	t          *testing.T
	url, token string
}

// expect makes a request, given as "METHOD PATH", and returns an answer that has the status and
// the text, and is as the OpenAPI file describes.
func (c client) expect(request string, body []byte, status int, text string) []byte {
	c.t.Helper()
	method, path, _ := strings.Cut(request, " ")
	r, err := http.NewRequestWithContext(c.t.Context(), method, c.url+path, bytes.NewReader(body))
	c.must(err)
	r.Header.Set("Authorization", "Bearer "+c.token)
	response, err := http.DefaultClient.Do(r)
	c.must(err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	c.must(err)
	if response.StatusCode != status || !bytes.Contains(answer, []byte(text)) {
		c.t.Fatalf("%s: got %d %.300s, want %d and %q", request, response.StatusCode, answer, status, text)
	}
	api, err := openAPI()
	c.must(err)
	if route, parameters, err := api.FindRoute(r); err == nil {
		c.must(openapi3filter.ValidateResponse(c.t.Context(), &openapi3filter.ResponseValidationInput{
			RequestValidationInput: &openapi3filter.RequestValidationInput{Request: r, PathParams: parameters, Route: route},
			Status:                 status, Header: response.Header, Body: io.NopCloser(bytes.NewReader(answer)),
		}))
	} else if status == http.StatusOK {
		c.t.Errorf("%s is not in the OpenAPI file: %v", request, err)
	}
	return answer
}

var openAPI = sync.OnceValues(func() (routers.Router, error) {
	api, err := openapi3.NewLoader().LoadFromFile("../../openapi.yaml")
	if err != nil {
		return nil, err
	}
	return legacy.NewRouter(api)
})

func (c client) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// serve starts a server whose store holds "boxes", which reads red as rock and knows no hands.
func serve(t *testing.T) (owner client, store *models.Store, home string) {
	t.Helper()
	owner, home = client{t: t, token: "secret"}, t.TempDir()
	store = models.StoreIn(home)
	boxes, err := modelstore.Load(store, filepath.Join(fixture.Root(t), "internal", "modelstore", "testdata", "detector.onnx"))
	owner.must(err)
	defer boxes.Close()
	owner.must(store.Add("boxes", boxes.File()))

	s, err := web.New(web.Options{
		Recognizer: modelstore.OpenBuiltin,
		Models:     store, DataDir: home, Token: owner.token,
	})
	owner.must(err)
	t.Cleanup(s.Close)
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	owner.url = server.URL
	return owner, store, home
}

// record begins a take, and returns the request that offers it a frame.
func (c client) record(label string) string {
	c.t.Helper()
	var begun struct{ Take string }
	c.must(json.Unmarshal(c.expect("POST /v1/studio/takes?label="+label, nil, http.StatusOK, "take"), &begun))
	return "POST /v1/studio/frames?take=" + begun.Take
}

func TestEveryRouteNeedsTheToken(t *testing.T) {
	stranger, _, _ := serve(t)
	stranger.token = "guess"
	for _, request := range []string{
		"GET /v1/models", "POST /v1/models/boxes/use", "GET /v1/studio/examples", "GET /v1/studio/examples/rock/1.jpg",
		"DELETE /v1/studio/examples/rock", "POST /v1/studio/takes?label=rock", "POST /v1/studio/frames", "POST /v1/studio/training",
		"DELETE /v1/models/boxes", "POST /v1/studio/undo/1",
	} {
		stranger.expect(request, nil, http.StatusUnauthorized, "token")
	}
}

func TestTryingAModelChangesNoGameAndSwitchingDoes(t *testing.T) {
	owner, store, _ := serve(t)
	scissors := fixture.JPEG(t, "scissors")
	owner.expect("POST /v1/studio/frames?model=boxes", scissors, http.StatusOK, `"label":"none"`)
	owner.expect("POST /v1/recognize?game=rps", scissors, http.StatusOK, `"label":"scissors"`)

	owner.expect("POST /v1/models/boxes/use", nil, http.StatusOK, `"current":"boxes"`)
	owner.expect("POST /v1/recognize?game=rps", scissors, http.StatusOK, `"label":"none"`)
	owner.expect("POST /v1/studio/frames?model=builtin", scissors, http.StatusOK, `"label":"scissors"`)

	path, err := store.Path("boxes")
	owner.must(err)
	owner.must(os.WriteFile(filepath.Join(filepath.Dir(path), "broken.onnx"), []byte("no model"), 0o644))
	owner.expect("POST /v1/models/broken/use", nil, http.StatusBadRequest, "not an ONNX file")
	owner.expect("POST /v1/models/missing/use", nil, http.StatusNotFound, "no such model")
	owner.expect("POST /v1/studio/frames?model="+path, scissors, http.StatusNotFound, "no such model")
	owner.expect("GET /v1/models", nil, http.StatusOK, `"current":"boxes"`)
}

func TestOnlyNewPicturesOfAHandInATakeAreStored(t *testing.T) {
	owner, _, home := serve(t)
	rock := fixture.JPEG(t, "rock")
	owner.expect("POST /v1/studio/frames", rock, http.StatusOK, `"label":"rock"`)
	owner.expect("GET /v1/studio/examples", nil, http.StatusOK, `"examples":[]`)
	owner.expect("POST /v1/studio/takes?label=..", nil, http.StatusBadRequest, "cannot be a label")
	owner.expect("POST /v1/studio/takes?label=blink", nil, http.StatusBadRequest, "eyes")

	earlier, offer := owner.record("paper"), owner.record("My+Fist")
	owner.expect(earlier, rock, http.StatusOK, `"verdict":"over"`)
	owner.expect(offer, rock, http.StatusOK, `"verdict":"kept","kept":1`)
	owner.expect(offer, rock, http.StatusOK, `"kept":1`)
	owner.expect(offer, fixture.JPEG(t, "gone"), http.StatusOK, `"verdict":"unseen"`)
	owner.expect(offer, []byte("no picture"), http.StatusBadRequest, "bad_frame")
	owner.expect(offer, make([]byte, 600<<10), http.StatusRequestEntityTooLarge, "512 KB")
	owner.expect("GET /v1/studio/examples", nil, http.StatusOK, `[{"label":"my_fist","files":["take-`)

	owner.must(os.WriteFile(filepath.Join(home, "private.jpg"), rock, 0o644))
	owner.expect("GET /v1/studio/examples/my_fist/..%2F..%2Fprivate.jpg", nil, http.StatusNotFound, "no such example")
	owner.expect("DELETE /v1/studio/examples/%2E%2E", nil, http.StatusNotFound, "no such example")
	owner.expect("DELETE /v1/studio/examples/my_fist", nil, http.StatusOK, `"examples":[]`)
}

func TestOneModelIsTrainedAtATimeAndStoppingStoresNothing(t *testing.T) {
	owner, store, _ := serve(t)
	const train = "POST /v1/studio/training?name="
	owner.expect(train+"mine", nil, http.StatusBadRequest, "record some first")
	owner.expect(owner.record("fist"), fixture.JPEG(t, "rock"), http.StatusOK, `"kept":1`)
	owner.expect(train+"builtin", nil, http.StatusBadRequest, "choose another name")
	owner.expect(train+"mine&base=missing", nil, http.StatusNotFound, "no such model")
	owner.expect("POST /v1/models/boxes/use", nil, http.StatusOK, "boxes")
	owner.expect(train+"boxes", nil, http.StatusBadRequest, "is the model in use")

	owner.expect(train+"mine", nil, http.StatusOK, `"running":true`)
	owner.expect(train+"other", nil, http.StatusTooManyRequests, "mine is still being trained")
	owner.expect("DELETE /v1/studio/training", nil, http.StatusOK, `"running":false`)
	if names, err := store.Names(); len(names) != 1 {
		t.Errorf("the store holds %v, %v; want only boxes", names, err)
	}
}

// undo returns the request that undoes the deletion with this answer.
func (c client) undo(answer []byte) string {
	c.t.Helper()
	var deletion struct{ Undo string }
	c.must(json.Unmarshal(answer, &deletion))
	return "POST /v1/studio/undo/" + deletion.Undo
}

func TestADeletedPictureLeavesTheDiskAndTheCacheAndCanBeBroughtBack(t *testing.T) {
	owner, _, home := serve(t)
	picture, path := fixture.JPEG(t, "rock"), filepath.Join(home, "examples", "rock", "1.jpg")
	var f frame.Frame
	owner.must(f.Decode(picture))
	// The first release named a picture's cache entry in this way too.
	pixels := sha256.Sum256(f.Pix)
	key := sha256.Sum256(fmt.Append(pixels[:], f.Width))
	entry := filepath.Join(home, "cache", "landmarks-1", hex.EncodeToString(key[:16]))
	for _, file := range []string{path, entry} {
		owner.must(errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, picture, 0o600)))
	}

	undo := owner.undo(owner.expect("DELETE /v1/studio/examples/rock/1.jpg", nil, http.StatusOK, `"examples":[]`))
	for _, file := range []string{path, entry} {
		if _, err := os.Stat(file); err == nil {
			t.Errorf("%s is still there", file)
		}
	}
	owner.expect(undo, nil, http.StatusOK, "1.jpg")
	if restored, err := os.ReadFile(path); err != nil || !bytes.Equal(restored, picture) {
		t.Errorf("the picture did not come back whole: %v", err)
	}
	owner.expect(undo, nil, http.StatusNotFound, "nothing to undo")
}

func TestAModelCanBeDeletedAndBroughtBackUnlessItIsInUse(t *testing.T) {
	owner, _, _ := serve(t)
	undo := owner.undo(owner.expect("DELETE /v1/models/boxes", nil, http.StatusOK, "undo"))
	owner.expect("POST /v1/models/boxes/use", nil, http.StatusNotFound, "no such model")
	owner.expect(undo, nil, http.StatusOK, "")
	owner.expect("POST /v1/models/boxes/use", nil, http.StatusOK, `"current":"boxes"`)
	owner.expect("DELETE /v1/models/boxes", nil, http.StatusBadRequest, "in use")
	owner.expect("DELETE /v1/models/builtin", nil, http.StatusBadRequest, "cannot be deleted")
}

func TestATakeKeepsItsTimingUntilItsPicturesAreDeleted(t *testing.T) {
	owner, _, home := serve(t)
	offer := owner.record("wave")
	for range 3 {
		owner.expect(offer, fixture.JPEG(t, "wave"), http.StatusOK, `"kept":1`)
	}
	pictures, _ := filepath.Glob(filepath.Join(home, "examples", "wave", "*.jpg"))
	track, err := dataset.ReadTiming(dataset.TimingFile(pictures[0]))
	if err != nil || len(track) != 3 || track[2].Hand == nil || track[2].Time <= track[0].Time {
		t.Errorf("got %d frames and %v", len(track), err)
	}
	owner.expect("DELETE /v1/studio/examples/wave", nil, http.StatusOK, `"examples":[]`)
	if _, err := os.Stat(filepath.Dir(pictures[0])); err == nil {
		t.Error("something of the take is left")
	}
}
