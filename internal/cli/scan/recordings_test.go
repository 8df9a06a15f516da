package scan

import (
	"testing"

	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision/frame"
)

func TestRealBrowserAndPhoneRecordingsReadToTheEnd(t *testing.T) {
	for name, want := range map[string][3]int{
		"format-chrome-mediarecorder.webm":  {640, 480, 185},
		"format-firefox-mediarecorder.webm": {640, 480, 240},
		"format-iphone-rotated.mov":         {480, 640, 25},
	} {
		video, err := frame.OpenVideo(fixture.Shared(t, "check/video/"+name))
		if err != nil {
			t.Fatal(err)
		}
		var got [3]int
		fixture.Each(t, video, func(f *frame.Frame) { got = [3]int{f.Width, f.Height, got[2] + 1} })
		if got != want {
			t.Errorf("%s: got width, height and frames %v, want %v", name, got, want)
		}
	}
}
