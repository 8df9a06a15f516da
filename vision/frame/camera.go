package frame

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"time"

	"gocv.io/x/gocv"
)

// The networks gain nothing from a larger frame, and every webcam has this size at its full rate.
const cameraWidth, cameraHeight = 640, 480

// OpenCamera opens the camera of that number, from 0. Read waits for a frame that it has not
// given yet and gives the newest, so a slow reader skips frames and never lags.
func OpenCamera(n int) (Source, error) {
	name, api := fmt.Sprintf("camera %d", n), gocv.VideoCaptureAny
	if n < 0 {
		return nil, fmt.Errorf("%s: cameras are numbered from 0", name)
	}
	if runtime.GOOS == "linux" {
		api = gocv.VideoCaptureV4L2
		if err := reachable(fmt.Sprintf("/dev/video%d", n)); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	var capture *gocv.VideoCapture
	err := retry(permissionWait(runtime.GOOS), func() (err error) {
		if capture, err = gocv.VideoCaptureDeviceWithAPI(n, api); err != nil {
			capture.Close()
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, errBusy)
	}
	capture.Set(gocv.VideoCaptureFrameWidth, cameraWidth)
	capture.Set(gocv.VideoCaptureFrameHeight, cameraHeight)
	return newLive(&device{name: name, capture: capture, mat: gocv.NewMat(), opened: time.Now()}, func() {})
}

// permissionWait is how long a camera that does not open is tried again. On macOS, OpenCV's first
// open fails at once while the system asks the user for permission.
func permissionWait(system string) time.Duration {
	if system == "darwin" {
		return 20 * time.Second
	}
	return 0
}

// retry calls try twice a second, until it succeeds or the wait is over.
func retry(wait time.Duration, try func() error) error {
	for deadline := time.Now().Add(wait); ; time.Sleep(time.Second / 2) {
		if err := try(); err == nil || !time.Now().Before(deadline) {
			return err
		}
	}
}

var errBusy = errors.New("busy or not allowed (close other programs that use it, and check its permission)")

// reachable tells apart the failures that OpenCV reports alike.
func reachable(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("not found: there is no %s (plug one in, or try another number)", path)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("no permission to open %s (join the video group)", path)
	case err != nil:
		return errBusy
	}
	return file.Close()
}

// A device is a camera as its driver gives it, with a queue.
type device struct {
	name    string
	works   bool // it has given a frame
	capture *gocv.VideoCapture
	mat     gocv.Mat
	opened  time.Time
}

func (d *device) Read(into *Frame) error {
	switch {
	case d.capture.Read(&d.mat) && into.setMat(d.mat) == nil:
		into.Time, d.works = time.Since(d.opened), true
		return nil
	case d.works:
		return fmt.Errorf("%s: stopped giving frames (was it unplugged?)", d.name)
	}
	// A camera in use by another program opens, and fails only when asked for a frame.
	return fmt.Errorf("%s: %w", d.name, errBusy)
}

func (d *device) Close() error { return errors.Join(d.mat.Close(), d.capture.Close()) }
