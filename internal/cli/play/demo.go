package play

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/rps"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/mannequin"
)

const (
	demoFPS  = 15
	demoHold = 1600 * time.Millisecond
	demoRest = 600 * time.Millisecond
	// demoEnding is how long an audience is left with the last round.
	demoEnding = 2 * time.Second
)

// DemoGame is what Demo plays.
var DemoGame = rps.LizardSpock

// Demo has the mannequin throw each move once against Kool A.I. With keys there is
// an audience: it goes at a person's pace, and can be quit.
func Demo(ctx context.Context, recognizer *vision.Recognizer, display Display, keys <-chan rune) error {
	var steps []mannequin.Step
	for _, move := range DemoGame.Buttons {
		steps = append(steps, mannequin.Step{Stance: gesture.None, For: demoRest}, mannequin.Step{Stance: move, For: demoHold})
	}
	clip, err := mannequin.NewClip(demoFPS, steps...)
	if err != nil {
		return err
	}
	defer clip.Close()

	match := Local{Game: DemoGame, Display: display, Options: gameplay.Options{
		Level:  gameplay.Classic,
		Format: fmt.Sprintf("rounds:%d", len(DemoGame.Buttons)),
		Pace:   gameplay.ByThrow,
		Names:  [2]string{"Mannequin"},
	}}
	if keys == nil {
		return match.Video(ctx, clip, recognizer)
	}
	show := &quittable{Source: RealTime(ctx, clip), keys: keys}
	if err := match.Video(ctx, show, recognizer); err != nil || show.quit {
		return err
	}
	select {
	case <-time.After(demoEnding):
	case <-keys:
	case <-ctx.Done():
	}
	return nil
}

// quittable is a video that ends when its audience quits.
type quittable struct {
	frame.Source
	keys <-chan rune
	quit bool
}

func (w *quittable) Read(into *frame.Frame) error {
	select {
	case key, open := <-w.keys:
		if w.quit = !open || isQuit(key); w.quit {
			return io.EOF
		}
	default:
	}
	return w.Source.Read(into)
}
