package frame

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"

	"gocv.io/x/gocv"
)

// codecs lists what to try for each kind of file. Not every FFmpeg has an H.264 encoder.
var codecs = map[string][]string{
	".mp4": {"avc1", "mp4v"},
	".m4v": {"avc1", "mp4v"},
	".mov": {"avc1", "mp4v"},
	".mkv": {"H264", "FMP4"},
	".avi": {"MJPG"},
}

// A Writer writes frames to a video file at a steady rate, whatever their own times.
type Writer struct {
	path string
	fps  float64
	out  *gocv.VideoWriter // opened by the first frame, which sets the size
	size image.Point
}

// CreateVideo starts an MP4, MOV, MKV or AVI file, as its name says.
func CreateVideo(path string, fps float64) (*Writer, error) {
	if codecs[strings.ToLower(filepath.Ext(path))] == nil {
		return nil, named(path, fmt.Errorf("%w (end the name with .mp4, .mov, .mkv or .avi)", ErrUnsupported))
	}
	if !(fps > 0) {
		return nil, named(path, fmt.Errorf("cannot write %v frames a second", fps))
	}
	// OpenCV does not say why a file cannot be made.
	if err := os.WriteFile(path, nil, 0o666); err != nil {
		return nil, named(path, err)
	}
	return &Writer{path: path, fps: fps}, nil
}

// Write adds a frame. One whose size is not the first one's is scaled to fit, between black bars.
func (w *Writer) Write(f *Frame) (err error) {
	if !f.whole() {
		return named(w.path, errNoPixels)
	}
	if w.out == nil {
		if err := w.start(image.Pt(f.Width, f.Height)); err != nil {
			return named(w.path, err)
		}
	}
	letterbox(f, w.size).withMat(func(m gocv.Mat) { err = w.out.Write(m) })
	if err != nil {
		return named(w.path, err)
	}
	return nil
}

func letterbox(f *Frame, size image.Point) *Frame {
	if size == image.Pt(f.Width, f.Height) {
		return f
	}
	fitted := New(max(1, min(size.X, f.Width*size.Y/f.Height)), max(1, min(size.Y, f.Height*size.X/f.Width)))
	f.scaleInto(fitted)
	box, row := New(size.X, size.Y), fitted.Width*channels
	left, top := (size.X-fitted.Width)/2, (size.Y-fitted.Height)/2
	for y := range fitted.Height {
		copy(box.Pix[((top+y)*size.X+left)*channels:], fitted.Pix[y*row:][:row])
	}
	return box
}

func (w *Writer) start(size image.Point) error {
	path, err := filepath.Abs(w.path)
	if err != nil {
		return err
	}
	for _, codec := range codecs[strings.ToLower(filepath.Ext(path))] {
		out, err := gocv.VideoWriterFileWithAPI(path, gocv.VideoCaptureFFmpeg, codec, w.fps, size.X, size.Y, true)
		if err != nil {
			return err
		}
		if out.IsOpened() {
			w.out, w.size = out, size
			return nil
		}
		out.Close()
	}
	return errors.New("this build of OpenCV has no encoder for it (try .avi)")
}

// Close finishes the file. One that was given no frame is removed.
func (w *Writer) Close() error {
	if w.out != nil {
		out := w.out
		*w = Writer{}
		return out.Close()
	}
	if path := w.path; path != "" {
		*w = Writer{}
		return os.Remove(path)
	}
	return nil
}
