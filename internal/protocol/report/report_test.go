package report

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/classify"
	"github.com/handplay/handplay/vision/gesture"
)

func TestFrameWithNoHandHasAnEmptyListAndAReason(t *testing.T) {
	got, err := json.Marshal(NewFrame("a.mp4", vision.Reading{Time: 1100 * time.Millisecond, Label: gesture.None, Score: 0.9, Reason: classify.NoHand}))
	if want := `{"source":"a.mp4","time":1.1,"label":"none","score":0.9,"reason":"no_hand","hands":[]}`; string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
