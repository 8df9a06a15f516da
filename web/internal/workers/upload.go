package workers

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/netip"
	"runtime/debug"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/protocol/report"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/perceive"
	"github.com/handplay/handplay/web/internal/guard"
	"github.com/handplay/handplay/web/internal/httpjson"
)

// MaxUploadBytes limits the picture of one request. A 48-megapixel JPEG fits.
const MaxUploadBytes = 32 << 20

const (
	maxUploads, maxUploadsPerAddress = 32, 16
	// smallBody is how much of a request is read without waiting for memory. Most pictures fit, so
	// senders of large ones cannot hold them up.
	smallBody = 1 << 20
	// bodyMemory is shared by the larger bodies, and decodeMemory by the pictures being decoded.
	// decodeMemory holds a phone's HEIC of 48 megapixels, or a progressive JPEG of 80.
	bodyMemory, decodeMemory = MaxUploadBytes, 290 << 20
	// uploadTime is how long a body may take to arrive.
	uploadTime = 30 * time.Second
	// coresPerUpload rations the processor while cameras are sending.
	coresPerUpload = 4
	// maxYield is how long an upload waits for the cameras' queue to empty.
	maxYield = time.Second
)

var (
	errUploadTooLarge = protocol.Errorf(protocol.TooLarge, "the picture is over %d MB: send a smaller one", MaxUploadBytes>>20)
	// uploadDecoder loses nothing that the recogniser would use.
	uploadDecoder = frame.Decoder{EnoughSide: perceive.MaxSide}
)

// uploadLimits are what all uploads share.
type uploadLimits struct {
	requests                guard.Quota
	bodies, decoding, cores *semaphore.Weighted
}

func newUploadLimits(cores int) *uploadLimits {
	return &uploadLimits{
		requests: guard.Quota{What: "uploads", Total: maxUploads, PerAddress: maxUploadsPerAddress},
		bodies:   semaphore.NewWeighted(bodyMemory),
		decoding: semaphore.NewWeighted(decodeMemory),
		cores:    semaphore.NewWeighted(int64(cores)),
	}
}

// ServeUpload answers a request whose body is a picture with what is in it, as its URL asks:
// see ParseQuery. The work is done outside the cameras' queue, and
// stops when the client leaves.
func (p *Pool) ServeUpload(w http.ResponseWriter, r *http.Request, client netip.Addr) {
	reading, err := p.recognizeBody(w, r, client)
	if err != nil {
		httpjson.Error(w, err)
		return
	}
	httpjson.JSON(w, report.NewFrame("upload", reading))
}

func (p *Pool) recognizeBody(w http.ResponseWriter, r *http.Request, client netip.Addr) (vision.Reading, error) {
	query, model, err := ParseQuery(p.options.Games, r.URL.RawQuery)
	if err != nil {
		return vision.Reading{}, err
	}
	recognizer, err := p.Recognizer(model)
	if err != nil {
		return vision.Reading{}, err
	}
	if r.ContentLength > MaxUploadBytes {
		return vision.Reading{}, errUploadTooLarge
	}
	release, err := p.uploads.requests.Take(client)
	if err != nil {
		w.Header().Set("Retry-After", "1")
		return vision.Reading{}, err
	}
	defer release()

	picture, err := readBody(w, r, nil, smallBody)
	if err == nil && len(picture) == smallBody {
		size := r.ContentLength
		if size < 0 { // not stated
			size = MaxUploadBytes
		}
		if err := p.uploads.bodies.Acquire(r.Context(), size); err != nil {
			return vision.Reading{}, err
		}
		defer p.uploads.bodies.Release(size)
		picture, err = readBody(w, r, picture, size+1)
	}
	if err != nil {
		return vision.Reading{}, err
	}
	return p.recognizePicture(r.Context(), picture, recognizer, query)
}

// readBody reads on from start until the body ends, or has size bytes.
func readBody(w http.ResponseWriter, r *http.Request, start []byte, size int64) ([]byte, error) {
	// A writer that has no deadlines has no network to stall on either.
	deadline := http.NewResponseController(w).SetReadDeadline
	_ = deadline(time.Now().Add(uploadTime))
	if r.ContentLength >= 0 {
		size = min(size, r.ContentLength)
	}
	body := append(make([]byte, 0, size), start...)
	for len(body) < cap(body) {
		n, err := r.Body.Read(body[len(body):cap(body)])
		if body = body[:len(body)+n]; errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, protocol.Errorf(protocol.BadFrame, "the picture did not arrive whole: %v", err)
		}
	}
	if len(body) > MaxUploadBytes {
		return nil, errUploadTooLarge
	}
	_ = deadline(time.Time{}) // or it would cancel a request that is waiting for its turn
	return body, nil
}

func (p *Pool) recognizePicture(ctx context.Context, picture []byte, recognizer *vision.Recognizer, query vision.Query) (vision.Reading, error) {
	header, err := uploadDecoder.Header(picture)
	if err != nil {
		return vision.Reading{}, pictureError(err)
	}
	if header.Memory > decodeMemory {
		return vision.Reading{}, protocol.Errorf(protocol.TooLarge, "decoding this %dx%d picture would take %d MB, and the server allows %d: send a smaller one, or a baseline JPEG",
			header.Width, header.Height, header.Memory>>20, decodeMemory>>20)
	}
	if err := p.uploads.decoding.Acquire(ctx, header.Memory); err != nil {
		return vision.Reading{}, err
	}
	defer p.uploads.decoding.Release(header.Memory)
	if header.Memory > decodeMemory/8 {
		// The collector would otherwise let earlier requests' garbage add to this one's memory, and this one's to later ones'.
		debug.FreeOSMemory()
		defer debug.FreeOSMemory()
	}
	endTurn, err := p.takeTurn(ctx)
	if err != nil {
		return vision.Reading{}, err
	}
	defer endTurn()

	var f frame.Frame
	if err := uploadDecoder.Decode(ctx, &f, picture); err != nil {
		return vision.Reading{}, pictureError(err)
	}
	if err := ctx.Err(); err != nil {
		return vision.Reading{}, err
	}
	reading, err := recognizer.Recognize(&f, query)
	reading.Resize(header.Width, header.Height)
	return reading, err
}

func pictureError(err error) error {
	if errors.Is(err, frame.ErrTooLarge) {
		return protocol.Errorf(protocol.TooLarge, "%v", err)
	}
	return protocol.Errorf(protocol.BadFrame, "%v; the body must be the picture itself, as from curl --data-binary @hand.jpg", err)
}

// takeTurn waits until an upload may use the processor. With no camera sending, each core reads an
// upload. Otherwise one core in four does, and only once the cameras' frames have been read.
func (p *Pool) takeTurn(ctx context.Context) (end func(), err error) {
	cores := int64(1)
	if p.Stats().Cameras > 0 {
		cores = int64(min(coresPerUpload, p.options.Workers))
	}
	if err := p.uploads.cores.Acquire(ctx, cores); err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for until := time.Now().Add(maxYield); len(p.queue) > 0 && time.Now().Before(until); p.mu.Lock() {
		p.mu.Unlock()
		time.Sleep(maxYield / 100)
	}
	if p.closed {
		p.uploads.cores.Release(cores)
		return nil, ErrClosed
	}
	p.workers.Add(1)
	return func() {
		p.uploads.cores.Release(cores)
		p.workers.Done()
	}, nil
}
