package report

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/handplay/handplay/vision"
)

func TestFrameWithNoHandHasAnEmptyListAndAReason(t *testing.T) {
	got, err := json.Marshal(NewFrame("a.mp4", vision.Reading{Time: 1100 * time.Millisecond, Label: vision.None, Score: 0.9, Reason: vision.NoHand}))
	if want := `{"source":"a.mp4","time":1.1,"label":"none","score":0.9,"reason":"no_hand","hands":[]}`; string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
