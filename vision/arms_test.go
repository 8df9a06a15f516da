package vision_test

import (
	"testing"
	"time"

	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/mannequin"
	"github.com/handplay/handplay/vision/posture"
)

var withArms = vision.Query{Senses: vision.Hand | vision.Arms}

// heldAs names how arms are held. The left arm is on the picture's right.
func heldAs(arms *posture.Arms) string {
	if arms == nil {
		return "unseen"
	}
	left, right := arms[0], arms[1]
	switch {
	case left.Shoulder.X < right.Shoulder.X:
		return "back to front"
	case left.Wrist.X < right.Wrist.X:
		return "crossed"
	case left.Wrist.Y < left.Elbow.Y && right.Wrist.Y < right.Elbow.Y:
		return "raised"
	case left.Wrist.Visibility < 0.5 && right.Wrist.Visibility < 0.5:
		return "hanging out of sight"
	}
	return "otherwise"
}

func TestArmsAreFoundInStillsAndFollowedInStreams(t *testing.T) {
	t.Parallel()
	r := recognizer(t, vision.Options{})
	stream := r.NewStream(withArms)
	for i, c := range [][2]string{{"reload", "raised"}, {"block", "crossed"}, {"none", "hanging out of sight"}, {"gone", "unseen"}} {
		f := fixture.Picture(t, c[0])
		f.Time = time.Duration(i) * time.Second / 10
		still, streamed := given(r.Recognize(f, withArms))(t), given(stream.Read(f))(t)
		if heldAs(still.Arms) != c[1] || heldAs(streamed.Arms) != c[1] {
			t.Errorf("%s: %s in a still and %s in a stream, want %s", c[0], heldAs(still.Arms), heldAs(streamed.Arms), c[1])
		}
	}
}

func TestThereAreNoArmsUnlessAskedForOrWithoutABody(t *testing.T) {
	t.Parallel()
	r := recognizer(t, vision.Options{})
	if got := given(r.Recognize(fixture.Picture(t, "block"), vision.Query{Senses: vision.Hand}))(t); got.Arms != nil {
		t.Error("arms were read for a game of one hand")
	}
	closeUp := frame.FromImage(mannequin.Canonical(mannequin.Paper).Cutout(320))
	if got := given(r.Recognize(closeUp, withArms))(t); got.Arms != nil {
		t.Error("a hand alone has arms")
	}
}
