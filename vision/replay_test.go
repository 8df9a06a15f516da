package vision_test

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/mannequin"
	"github.com/handplay/handplay/vision/observation"
)

func TestSavedObservationsReplayToTheSameReadingsAndGestures(t *testing.T) {
	t.Parallel()
	r := recognizer(t, vision.Options{})
	var saved bytes.Buffer
	var want []vision.Reading
	live := r.NewStream(vision.Query{})
	fixture.Each(t, fixture.Source(t, fixture.Steps("scissors", "none", "blink", "open", "block")...), func(f *frame.Frame) {
		o := given(live.Observe(f))(t)
		saved.Write(given(json.Marshal(o))(t))
		want = append(want, given(live.Interpret(o))(t))
	})

	var steadier vision.Steadier
	var gestures []string
	replay, decoder := r.NewStream(vision.Query{}), json.NewDecoder(&saved)
	for _, reading := range want {
		var o observation.Observation
		if err := decoder.Decode(&o); err != nil {
			t.Fatal(err)
		}
		got := given(replay.Interpret(&o))(t)
		if !reflect.DeepEqual(got, reading) {
			t.Fatalf("replayed %+v, want %+v", got, reading)
		}
		if began, _ := steadier.Push(got); began != nil {
			gestures = append(gestures, began.Label)
		}
	}
	if want := []string{"scissors", "blink", "block"}; !slices.Equal(gestures, want) {
		t.Errorf("got %v, want %v", gestures, want)
	}
}

func TestAHandKeepsItsIDWhileItIsTrackedAndANewHandGetsAnother(t *testing.T) {
	t.Parallel()
	stream := recognizer(t, vision.Options{}).NewStream(throwing)
	stream.SetFullRate(true)
	rock := func(x int) *frame.Frame { return room(placed{mannequin.Canonical(mannequin.Rock), x, 100, 280}) }
	var ids []int
	for i, f := range []*frame.Frame{rock(200), rock(215), rock(230), room(), rock(300)} {
		f.Time = time.Duration(i) * time.Second / 15
		for _, h := range given(stream.Read(f))(t).Hands {
			if ids = append(ids, h.ID); h.Label != "rock" {
				t.Errorf("in frame %d the hand is %q", i, h.Label)
			}
		}
	}
	if want := []int{1, 1, 1, 2}; !slices.Equal(ids, want) {
		t.Errorf("got %v, want %v", ids, want)
	}
}

func TestAStillIsReadAsTheFirstFrameOfAStreamIs(t *testing.T) {
	t.Parallel()
	r := recognizer(t, vision.Options{Exact: true})
	for _, stance := range []string{"lizard", "reload", "none"} {
		f := fixture.Picture(t, stance)
		still, streamed := given(r.Recognize(f, withArms))(t), given(r.NewStream(withArms).Read(f))(t)
		if still.Label != stance || !reflect.DeepEqual(still, streamed) {
			t.Errorf("%s: the still gives %+v, and the stream %+v", stance, still, streamed)
		}
	}
}
