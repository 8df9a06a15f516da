package frame

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/handplay/handplay/vision/frame/internal/ffmpeg"
)

// The ways in which a picture or a video can be bad. Errors wrap them, with the detail.
var (
	ErrEmpty       = errors.New("the file is empty")
	ErrUnsupported = errors.New("unsupported format")
	ErrDamaged     = errors.New("truncated or damaged")
	ErrTooLarge    = errors.New("too large")
	ErrNoVideo     = ffmpeg.ErrNoVideo
)

// open opens a regular file that has something in it, and returns its size.
func open(path string) (*os.File, int64, error) {
	// Looking first keeps a named pipe from blocking the open.
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, 0, err
	case info.IsDir():
		return nil, 0, errors.New("is a folder, not a file")
	case !info.Mode().IsRegular():
		return nil, 0, errors.New("not a regular file")
	case info.Size() == 0:
		return nil, 0, ErrEmpty
	}
	file, err := os.Open(path)
	return file, info.Size(), err
}

// named puts a file's name before an error, once.
func named(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
