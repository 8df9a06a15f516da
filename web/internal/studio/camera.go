package studio

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/handplay/handplay/internal/ml/capture"
	"github.com/handplay/handplay/internal/ml/label"
	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/protocol/report"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/web/internal/workers"
)

var errClosed = protocol.Errorf(protocol.Unavailable, "the server is stopping")

// A camera reads the owner's camera. Its recogniser is its own, so that trying a model changes
// nobody's game.
type camera struct {
	mu         sync.Mutex
	closed     bool
	recognizer *vision.Recognizer // nil until the first frame
	stream     *vision.Stream
	opened     time.Time // the zero of its frames' times
	model      models.Revision

	take   *capture.Take
	takeID string
}

// load puts the camera on a model of the store. It needs v.mu.
func (v *camera) load(store *models.Store, name string) error {
	revision, err := store.Revision(name) // which also keeps a request from naming a file
	if err != nil {
		return modelError(err)
	}
	switch {
	case v.closed:
		return errClosed
	case v.recognizer == nil:
		r, err := modelstore.Open(store, name)
		if err != nil {
			return modelError(err)
		}
		v.recognizer, v.stream, v.opened = r, r.NewStream(vision.Query{}), time.Now()
	case revision != v.model:
		m, err := modelstore.Load(store, name)
		if err != nil {
			return modelError(err)
		}
		if err := v.recognizer.Use(m); err != nil {
			return errors.Join(err, m.Close())
		}
	}
	v.model = revision
	return nil
}

func (v *camera) close() {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.recognizer != nil && !v.closed {
		v.recognizer.Close()
	}
	v.closed = true
}

// beginTake starts a recording, and ends any other. The page counts in.
func (s *Studio) beginTake(r *http.Request, follower *modelstore.Follower) (any, error) {
	name, err := label.Normalize(r.URL.Query().Get("label"))
	if err != nil {
		return nil, protocol.Errorf(protocol.BadName, "%v", err)
	}
	if gesture.Needs(name) == gesture.Eyes {
		return nil, protocol.Errorf(protocol.BadName, "%s is kept for the eyes, which are not taught: choose another name", name)
	}
	v := &s.camera
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.recognizer == nil {
		if err := v.load(follower.Store(), models.BuiltinName); err != nil {
			return nil, err
		}
	}
	enough, _ := strconv.Atoi(r.URL.Query().Get("enough")) // without it, the take goes on while frames come
	take, err := capture.Begin(v.recognizer, capture.Options{Label: name, Dir: string(s.examplesDir), Enough: enough})
	if err != nil {
		return nil, err
	}
	v.take, v.takeID = take, rand.Text()
	return map[string]string{"take": v.takeID, "label": name}, nil
}

// A frameAnswer is the answer to a frame.
type frameAnswer struct {
	Reading protocol.Reading `json:"reading"`
	Verdict capture.Verdict  `json:"verdict,omitempty"` // in a take
	Kept    int              `json:"kept"`
}

// readFrame reads a frame with the model that the request names, and offers it to the take that it names.
func (s *Studio) readFrame(r *http.Request, follower *modelstore.Follower) (any, error) {
	f, err := decode(r)
	if err != nil {
		return nil, err
	}
	query := r.URL.Query()
	v := &s.camera
	v.mu.Lock()
	defer v.mu.Unlock()
	if err := v.load(follower.Store(), cmp.Or(query.Get("model"), follower.Current(), models.BuiltinName)); err != nil {
		return nil, err
	}
	f.Time = time.Since(v.opened)

	answer := frameAnswer{Verdict: capture.Over}
	reading := vision.Reading{Label: gesture.None, Width: f.Width, Height: f.Height}
	switch query.Get("take") {
	case "":
		answer.Verdict = ""
		reading, err = v.stream.Read(f)
	case v.takeID:
		var status capture.Status
		if status, err = v.take.Offer(f); status.Verdict != capture.Over {
			reading = status.Reading
		}
		answer.Verdict, answer.Kept = status.Verdict, v.take.Count(capture.Kept)
	}
	answer.Reading = report.NewReading(reading, report.Shares)
	return answer, err
}

func decode(r *http.Request) (*frame.Frame, error) {
	picture, err := io.ReadAll(io.LimitReader(r.Body, workers.MaxFrameBytes+1))
	if len(picture) > workers.MaxFrameBytes {
		return nil, protocol.Errorf(protocol.TooLarge, "a frame may have up to %d KB", workers.MaxFrameBytes>>10)
	}
	var f frame.Frame
	if err == nil {
		err = frame.Decoder{MaxPixels: workers.MaxFramePixels}.Decode(r.Context(), &f, picture)
	}
	if err != nil {
		return nil, protocol.Errorf(protocol.BadFrame, "%v", err)
	}
	return &f, nil
}
