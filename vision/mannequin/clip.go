package mannequin

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/mannequin/internal/clay"
)

// The size of a clip's frames.
const (
	ClipWidth  = 640
	ClipHeight = 480
)

const (
	// moveTime is how long the arms take to reach a step's stance, from its start.
	moveTime = 150 * time.Millisecond
	// swayTime is how long the figure stays in each place of sway.
	swayTime = 250 * time.Millisecond
	// keptFrames bounds a clip's store of drawn frames, at about 1 MB each.
	keptFrames = 32
)

// sway is where the figure leans, in turn. There are few places so that a held
// stance is drawn only a few times.
var sway = [...]float32{0, 2, 0, -2}

// A Step is a part of a clip's script.
type Step struct {
	Stance string // a name that [Stance] knows
	For    time.Duration
}

// A Clip is a [frame.Source] of the figure acting out a script. Frames come as
// fast as they are read.
type Clip struct {
	steps   []Step
	figures []Figure
	fps     int
	next    int // the number of the next frame
	drawn   map[Figure]*frame.Frame
}

// NewClip returns a clip of the steps, one after another, at fps frames a second.
func NewClip(fps int, steps ...Step) (*Clip, error) {
	if fps < 1 {
		return nil, errors.New("a clip needs at least one frame a second")
	}
	c := &Clip{fps: fps, drawn: map[Figure]*frame.Frame{}}
	for _, step := range steps {
		f, err := Stance(step.Stance)
		if err != nil {
			return nil, err
		}
		if step.For <= 0 {
			return nil, fmt.Errorf("the step %q lasts %v: give it a length", step.Stance, step.For)
		}
		c.steps, c.figures = append(c.steps, step), append(c.figures, f)
	}
	return c, nil
}

// Read draws the next frame, or returns io.EOF after the last.
func (c *Clip) Read(into *frame.Frame) error {
	now := time.Duration(c.next) * time.Second / time.Duration(c.fps)
	f, ok := c.at(now)
	if !ok {
		return io.EOF
	}
	picture := c.drawn[f]
	if picture == nil {
		if len(c.drawn) == keptFrames {
			clear(c.drawn)
		}
		picture = frame.FromImage(f.Photo(ClipWidth, ClipHeight))
		c.drawn[f] = picture
	}
	*into = frame.Frame{Pix: append(into.Pix[:0], picture.Pix...), Width: ClipWidth, Height: ClipHeight, Time: now}
	markFrame(into, c.next)
	c.next++
	return nil
}

// markFrame draws a dot at the bottom of the nth frame, a little further along each time. A live
// camera never gives the same picture twice, and one that does is taken to have stopped.
func markFrame(f *frame.Frame, n int) {
	const side = 4
	x := n * side % (f.Width - side)
	for y := f.Height - side; y < f.Height; y++ {
		clear(f.Pix[3*(y*f.Width+x):][:3*side])
	}
}

// at returns the figure at a time, or false after the end.
func (c *Clip) at(now time.Duration) (Figure, bool) {
	into := now
	for i, step := range c.steps {
		if into >= step.For {
			into -= step.For
			continue
		}
		f := c.figures[i]
		if i > 0 && into < moveTime {
			f = c.figures[i-1].blend(f, clay.Ramp(0, float32(moveTime), float32(into)))
		}
		f.shift.X += sway[int(now/swayTime)%len(sway)]
		return f, true
	}
	return Figure{}, false
}

// Close drops the frames that the clip has kept.
func (c *Clip) Close() error {
	clear(c.drawn)
	return nil
}
