package evaluate

import (
	"testing"
	"time"

	"github.com/handplay/handplay/internal/dataset"
	"github.com/handplay/handplay/vision"
)

func TestEventsAreMatchedToSpansOneToOne(t *testing.T) {
	const ms = time.Millisecond
	span := func(label string, start, end time.Duration) dataset.Span {
		return dataset.Span{Start: start * ms, End: end * ms, Label: label}
	}
	seen := func(label string, start, end, reported time.Duration) sighting {
		return sighting{vision.Gesture{Label: label, Start: start * ms, End: end * ms}, reported * ms}
	}
	got := scoreEvents([]dataset.Span{
		span("rock", 0, 500), span("rock", 500, 1000), span("none", 1000, 2000),
		span("paper", 2000, 3000), span("blink", 3000, 3100), span("blink", 3300, 3400),
	}, []sighting{
		seen("rock", 100, 400, 300),
		seen("rock", 700, 900, 900), // a repeat
		seen("scissors", 2000, 2900, 2200),
		seen("blink", 3100, 3400, 3100), // two run together
		seen("rock", 9000, 9500, 9200),  // after the labels end
	})
	if want := (Events{Clips: 1, Found: 2, Missed: 2, False: 2, MaxDelay: 300 * ms, delays: 400 * ms}); got != want || got.MeanDelay() != 200*ms {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
