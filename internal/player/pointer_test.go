package player

import (
	"testing"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/mannequin"
)

// centreTaken asks for any square but the middle one.
var centreTaken = gameplay.Ask{Watch: gameplay.WatchPoint, Grid: 3, Buttons: []string{"1", "2", "3", "4", "6", "7", "8", "9"}}

// hold shows a hand for a time, with its index fingertip at a pixel of a frame 1000 square.
func (c *camera) hold(shape mannequin.Shape, x, y float32, d time.Duration) (made string, cursor *protocol.Cursor) {
	h := hand.Hand{World: mannequin.Canonical(shape).World()}
	h.Landmarks[hand.IndexTip] = hand.Point{X: x, Y: y}
	for end := c.now + d; c.now < end; c.now += tick {
		reading := vision.Reading{Time: c.now, Label: gesture.None, Hands: []hand.Hand{h}, Width: 1000, Height: 1000}
		cursor = c.HandleReading(reading, zero.Add(c.now)).Cursor
	}
	return moves(c.take()), cursor
}

func TestPointingAndHoldingTakesTheSquareAsInAMirror(t *testing.T) {
	for want, at := range map[string][2]float32{"1": {800, 200}, "3": {0, 0}, "8": {500, 750}, "": {500, 500}} {
		if got, _ := newCamera().ask(centreTaken).hold(mannequin.Pointing, at[0], at[1], time.Second); got != want {
			t.Errorf("at %v: took %q, want %q", at, got, want)
		}
	}
}

func TestOnlyAPointingHandHasACursor(t *testing.T) {
	for _, shape := range []mannequin.Shape{mannequin.Rock, mannequin.Paper, mannequin.Scissors} {
		if made, cursor := newCamera().ask(centreTaken).hold(shape, 800, 200, time.Second); made != "" || cursor != nil {
			t.Errorf("%v: took %q, cursor %+v", shape, made, cursor)
		}
	}
}

func TestTheHoldSurvivesATrembleButNotAMoveOrADroppedHand(t *testing.T) {
	for name, c := range map[string]struct {
		between func(*camera)
		want    string
	}{
		"a tremble over the line": {func(c *camera) { c.hold(mannequin.Pointing, 605, 200, 200*ms) }, "1"},
		"a lost frame":            {func(c *camera) { c.show(".") }, "1"},
		"another square":          {func(c *camera) { c.hold(mannequin.Pointing, 500, 200, 200*ms) }, ""},
		"a dropped hand":          {func(c *camera) { c.show("........") }, ""},
	} {
		camera := newCamera().ask(centreTaken)
		if _, cursor := camera.hold(mannequin.Pointing, 630, 200, 500*ms); cursor.Target != "1" || cursor.Hold != 0.5 {
			t.Errorf("half way the cursor is %+v", cursor)
		}
		c.between(camera)
		if got, _ := camera.hold(mannequin.Pointing, 630, 200, 500*ms); got != c.want {
			t.Errorf("%s: took %q, want %q", name, got, c.want)
		}
	}
}

func TestPointingOutOfTurnShowsACursorAndTakesNothing(t *testing.T) {
	c := newCamera().ask(centreTaken).ask(gameplay.Ask{Turn: 1})
	if made, cursor := c.hold(mannequin.Pointing, 800, 200, 2*time.Second); made != "" || cursor == nil || cursor.Target != "" {
		t.Errorf("took %q, cursor %+v", made, cursor)
	}
	if made, _ := c.ask(centreTaken).hold(mannequin.Pointing, 800, 200, 500*ms); made != "" {
		t.Errorf("took %q before it was held in turn", made)
	}
}
