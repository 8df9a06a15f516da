package eval

import (
	"bytes"
	"testing"

	"github.com/handplay/handplay/vision/frame"
)

func TestConditionsChangeACopy(t *testing.T) {
	pixels := []byte{0, 0, 200, 100, 100, 100}
	for name, want := range map[string][]byte{
		"mirrored": {100, 100, 100, 0, 0, 200},
		"gray":     {60, 60, 60, 100, 100, 100},
		"dim":      {0, 0, 70, 35, 35, 35},
		"blurred":  {0, 0, 200, 50, 50, 150},
	} {
		found, err := FindConditions([]string{name})
		if err != nil {
			t.Fatal(err)
		}
		f := &frame.Frame{Pix: bytes.Clone(pixels), Width: 2, Height: 1}
		if got := found[0].apply(f); !bytes.Equal(got.Pix, want) || !bytes.Equal(f.Pix, pixels) {
			t.Errorf("%s: got %v, want %v; the original is now %v", name, got.Pix, want, f.Pix)
		}
	}
}
