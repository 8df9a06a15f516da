package dataset

import (
	"errors"
	"fmt"
	"image"
	"io"
	"iter"
	"sort"
	"strings"
	"time"

	"github.com/handplay/handplay/vision/frame"
)

// An Item is a labelled picture, a labelled part of one, or a labelled video.
type Item struct {
	Path string // where the file can be opened
	Name string // what the user knows it as, which for a zip's files is not Path
	// Source names the person, take or clip that it came from. Items of one source are alike, so
	// they belong on one side of a split.
	Source string
	Label  string // a picture's
	Box    Box    // the part of the picture that has the label; zero for all of it
	Spans  []Span // a video's, in order and apart
}

// A Box is a part of an upright picture, in fractions of its width and height.
type Box struct{ Left, Top, Right, Bottom float64 }

// A Span is a stretch of video that shows one thing. It does not include End.
type Span struct {
	Start, End time.Duration
	Label      string
}

// A Sample is one frame of an item.
type Sample struct {
	Frame *frame.Frame // a video reuses it: clone it to keep it past the step of the loop
	Label string       // empty between a video's spans, where nothing is claimed
}

// IsVideo reports whether the item is a video.
func (it Item) IsVideo() bool { return len(it.Spans) > 0 }

// Samples yields a picture, or every frame of a video. An error names the file and comes last.
func (it Item) Samples() iter.Seq2[Sample, error] {
	return func(yield func(Sample, error) bool) {
		read := it.readPicture
		if it.IsVideo() {
			read = it.readVideo
		}
		if err := read(func(s Sample) bool { return yield(s, nil) }); err != nil {
			yield(Sample{}, renamedError{err, it.Path, it.Name})
		}
	}
}

func (it Item) readPicture(yield func(Sample) bool) error {
	f, err := frame.Load(it.Path)
	if err != nil {
		return err
	}
	if it.Box != (Box{}) {
		if f = it.Box.crop(f); len(f.Pix) == 0 {
			return fmt.Errorf("%s: the box labelled %s lies outside the picture", it.Path, it.Label)
		}
	}
	yield(Sample{f, it.Label})
	return nil
}

func (it Item) readVideo(yield func(Sample) bool) error {
	video, err := frame.OpenVideo(it.Path)
	if err != nil {
		return err
	}
	defer video.Close()
	f := new(frame.Frame)
	for {
		if err := video.Read(f); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if !yield(Sample{f, it.labelAt(f.Time)}) {
			return nil
		}
	}
}

func (it Item) labelAt(t time.Duration) string {
	t = t.Round(time.Millisecond) // as people write it: the frame at 2/3 s starts the span at 0.667
	i := sort.Search(len(it.Spans), func(i int) bool { return it.Spans[i].End > t })
	if i < len(it.Spans) && it.Spans[i].Start <= t {
		return it.Spans[i].Label
	}
	return ""
}

// crop copies the box with a margin, since the palm detector does not find a hand that fills its view.
func (b Box) crop(f *frame.Frame) *frame.Frame {
	const margin = 0.3
	w, h := float64(f.Width), float64(f.Height)
	pad := margin * max((b.Right-b.Left)*w, (b.Bottom-b.Top)*h)
	r := image.Rect(int(b.Left*w-pad), int(b.Top*h-pad), int(b.Right*w+pad), int(b.Bottom*h+pad)).
		Intersect(image.Rect(0, 0, f.Width, f.Height))
	part := frame.New(r.Dx(), r.Dy())
	for y := range part.Height {
		copy(part.Pix[3*y*part.Width:][:3*part.Width], f.Pix[3*((r.Min.Y+y)*f.Width+r.Min.X):])
	}
	return part
}

// A renamedError speaks of a path as the user knows it.
type renamedError struct {
	error
	path, name string
}

func (e renamedError) Error() string { return strings.ReplaceAll(e.error.Error(), e.path, e.name) }
func (e renamedError) Unwrap() error { return e.error }
