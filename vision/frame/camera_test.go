package frame

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// A ticker is a camera that gives a frame every 10 ms until it is unplugged.
type ticker struct {
	left   int
	now    time.Duration
	closed bool
}

func (c *ticker) Read(into *Frame) error {
	if c.left == 0 {
		return errNoPixels
	}
	time.Sleep(10 * time.Millisecond)
	c.left--
	c.now += 10 * time.Millisecond
	into.resize(1, 1)
	into.Time = c.now
	return nil
}

func (c *ticker) Close() error {
	c.closed = true
	return nil
}

func TestSlowReaderGetsTheNewestFrameAndNeverOneTwice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		device := &ticker{left: 1000}
		camera, err := newLive(device, func() {})
		if err != nil {
			t.Fatal(err)
		}
		time.Sleep(95 * time.Millisecond)
		var f Frame
		for _, want := range []time.Duration{100 * time.Millisecond, 110 * time.Millisecond} {
			if err := camera.Read(&f); err != nil || f.Time != want {
				t.Errorf("got the frame at %v and %v, want %v", f.Time, err, want)
			}
		}
		if err := errors.Join(camera.Close(), camera.Close()); err != nil || !device.closed {
			t.Errorf("closing: %v", err)
		}
		if err := camera.Read(&f); !errors.Is(err, io.EOF) {
			t.Errorf("after closing: %v", err)
		}
	})
}

func TestCameraFailuresAreNamed(t *testing.T) {
	if _, err := OpenCamera(9999); err == nil || !strings.HasPrefix(err.Error(), "camera 9999: ") {
		t.Errorf("a missing camera gave %v", err)
	}
	_, busy := newLive(&ticker{}, func() {})
	camera, unplugged := newLive(&ticker{left: 2}, func() {})
	if unplugged != nil {
		t.Fatal(unplugged)
	}
	defer camera.Close()
	for unplugged == nil {
		unplugged = camera.Read(new(Frame))
	}
	if !errors.Is(busy, errNoPixels) || !errors.Is(unplugged, errNoPixels) {
		t.Errorf("got %v and %v, want the device's own errors", busy, unplugged)
	}
}

func TestOnMacOSACameraIsTriedAgainWhileTheUserIsAskedForPermission(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		allowedIn := func(wait time.Duration) func() error {
			at := time.Now().Add(wait)
			return func() error {
				if time.Now().Before(at) {
					return errBusy
				}
				return nil
			}
		}
		if err := retry(permissionWait("darwin"), allowedIn(10*time.Second)); err != nil {
			t.Errorf("allowed after 10 s: %v", err)
		}
		if retry(permissionWait("darwin"), allowedIn(time.Hour)) == nil || retry(permissionWait("linux"), allowedIn(time.Second)) == nil {
			t.Error("a camera that stays closed was waited for")
		}
	})
}
