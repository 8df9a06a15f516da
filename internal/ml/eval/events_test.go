package eval

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/vision"
)

func TestEventsAreMatchedToSpansOneToOne(t *testing.T) {
	ms := func(n int) time.Duration { return time.Duration(n) * time.Millisecond }
	span := func(label string, start, end int) dataset.Span {
		return dataset.Span{Start: ms(start), End: ms(end), Label: label}
	}
	seen := func(label string, start, end, reported int) reportedGesture {
		return reportedGesture{vision.Gesture{Label: label, Start: ms(start), End: ms(end)}, ms(reported), 1}
	}
	got, rows := scoreEvents([]dataset.Span{
		span("rock", 0, 500), span("rock", 500, 1000), span("none", 1000, 2000),
		span("paper", 2000, 3000), span("blink", 3000, 3100), span("blink", 3300, 3400),
	}, []reportedGesture{
		seen("rock", 100, 400, 300),
		seen("rock", 700, 900, 900), // a repeat
		seen("scissors", 2000, 2900, 2200),
		seen("blink", 3100, 3400, 3100), // two run together
		seen("rock", 9000, 9500, 9200),  // after the labels end
	})
	if want := (Events{Clips: 1, Found: 2, Missed: 2, False: 2, MaxDelay: ms(300), delays: ms(400)}); got != want || got.MeanDelay() != ms(200) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	var listed []string
	for _, p := range rows {
		listed = append(listed, fmt.Sprint(p.Time, " ", p.Truth, " ", p.Answer))
	}
	if want := []string{"0 rock rock", "0.7 none rock", "2 paper none", "2 none scissors", "3 blink blink", "3.3 blink none"}; !slices.Equal(listed, want) {
		t.Errorf("got %q, want %q", listed, want)
	}
}
