package train

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/ml/label"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/motion"
)

// A Review is what is known of some lessons before any training.
type Review struct {
	// Moving lists the labels that are taught as movements, and not as shapes.
	Moving  []string `json:"moving" zero:"true"`
	Clashes Clashes  `json:"clashes" zero:"true"`
	// Doubtful are the files of new gestures that plainly show a known one. They are not learnt.
	Doubtful []string `json:"doubtful" zero:"true"`

	shapes  []example
	motions map[string]motion.Gesture // the base model's too
}

// review sorts the examples into shapes and movements, and compares each with the other gestures.
func (t Trainer) review(ctx context.Context, base *models.Classifier, items []dataset.Item, examples []example, skipped *Skipped) (Review, error) {
	lessons, err := lessonsOf(base, examples)
	if err != nil {
		return Review{}, err
	}
	known, err := vision.Motions(base.Info())
	if err != nil {
		return Review{}, err
	}
	r := Review{motions: map[string]motion.Gesture{}}
	maps.Copy(r.motions, known)
	for _, name := range t.Replace {
		delete(r.motions, name)
	}
	var newShapes []lesson
	for _, l := range lessons {
		delete(r.motions, l.label)
		isNew := !label.IsBuiltin(l.label) && !slices.Contains(base.Info().Labels, l.label)
		if isNew {
			tracks, unreadable := t.tracks(ctx, items, l.label)
			skipped.Unreadable = append(skipped.Unreadable, unreadable...)
			if g, ok := l.learnMotion(tracks); ok {
				r.Moving, r.motions[l.label] = append(r.Moving, l.label), g
				r.Clashes = append(r.Clashes, l.clashOfMotion(tracks, r.motions, func(name string) bool { return !slices.Contains(r.Moving, name) })...)
				continue
			}
			for _, other := range newShapes {
				r.Clashes = append(r.Clashes, l.clashWithLesson(other)...)
			}
			newShapes = append(newShapes, l)
		}
		r.Clashes = append(r.Clashes, l.clashWithKnown(isNew, t.Replace)...)
		r.addShapes(l, isNew, t.Replace)
	}
	return r, ctx.Err()
}

func (r *Review) addShapes(l lesson, isNew bool, replaced []string) {
	others, _ := l.readAs(plainScore, replaced)
	for i, e := range l.examples {
		if a := l.answers[i]; isNew && a.score >= plainScore && others[a.label] != nil {
			r.Doubtful = append(r.Doubtful, e.name)
		} else {
			r.shapes = append(r.shapes, e)
		}
	}
}

func (r *Review) encodeMotions() (string, error) {
	if len(r.motions) == 0 {
		return "", nil
	}
	text, err := json.Marshal(r.motions)
	return string(text), err
}
