package train

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/classify"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/posture"
	"github.com/handplay/handplay/vision/tuning"
)

const (
	// An example is plainly another gesture if the base model gives that one this score.
	plainScore = 0.7
	// A new gesture clashes if this share of its examples plainly are others. A known one is often
	// taught by the pictures that were misread, so it takes more.
	newClashShare, knownClashShare = 1.0 / 3, 0.7
	// Two new gestures clash if the means of their descriptors are this near.
	sameMean = 0.07
	// minKept is the share of a known gesture's held-out examples that must still be read.
	minKept = 0.85
)

// A Clash is a lesson that cannot be told from another gesture.
type Clash struct {
	Label string `json:"label"`
	With  string `json:"with"`
	// Known says that the model has the other gesture already, so that it can be replaced.
	Known bool `json:"known"`
	// Why is a sentence for the user.
	Why   string   `json:"why"`
	Files []string `json:"files" zero:"true"` // of the lesson's examples that show it
}

// Clashes is the error that refuses lessons.
type Clashes []Clash //nolint:errname // It is also a plain list, in a Review.

func (all Clashes) Error() string {
	const shown = 3
	var lines []string
	for _, c := range all {
		lines = append(lines, fmt.Sprintf("%s clashes with %s: %s", c.Label, c.With, c.Why))
		for _, file := range c.Files[:min(len(c.Files), shown)] {
			lines = append(lines, "  such as "+file)
		}
	}
	return strings.Join(lines, "\n")
}

// An answer is what a model makes of an example.
type answer struct {
	label string
	score float32
}

func read(m *models.Classifier, p posture.Posture) (a answer, err error) {
	a.label, a.score, err = classify.New(vision.Query{}, tuning.Still()).Move(p, 0, 0, vision.Scorer(m))
	return a, err
}

// A lesson is the examples of one label, and the base model's answers to them.
type lesson struct {
	label    string
	examples []example
	answers  []answer
}

func lessonsOf(base *models.Classifier, examples []example) ([]lesson, error) {
	byLabel := map[string]lesson{}
	for _, e := range examples {
		p := e.Views[0]
		if gesture.Needs(e.Label) != gesture.Arms && len(p.Hands) > 0 {
			p = posture.Posture{Hands: p.Hands[:1]} // as a game of one hand sees it
		}
		a, err := read(base, p)
		if err != nil {
			return nil, err
		}
		l := byLabel[e.Label]
		byLabel[e.Label] = lesson{e.Label, append(l.examples, e), append(l.answers, a)}
	}
	return slices.SortedFunc(maps.Values(byLabel), func(a, b lesson) int { return strings.Compare(a.label, b.label) }), nil
}

// readAs returns the examples that the base model reads as other gestures, with at least a score,
// by gesture. The gestures that may be replaced are left out.
func (l lesson) readAs(score float32, replaced []string) (others map[string][]example, total int) {
	others = map[string][]example{}
	for i, a := range l.answers {
		if a.label != l.label && a.label != gesture.None && a.score >= score && !slices.Contains(replaced, a.label) {
			others[a.label], total = append(others[a.label], l.examples[i]), total+1
		}
	}
	return others, total
}

// clashWithKnown finds the gesture that too many of the lesson's examples plainly are.
func (l lesson) clashWithKnown(isNew bool, replaced []string) Clashes {
	limit := knownClashShare
	if isNew {
		limit = newClashShare
	}
	others, total := l.readAs(plainScore, replaced)
	if float64(total) < limit*float64(len(l.examples)) {
		return nil
	}
	with := slices.MaxFunc(slices.Sorted(maps.Keys(others)), func(a, b string) int { return len(others[a]) - len(others[b]) })
	why := fmt.Sprintf("%d of its %d examples are read as %s, which games would then miss", len(others[with]), len(l.examples), with)
	return Clashes{{l.label, with, true, why, filesOf(others[with])}}
}

// clashWithLesson compares two new gestures.
func (l lesson) clashWithLesson(other lesson) Clashes {
	if !(l.meanDescriptor().from(other.meanDescriptor()) < sameMean) {
		return nil
	}
	return Clashes{{l.label, other.label, false, "the two have the same shape", filesOf(slices.Concat(l.examples[:1], other.examples[:1], l.examples[1:]))}}
}

func (l lesson) meanDescriptor() *descriptor {
	var mean descriptor
	for _, e := range l.examples {
		for i, v := range describe(&e.Views[0].Hands[0]) {
			mean[i] += v / float32(len(l.examples))
		}
	}
	return &mean
}

func filesOf(examples []example) (files []string) {
	for _, e := range examples {
		files = append(files, e.name)
	}
	return slices.Compact(files)
}
