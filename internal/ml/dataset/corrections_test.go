package dataset

import (
	"reflect"
	"testing"
	"time"
)

func TestACorrectionOfAVideoChangesOneSpan(t *testing.T) {
	spans := []Span{{0, time.Second, "rock"}, {time.Second, 2 * time.Second, "rock"}, {2 * time.Second, 3 * time.Second, "rock"}}
	s := Set{Items: []Item{{Name: "a/clip.mp4", Spans: spans}}}
	corrections, err := parseCorrections(FormatCorrections([]Correction{
		{File: "clip.mp4", Label: "paper", Time: new(1500 * time.Millisecond)}, {File: "clip.mp4", Label: Exclude, Time: new(2 * time.Second)},
	}))
	if err != nil || s.correct(corrections) != nil {
		t.Fatal(err)
	}
	if want := []Span{spans[0], {time.Second, 2 * time.Second, "paper"}}; !reflect.DeepEqual(s.Items[0].Spans, want) || spans[1].Label != "rock" {
		t.Errorf("got %v", s.Items[0].Spans)
	}
}

func FuzzCorrections(f *testing.F) {
	f.Add("file;label;time\nrock/1.jpg;Paper;\n\"a;b.mp4\";exclude;1,5\n")
	f.Fuzz(func(t *testing.T, text string) {
		corrections, _ := parseCorrections(text)
		for _, c := range corrections {
			if c.Label == "" || c.Time != nil && *c.Time < 0 {
				t.Errorf("got %+v", c)
			}
		}
	})
}
