package modelstore

import (
	"errors"
	"fmt"
	"slices"

	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/mannequin"
)

// confirmEncoding tests the default encoding of a landmark model, which no file states. The model
// is shown the mannequin's throws under each encoding. The default stands if no other tells
// them apart better.
func confirmEncoding(info models.Info, load func(models.Encoding) (*models.Classifier, error)) error {
	ask := func(why string) error {
		return fmt.Errorf("the file does not say how its landmarks were prepared in training, and %s: "+
			"give it to handplay models add as --encoding, one of %v", why, models.Landmarks.Encodings())
	}
	pictures := map[*frame.Frame]string{}
	for _, throw := range gesture.Throws() {
		if slices.Contains(info.Labels, throw) {
			figure, err := mannequin.Stance(throw)
			if err != nil {
				return err
			}
			picture := frame.FromImage(figure.Photo(mannequin.ClipWidth, mannequin.ClipHeight))
			pictures[picture], pictures[picture.Mirrored()] = throw, throw
		}
	}
	if len(pictures) == 0 {
		return ask("it has no throw among its labels to test that with")
	}
	r, err := vision.Open(vision.Options{})
	if err != nil {
		return err
	}
	defer r.Close()

	toldApart := map[models.Encoding]int{}
	for _, encoding := range models.Landmarks.Encodings() { // the default is first
		m, err := load(encoding)
		if err != nil {
			return err
		}
		if toldApart[encoding], err = countToldApart(r, m, pictures); err != nil || toldApart[info.Encoding] == len(pictures) {
			return err
		}
		// One more may be chance.
		if toldApart[encoding] > toldApart[info.Encoding]+1 {
			return ask(fmt.Sprintf("it reads test pictures better as %s than as %s, the default", encoding, info.Encoding))
		}
	}
	return nil
}

// countToldApart returns how many pictures get a move that no other throw gets. Which move it is
// depends on the order of the labels, and not on the encoding.
func countToldApart(r *vision.Recognizer, m *models.Classifier, pictures map[*frame.Frame]string) (n int, err error) {
	if err := r.Use(m); err != nil {
		return 0, errors.Join(err, m.Close())
	}
	throwsByAnswer := map[string][]string{}
	for picture, throw := range pictures {
		reading, err := r.Recognize(picture, vision.Query{Senses: vision.Hand})
		if err != nil {
			return 0, err
		}
		throwsByAnswer[reading.Label] = append(throwsByAnswer[reading.Label], throw)
	}
	for answer, throws := range throwsByAnswer {
		if answer != gesture.None && slices.Min(throws) == slices.Max(throws) {
			n += len(throws)
		}
	}
	return n, nil
}
