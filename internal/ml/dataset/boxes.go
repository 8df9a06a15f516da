package dataset

import (
	"fmt"
	"os"
	"slices"

	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/gesture"
)

// A mark is a label on a picture, or on a box in it.
type mark struct {
	label string
	box   Box
}

// disagree reports whether the marks have several labels. Only then do their boxes matter.
func disagree(marks []mark) bool {
	return slices.ContainsFunc(marks, func(m mark) bool { return m.label != marks[0].label })
}

// addMarked records a picture of an export for detectors. The whole picture is the sample, as a
// camera would give it, unless its boxes disagree. With no box it shows nothing.
func (t *tree) addMarked(path, source string, marks []mark) {
	switch {
	case t.labelled[path]: // by another list
	case len(marks) == 0:
		t.add(Item{Path: path, Source: source, Label: gesture.None})
	case !disagree(marks):
		t.add(Item{Path: path, Source: source, Label: marks[0].label})
	default:
		for _, m := range marks {
			t.add(Item{Path: path, Source: source, Label: m.label, Box: m.box})
		}
	}
}

// A size is a picture's width and height in pixels, or zero if it is not known.
type size struct{ width, height float64 }

func (s size) swapped() size { return size{s.height, s.width} }

// shapedLike returns s with its longer side where other has it.
func (s size) shapedLike(other size) size {
	if (s.width > s.height) != (other.width > other.height) {
		return s.swapped()
	}
	return s
}

func (s size) holds(marks []mark) bool {
	const slack = 1.02 // tools let a box overhang a little
	return !slices.ContainsFunc(marks, func(m mark) bool { return m.box.Right > slack*s.width || m.box.Bottom > slack*s.height })
}

// A listedPicture is an entry whose file has been found.
type listedPicture struct {
	file string
	entry
}

// A space is the picture that boxes were drawn on. Phones store a photo on its side, with an EXIF
// tag that says how to turn it. Some tools obey the tag and others do not, and no format says which.
type space int

const (
	unknownSpace space = iota
	uprightSpace
	storedSpace
)

// A placement is what is needed to put a picture's boxes on the upright picture.
type placement struct {
	orientation frame.Orientation
	upright     size  // in the list's pixels, which may be those of a resized copy
	space       space // as far as this picture alone shows it
}

// addListed records the pictures of one export, whose boxes are in pixels. One tool drew them all,
// so a picture whose space is unknown takes that of the others.
func (t *tree) addListed(pictures []listedPicture) error {
	placements, seen := make([]placement, len(pictures)), make(map[space]bool)
	for i, p := range pictures {
		if disagree(p.marks) {
			placements[i] = place(p)
			seen[placements[i].space] = true
		}
	}
	for i, p := range pictures {
		at := placements[i]
		switch {
		case !at.orientation.Moves() || at.space != unknownSpace:
		case seen[uprightSpace] == seen[storedSpace]:
			return fmt.Errorf("%s: the photo has an EXIF rotation, and nothing shows whether its boxes were drawn before or after it "+
				"(export again with the rotation applied to the pictures, which Roboflow calls Auto-Orient)", p.file)
		case seen[storedSpace]:
			at.space = storedSpace
		}
		marks := slices.Clone(p.marks)
		for j, m := range marks {
			marks[j].box = at.fractions(m.box)
		}
		t.addMarked(p.file, p.source, marks)
	}
	return nil
}

func place(p listedPicture) placement {
	data, _ := os.ReadFile(p.file)
	header, err := frame.Decoder{}.Header(data)
	if err != nil {
		return placement{upright: p.size} // a bad picture is reported when its samples are read
	}
	actual := size{float64(header.Width), float64(header.Height)}
	at, stated := placement{orientation: header.Orientation, upright: actual}, p.size.width > 0 && p.size.height > 0
	if stated {
		at.upright = p.size
	}
	if !at.orientation.SwapsSides() || actual.width == actual.height {
		return at
	}
	at.upright = at.upright.shapedLike(actual)
	switch fitsUpright, fitsStored := at.upright.holds(p.marks), at.upright.swapped().holds(p.marks); {
	case fitsUpright && (!fitsStored || at.upright == p.size): // only a tool that obeys the tag knows the upright size
		at.space = uprightSpace
	case fitsStored && !fitsUpright:
		at.space = storedSpace
	}
	return at
}

// fractions turns a box in pixels into fractions of the upright picture.
func (at placement) fractions(b Box) Box {
	canvas, orientation := at.upright, frame.Orientation(0)
	if at.space == storedSpace {
		if orientation = at.orientation; orientation.SwapsSides() {
			canvas = canvas.swapped()
		}
	}
	if canvas.width <= 0 || canvas.height <= 0 {
		return Box{}
	}
	x0, y0 := orientation.Apply(b.Left/canvas.width, b.Top/canvas.height)
	x1, y1 := orientation.Apply(b.Right/canvas.width, b.Bottom/canvas.height)
	return Box{min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)}
}
