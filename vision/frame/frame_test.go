package frame_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
	"pgregory.net/rapid"

	"github.com/handplay/handplay/vision/frame"
)

// card is a picture whose corners, in reading order, are red, green, blue and white.
func card() *frame.Frame {
	f := frame.New(64, 48)
	colours := [][]byte{{0, 0, 255}, {0, 255, 0}, {255, 0, 0}, {255, 255, 255}}
	for i := range f.Width * f.Height {
		copy(f.Pix[3*i:], colours[i%64/32+i/64/24*2])
	}
	return f
}

func wantCorners(t *testing.T, f *frame.Frame, want string) {
	t.Helper()
	var got []byte
	for _, y := range []int{f.Height / 4, f.Height * 3 / 4} {
		for _, x := range []int{f.Width / 4, f.Width * 3 / 4} {
			p := f.Pix[3*(y*f.Width+x):]
			got = append(got, "KBGCRMYW"[p[0]>>7|p[1]>>7<<1|p[2]>>7<<2])
		}
	}
	if string(got) != want {
		t.Errorf("corners are %s, want %s", got, want)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err, want error, name string) {
	t.Helper()
	if !errors.Is(err, want) || strings.Count(err.Error(), "/"+name+":") != 1 || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v, want one line with %q and %q", err, name, want)
	}
}

func file(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, data, 0o600))
	return path
}

func contents(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// stderrOf returns what do writes on the process's standard error, from C as well as Go.
func stderrOf(t *testing.T, do func()) string {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	must(t, err)
	defer log.Close()
	saved, err := unix.Dup(unix.Stderr)
	must(t, err)
	defer unix.Close(saved)
	must(t, unix.Dup2(int(log.Fd()), unix.Stderr))
	do()
	must(t, unix.Dup2(saved, unix.Stderr))
	return string(contents(t, log.Name()))
}

func TestFrameSurvivesAnImageAndTwoMirrors(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := frame.New(rapid.IntRange(1, 9).Draw(t, "width"), rapid.IntRange(1, 9).Draw(t, "height"))
		f.Pix = rapid.SliceOfN(rapid.Byte(), len(f.Pix), len(f.Pix)).Draw(t, "pixels")
		if got := frame.FromImage(f.Image()).Mirrored().Mirrored(); got.Width != f.Width || !bytes.Equal(got.Pix, f.Pix) {
			t.Errorf("got %v, want %v", got, f)
		}
	})
}

func TestShrunkKeepsShapeContentAndTime(t *testing.T) {
	f := card()
	f.Time = time.Second
	small := f.Shrunk(16)
	if small.Width != 16 || small.Height != 12 || small.Time != time.Second {
		t.Errorf("got %dx%d at %v", small.Width, small.Height, small.Time)
	}
	wantCorners(t, small, "RGBW")
	if f.Shrunk(100).Width != 64 {
		t.Error("a small frame was enlarged")
	}
}
