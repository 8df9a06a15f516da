package frame

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/handplay/handplay/vision/frame/internal/container"
	"github.com/handplay/handplay/vision/frame/internal/ffmpeg"
)

// A Source gives frames in order of time. It is for one goroutine at a time.
type Source interface {
	// Read fills a frame, reusing its pixels. It returns io.EOF after the last.
	Read(into *Frame) error
	Close() error
}

// usualInterval spaces the frames of a video that has no timestamps.
const usualInterval = time.Second / 30

// IsVideo reports whether a file's name is that of a video.
func IsVideo(path string) bool {
	return hasExtension(path, ".mp4", ".m4v", ".mov", ".3gp", ".webm", ".mkv", ".avi", ".ogv",
		".mpg", ".mpeg", ".mts", ".m2ts", ".wmv", ".flv", ".y4m")
}

type video struct {
	path      string
	decoder   *ffmpeg.Decoder
	truncated bool
	frames    int
	origin    time.Duration // the first frame's timestamp
	last      time.Duration
}

// OpenVideo opens a video file. Its frames come as a video player shows them: upright, deinterlaced
// and with square pixels. Their size may change on the way. Each has the time that the file gives
// it; no frame rate or count is trusted. A truncated file gives the frames that it has and then
// ErrDamaged in place of io.EOF. Errors name the file. Decoding runs a little ahead of the reader.
func OpenVideo(path string) (Source, error) {
	v := &video{path: path}
	if err := v.open(); err != nil {
		return nil, named(path, err)
	}
	return readAhead(v), nil
}

func (v *video) open() error {
	file, size, err := open(v.path)
	if err != nil {
		return err
	}
	defer file.Close()
	// FFmpeg would also play a text file, or follow a playlist to wherever it points.
	state := container.Inspect(file, size)
	if state == container.Unknown {
		return fmt.Errorf("%w (save the video as MP4, MOV, WebM, MKV or AVI)", ErrUnsupported)
	}
	v.truncated = state == container.Truncated
	if v.decoder, err = ffmpeg.Open(v.path, Decoder{}.checkPixels); err != nil && v.truncated {
		return v.cutShort()
	}
	return err
}

func (v *video) Read(into *Frame) error {
	width, height, err := v.decoder.Next()
	if err == nil {
		into.resize(width, height)
		err = v.decoder.CopyPixels(into.Pix)
	}
	switch {
	case err == nil:
		into.Time = v.nextTime()
		return nil
	case !errors.Is(err, io.EOF):
	case v.truncated:
		err = v.cutShort()
	case v.frames == 0:
		err = fmt.Errorf("%w video: no frame can be decoded", ErrDamaged)
	default:
		return io.EOF
	}
	return named(v.path, err)
}

// nextTime returns the time from the first frame to the one just decoded. It always advances, also
// where timestamps are missing or start again.
func (v *video) nextTime() time.Duration {
	stamp, known := v.decoder.Time()
	at := stamp - v.origin
	switch {
	case v.frames == 0:
		at, v.origin = 0, stamp
	case !known || at < v.last:
		at = v.last + cmp.Or(v.last/time.Duration(max(v.frames-1, 1)), usualInterval)
	case at == v.last:
		at += time.Microsecond
	}
	v.last = at
	v.frames++
	return at
}

func (v *video) cutShort() error {
	if v.frames == 0 {
		return fmt.Errorf("%w video: it ends too soon (copy it again)", ErrDamaged)
	}
	return fmt.Errorf("%w video: it breaks off after %.1f s (copy it again)", ErrDamaged, v.last.Seconds())
}

func (v *video) Close() error {
	v.decoder.Close()
	return nil
}
