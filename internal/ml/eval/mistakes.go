package eval

import (
	"cmp"
	"slices"

	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/ml/overlay"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/gesture"
)

const pictureSide = 400

// A Mistake is a frame that got the wrong label.
type Mistake struct {
	Item    dataset.Item
	Truth   string
	Reading vision.Reading
	Picture *frame.Frame // a small copy with the skeleton drawn
}

// severity ranks a wrong move above a none, and each by how sure it was. A frame with no hand
// found comes last, as it says least about the model.
func (m Mistake) severity() float32 {
	switch {
	case m.Reading.Label != gesture.None:
		return 1 + m.Reading.Score
	case len(m.Reading.Hands) > 0:
		return m.Reading.Score
	}
	return 0
}

// keepWorst keeps an item's worst mistake of each kind, so that one clip does not fill the report.
func keepWorst(kept []Mistake, m Mistake, f *frame.Frame) []Mistake {
	i := slices.IndexFunc(kept, func(k Mistake) bool { return k.Truth == m.Truth && k.Reading.Label == m.Reading.Label })
	if i >= 0 && kept[i].severity() >= m.severity() {
		return kept
	}
	m.Picture = f.Shrunk(pictureSide).Clone()
	overlay.Skeletons(m.Picture, m.Reading, float32(m.Picture.Width)/float32(f.Width))
	if i < 0 {
		return append(kept, m)
	}
	kept[i] = m
	return kept
}

func worst(mistakes []Mistake, n int) []Mistake {
	slices.SortStableFunc(mistakes, func(a, b Mistake) int { return cmp.Compare(b.severity(), a.severity()) })
	return slices.Delete(mistakes, min(n, len(mistakes)), len(mistakes))
}
