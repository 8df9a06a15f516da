package frame

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"time"

	"github.com/handplay/handplay/vision/frame/internal/ffmpeg"
)

// How long a stream that has dropped is left before it is opened again: at first, and at most.
const firstRetry, slowestRetry = time.Second / 4, 4 * time.Second

// OpenReader opens a video that arrives in order, as on standard input. No frame is dropped. A Read
// that is waiting for input returns when ctx is done. Errors start with the name.
func OpenReader(ctx context.Context, name string, r io.Reader) (Source, error) {
	v := &pipedVideo{video: video{path: name}, release: func() {}}
	if !isAtStartOfFile(r) {
		r, v.release = interruptible(ctx, r)
	}
	var err error
	if v.decoder, err = ffmpeg.OpenReader(r, Decoder{}.checkPixels); err != nil {
		v.release()
		return nil, fmt.Errorf("%s: %w, or a video that is not made for streaming: %s", name, ErrUnsupported, pipeHint)
	}
	return v, nil
}

// interruptible returns a reader of r's bytes, whose Read returns when ctx is done or release is called.
func interruptible(ctx context.Context, r io.Reader) (_ io.Reader, release func()) {
	output, input := io.Pipe()
	go func() {
		_, err := io.Copy(input, r)
		input.CloseWithError(err)
	}()
	detach := context.AfterFunc(ctx, func() { output.Close() })
	return output, func() {
		detach()
		output.Close()
	}
}

// isAtStartOfFile reports whether r is a whole file and not a pipe. An index at its end can then be read first.
func isAtStartOfFile(r io.Reader) bool {
	file, ok := r.(io.Seeker)
	if !ok {
		return false
	}
	offset, err := file.Seek(0, io.SeekCurrent)
	return err == nil && offset == 0
}

const pipeHint = "send MPEG-TS, Matroska or MJPEG, as from ffmpeg -i clip.mp4 -f matroska -"

type pipedVideo struct {
	video
	release func()
}

func (v *pipedVideo) Read(into *Frame) error {
	err := v.video.Read(into)
	if errors.Is(err, ErrDamaged) {
		return fmt.Errorf("%w (an MP4 may have its index at the end: %s)", err, pipeHint)
	}
	return err
}

func (v *pipedVideo) Close() error {
	v.release()
	return v.video.Close()
}

// ParseURL returns s as the address of an RTSP or HTTP stream, or nil if it is not one.
func ParseURL(s string) *url.URL {
	if u, err := url.Parse(s); err == nil && u.Host != "" && slices.Contains([]string{"rtsp", "rtsps", "http", "https"}, u.Scheme) {
		return u
	}
	return nil
}

// OpenURL opens an RTSP or HTTP stream, and reads it until ctx is done. A live one gives its newest
// frame, as a camera does. When it drops, dropped is told why, and it is opened again until it is
// back. A video of a stated length is read as a file is. No error shows the URL's password.
func OpenURL(ctx context.Context, u *url.URL, dropped func(error)) (Source, error) {
	s := &stream{url: u, dropped: dropped}
	s.ctx, s.stop = context.WithCancel(ctx)
	if err := s.connect(); err != nil {
		s.stop()
		return nil, err
	}
	if s.finite = !s.video.decoder.IsLive(); s.finite {
		return s, nil
	}
	return newLive(s, s.stop)
}

// A stream is a URL, and its present connection.
type stream struct {
	ctx     context.Context
	stop    context.CancelFunc
	url     *url.URL
	dropped func(error)
	finite  bool

	video     *video
	connected time.Duration // the time of this connection's first frame
	began     time.Time     // when the very first frame came
	last      time.Duration
}

func (s *stream) connect() error {
	decoder, err := ffmpeg.OpenURL(s.ctx, s.url.String(), Decoder{}.checkPixels)
	if err != nil {
		return named(s.url.Redacted(), err)
	}
	s.video = &video{path: s.url.Redacted(), decoder: decoder}
	return nil
}

func (s *stream) Read(into *Frame) error {
	err := s.video.Read(into)
	if broke := s.video.decoder.Broke(); errors.Is(err, io.EOF) && (broke != nil || !s.finite) {
		err = named(s.video.path, cmp.Or(broke, errors.New("the stream has ended")))
	}
	if s.finite || err != nil && s.began.IsZero() {
		return err
	}
	if err != nil {
		if err := s.reconnect(into, err); err != nil {
			return err
		}
	}
	s.began = cmp.Or(s.began, time.Now())
	if now := time.Since(s.began); s.video.frames == 1 || !s.video.decoder.IsTimed() {
		s.connected = max(now, s.last) - into.Time
	}
	into.Time += s.connected
	s.last = into.Time
	return nil
}

// reconnect returns once a new connection has given a frame, or with io.EOF when the stream is closed.
func (s *stream) reconnect(into *Frame, cause error) error {
	if s.ctx.Err() == nil {
		s.dropped(cause)
	}
	for wait := firstRetry; ; wait = min(2*wait, slowestRetry) {
		s.disconnect()
		select {
		case <-s.ctx.Done():
			return io.EOF
		case <-time.After(wait):
		}
		if s.connect() == nil && s.video.Read(into) == nil {
			return nil
		}
	}
}

func (s *stream) disconnect() {
	if s.video != nil {
		s.video.Close()
		s.video = nil
	}
}

func (s *stream) Close() error {
	s.stop()
	s.disconnect()
	return nil
}
