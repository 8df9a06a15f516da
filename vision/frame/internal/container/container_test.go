package container

import (
	"strings"
	"testing"
)

const (
	mp4 = "\x00\x00\x00\x0cftypisom\x00\x00\x00\x08moov\x00\x00\x00\x0cmdat1234"
	// A header, then a segment and a cluster of unknown length, and one block.
	liveWebM = "\x1a\x45\xdf\xa3\x80" + "\x18\x53\x80\x67\x01\xff\xff\xff\xff\xff\xff\xff" + "\x1f\x43\xb6\x75\xff" + "\xa3\x841234"
)

func inspect(file string) State { return Inspect(strings.NewReader(file), int64(len(file))) }

func TestLengthsShowWhetherAllIsThere(t *testing.T) {
	for file, want := range map[string]State{
		mp4:                         Whole,
		mp4 + "a phone's own notes": Whole,
		mp4[:len(mp4)-1]:            Truncated,
		mp4[:12]:                    Truncated,
		liveWebM + "\xa3":           Whole,
		liveWebM:                    Whole,
		liveWebM[:len(liveWebM)-1]:  Truncated,
		"#EXTM3U\nclip.ts\n":        Unknown,
	} {
		if got := inspect(file); got != want {
			t.Errorf("%q: got state %d, want %d", file, got, want)
		}
	}
}

func FuzzInspect(f *testing.F) {
	f.Add(mp4)
	f.Add(liveWebM)
	f.Fuzz(func(t *testing.T, file string) {
		if inspect(file) != Unknown && inspect(file+"more") == Unknown {
			t.Error("a longer file is no longer a video")
		}
	})
}
