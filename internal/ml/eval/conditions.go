package eval

import (
	"fmt"
	"strings"

	"github.com/handplay/handplay/vision/frame"
)

// A Condition makes frames harder in the way that real cameras do.
type Condition struct {
	Name   string
	change func(*frame.Frame) *frame.Frame
}

var conditions = []Condition{{"mirrored", (*frame.Frame).Mirrored}, {"grey", grey}, {"dim", dim}, {"blurred", blurred}}

const (
	dimPercent = 35
	blurShare  = 0.025 // of the longer side: 16 pixels at 640, a hand crossing the view in two thirds of a second at 1/60 s
)

// FindConditions returns the conditions of those names; "all" is each of them.
func FindConditions(names []string) ([]Condition, error) {
	var found []Condition
	for _, name := range names {
		before := len(found)
		for _, c := range conditions {
			if name == "all" || strings.Replace(name, "gray", "grey", 1) == c.Name {
				found = append(found, c)
			}
		}
		if len(found) == before {
			return nil, fmt.Errorf("no condition %q: choose from mirrored, grey, dim, blurred and all", name)
		}
	}
	return found, nil
}

func (c Condition) apply(f *frame.Frame) *frame.Frame {
	if c.change == nil {
		return f
	}
	return c.change(f)
}

func grey(f *frame.Frame) *frame.Frame {
	f = f.Clone()
	for p := f.Pix; len(p) >= 3; p = p[3:] {
		luma := byte((114*int(p[0]) + 587*int(p[1]) + 299*int(p[2]) + 500) / 1000) // ITU-R BT.601
		p[0], p[1], p[2] = luma, luma, luma
	}
	return f
}

func dim(f *frame.Frame) *frame.Frame {
	f = f.Clone()
	for i, v := range f.Pix {
		f.Pix[i] = byte((int(v)*dimPercent + 50) / 100)
	}
	return f
}

// blurred smears each row, as a sideways movement does.
func blurred(f *frame.Frame) *frame.Frame {
	out := f.Clone()
	length := max(2, int(blurShare*float64(max(f.Width, f.Height))+0.5))
	for y := range f.Height {
		for channel := range 3 {
			row := 3*y*f.Width + channel
			at := func(x int) int { return int(f.Pix[row+3*min(max(x-length/2, 0), f.Width-1)]) }
			sum := 0
			for x := range length {
				sum += at(x)
			}
			for x := range f.Width {
				out.Pix[row+3*x] = byte((sum + length/2) / length)
				sum += at(x+length) - at(x)
			}
		}
	}
	return out
}
