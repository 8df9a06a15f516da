package eye

import (
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/report"
	"github.com/handplay/handplay/internal/seat"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/web/internal/reply"
)

// MaxUploadBytes limits the picture of one request. A 48-megapixel JPEG fits.
const MaxUploadBytes = 32 << 20

const (
	// maxUploads bounds the memory that requests hold, and their places in the queue.
	maxUploads = 16
	// uploadTime keeps a stalled request from holding one of those places.
	uploadTime = 30 * time.Second
)

var errUploadTooLarge = protocol.Errorf(protocol.TooLarge, "the picture is over %d MB: send a smaller one", MaxUploadBytes>>20)

// ServeHTTP answers a request whose body is a picture with what is in it,
// narrowed to the labels of the game that its query names, if any.
func (p *Pool) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	reading, err := p.recognizeBody(w, r)
	if err != nil {
		reply.Error(w, err)
		return
	}
	reply.JSON(w, report.NewFrame("upload", reading))
}

func (p *Pool) recognizeBody(w http.ResponseWriter, r *http.Request) (vision.Reading, error) {
	query, err := seat.QueryFor(r.URL.Query().Get("game"))
	if err != nil {
		return vision.Reading{}, protocol.Errorf(protocol.BadSettings, "%v", err)
	}
	select {
	case p.uploads <- struct{}{}:
		defer func() { <-p.uploads }()
	default:
		w.Header().Set("Retry-After", "1")
		return vision.Reading{}, protocol.Errorf(protocol.ServerFull, "the server takes %d pictures at once: try again", maxUploads)
	}
	picture, err := readBody(w, r)
	if err != nil {
		return vision.Reading{}, err
	}

	u := &upload{recognizer: p.recognizer, query: query, picture: picture, done: make(chan struct{})}
	p.mu.Lock()
	err = p.enqueue(u)
	p.mu.Unlock()
	if err != nil {
		return vision.Reading{}, err
	}
	<-u.done
	return u.reading, u.err
}

func readBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	if r.ContentLength > MaxUploadBytes {
		return nil, errUploadTooLarge
	}
	// A writer that has no deadlines has no network to stall on either.
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(uploadTime))
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxUploadBytes))
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		return nil, errUploadTooLarge
	case err != nil:
		return nil, protocol.Errorf(protocol.BadFrame, "the picture did not arrive whole: %v", err)
	}
	return body, nil
}

// upload is one picture's turn with a worker.
type upload struct {
	recognizer *vision.Recognizer
	query      vision.Query
	picture    []byte

	done    chan struct{}
	reading vision.Reading
	err     error
}

func (u *upload) run(*frame.Frame) {
	defer close(u.done)
	// A frame of its own, or the worker would keep a photograph's worth of memory.
	var f frame.Frame
	switch err := f.Decode(u.picture); {
	case errors.Is(err, frame.ErrTooLarge):
		u.err = protocol.Errorf(protocol.TooLarge, "%v", err)
	case err != nil:
		u.err = protocol.Errorf(protocol.BadFrame, "%v; the body must be the picture itself, as from curl --data-binary @hand.jpg", err)
	default:
		u.reading, u.err = u.recognizer.Recognize(&f, u.query)
	}
}
