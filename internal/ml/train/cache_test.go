package train

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
)

func TestCachedLandmarksBelongToTheirNetworksAndCanBeForgotten(t *testing.T) {
	home := t.TempDir()
	other := t.TempDir()
	for _, name := range []string{"face.onnx", "body.onnx"} {
		if err := os.WriteFile(filepath.Join(other, name), []byte("another network"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	picture, computed := frame.New(4, 4), 0
	read := func(networks string, want int) {
		t.Helper()
		r, err := vision.Open(vision.Options{Networks: networks})
		if err != nil {
			t.Fatal(err)
		}
		defer r.Close()
		got, err := cached(cacheFor(home, r), pictureKey(picture), func() (int, error) { computed++; return computed, nil })
		if err != nil || got != want {
			t.Errorf("got result %d and %v, want result %d", got, err, want)
		}
	}
	read("", 1)
	read(other, 2)
	read("", 1)
	if err := Uncache(home, picture); err != nil {
		t.Fatal(err)
	}
	read("", 3)
	read(other, 4)
}
