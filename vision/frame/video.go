package frame

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"time"

	"gocv.io/x/gocv"

	"github.com/handplay/handplay/vision/frame/internal/container"
)

// A Source gives frames in order of time. It is for one goroutine at a time.
type Source interface {
	// Read fills a frame, reusing its pixels. It returns io.EOF after the last.
	Read(into *Frame) error
	Close() error
}

const (
	// Properties of OpenCV's that gocv does not name.
	captureOrientationAuto gocv.VideoCaptureProperties = 49
	captureThreads         gocv.VideoCaptureProperties = 70

	// Up to this size one thread decodes faster than the networks read, and more only cost memory.
	oneThreadPixels = 1280 * 720
	maxThreads      = 4

	// usualInterval spaces the frames of a video whose timestamps do not advance.
	usualInterval = time.Second / 30
)

// IsVideo reports whether a file's name is that of a video.
func IsVideo(path string) bool {
	return hasExtension(path, ".mp4", ".m4v", ".mov", ".3gp", ".webm", ".mkv", ".avi", ".ogv",
		".mpg", ".mpeg", ".mts", ".m2ts", ".wmv", ".flv", ".y4m")
}

type video struct {
	path      string
	capture   *gocv.VideoCapture
	mat       gocv.Mat
	truncated bool
	frames    int
	last      time.Duration
}

// OpenVideo opens a video file. Its frames come upright, each with the time that the file gives it;
// no frame rate or count is trusted. A truncated file gives the frames that it has and then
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

	if err := v.start(1); err != nil {
		return err
	}
	width, height := int(v.capture.Get(gocv.VideoCaptureFrameWidth)), int(v.capture.Get(gocv.VideoCaptureFrameHeight))
	if width*height > oneThreadPixels {
		v.capture.Close()
		if err := (Decoder{}).admit(width, height); err != nil {
			return err
		}
		if err := v.start(min(runtime.GOMAXPROCS(0), maxThreads)); err != nil {
			return err
		}
	}
	v.mat = gocv.NewMat()
	return nil
}

func (v *video) start(threads int) error {
	// FFmpeg takes a relative name with a colon in it for a URL.
	path, err := filepath.Abs(v.path)
	if err != nil {
		return err
	}
	v.capture, err = gocv.VideoCaptureFileWithAPIParams(path, gocv.VideoCaptureFFmpeg,
		[]gocv.VideoCaptureProperties{captureThreads, gocv.VideoCaptureProperties(threads)})
	if err != nil {
		v.capture.Close()
		if v.truncated {
			return v.cutShort()
		}
		return ErrNoVideo
	}
	v.capture.Set(captureOrientationAuto, 1)
	return nil
}

func (v *video) Read(into *Frame) error {
	if !v.capture.Read(&v.mat) || into.setMat(v.mat) != nil {
		switch {
		case v.truncated:
			return named(v.path, v.cutShort())
		case v.frames == 0:
			return named(v.path, fmt.Errorf("%w video: no frame can be decoded", ErrDamaged))
		}
		return io.EOF
	}
	at := time.Duration(v.capture.Get(gocv.VideoCapturePosMsec) * float64(time.Millisecond)).Round(time.Microsecond)
	switch {
	case v.frames == 0:
		at = max(at, 0)
	case at == v.last:
		at += time.Microsecond
	case at < v.last:
		at = v.last + usualInterval
	}
	into.Time, v.last = at, at
	v.frames++
	return nil
}

func (v *video) cutShort() error {
	if v.frames == 0 {
		return fmt.Errorf("%w video: it ends too soon (copy it again)", ErrDamaged)
	}
	return fmt.Errorf("%w video: it breaks off after %.1f s (copy it again)", ErrDamaged, v.last.Seconds())
}

func (v *video) Close() error { return errors.Join(v.mat.Close(), v.capture.Close()) }
