package dataset

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/handplay/handplay/internal/ml/label"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/gesture"
)

// HaGRID is the largest public set of gestures. Its class "rock" is the sign of the horns, with the
// index and little fingers out, so it must never be learnt as the throw.

// Horns is the label of HaGRID's rock.
const Horns = "horns"

var (
	// hagridOnly are class names that no other data set is likely to have.
	hagridOnly    = strings.Fields("peace_inverted stop_inverted three2 two_up two_up_inverted")
	hagridClasses = append(strings.Fields("call dislike fist four like mute ok one palm peace stop three"), hagridOnly...)
	uuidName      = regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
)

func hagridLabel(class string) string {
	if class == "rock" {
		return Horns
	}
	return class
}

// hagridFolder reads the name of a folder of HaGRID's own download, such as train_val_fist.
func hagridFolder(name string) (label string, ok bool) {
	class, ok := strings.CutPrefix(name, "train_val_")
	return hagridLabel(class), ok && (class == "rock" || slices.Contains(hagridClasses, class))
}

// readHaGRID reads one of HaGRID's annotation files: an object with a field for each picture, named
// as the picture is. People download a part of the pictures, so those that are missing are no fault.
func (t *tree) readHaGRID(path, text string) error {
	var pictures map[string]struct {
		Boxes  [][4]float64 `json:"bboxes"` // left, top, width and height, in fractions of the picture
		Labels []string
		User   string `json:"user_id"`
	}
	if err := json.Unmarshal([]byte(text), &pictures); err != nil {
		return fmt.Errorf("%s: not HaGRID's annotations: %w", path, err)
	}
	for id, picture := range pictures {
		if len(picture.Labels) != len(picture.Boxes) {
			return fmt.Errorf("%s: %.40s has %d labels for %d boxes", path, id, len(picture.Labels), len(picture.Boxes))
		}
		var marks []mark
		for i, class := range picture.Labels {
			name, err := label.Normalize(class)
			if err != nil {
				return fmt.Errorf("%s: %.40s: %w", path, id, err)
			}
			if b := picture.Boxes[i]; name != gesture.None { // which marks the idle hand
				marks = append(marks, mark{hagridLabel(name), Box{b[0], b[1], b[0] + b[2], b[1] + b[3]}})
			}
		}
		for _, file := range t.picturesNamed(id) {
			t.annotated[filepath.Dir(file)] = true
			t.addMarked(file, picture.User, marks)
		}
	}
	return nil
}

// renameHorns gives HaGRID's rock its own label, where the other classes show that the data is
// HaGRID's although it comes in another layout.
func (t *tree) renameHorns() error {
	isRock := func(item Item) bool { return item.Label == gesture.Rock && TakeOf(item.Path) == "" }
	first := slices.IndexFunc(t.items, isRock)
	if first < 0 {
		return nil
	}
	has := make(map[string]bool)
	for _, item := range t.items {
		has[item.Label] = has[item.Label] || TakeOf(item.Path) == ""
	}
	if t.isLabel && !t.sealed { // the user named one class's folder
		for _, sibling := range filesIn(filepath.Dir(t.root), func(name string) bool { return !isMedia(name) }) {
			has[folderLabel(sibling)] = true
		}
	}
	count := func(classes []string) int {
		return len(slices.DeleteFunc(slices.Clone(classes), func(class string) bool { return !has[class] }))
	}
	const tooManyForChance = 4
	example := t.items[first].Path
	switch shared := count(hagridClasses); {
	case has[gesture.Paper] || has[gesture.Scissors]:
		if count(hagridOnly) > 0 && !has[Horns] {
			return fmt.Errorf("%s: is this rock a fist, or HaGRID's sign of the horns? Both kinds of data are here (keep HaGRID in a folder of its own, and name it as a separate path)", example)
		}
	case has["fist"], count(hagridOnly) > 0, shared >= tooManyForChance,
		shared > 0 && frame.IsPicture(example) && uuidName.MatchString(filepath.Base(stem(example))):
		for i, item := range t.items {
			if isRock(item) {
				t.items[i].Label = Horns
			}
		}
	}
	return nil
}
