// Package label turns the names that people give gestures into the names that models use.
package label

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/handplay/handplay/vision/gesture"
)

const maxLength = 64

var builtin = gesture.Builtin()

// spellings holds other ways to write a built-in label. Names of shapes, such as fist and peace,
// are left free for users' own gestures.
var spellings = map[string][]string{
	gesture.Rock:     {"rocks", "stone"},
	gesture.Paper:    {"papers"},
	gesture.Scissors: {"scissor", "scisors", "scisor", "sissors", "sissor", "scizzors", "siccors"},
	gesture.Lizard:   {"lizards", "lizzard"},
	gesture.Spock:    {"spok", "mr_spock", "vulcan"},
	gesture.Reload:   {"re_load", "reloading"},
	gesture.Shoot:    {"shooting", "shot"},
	gesture.Block:    {"blocking"},
	gesture.Blink:    {"blinks", "blinking", "closed_eyes", "eyes_closed", "eyes_shut"},
	gesture.EyesOpen: {"open_eyes", "eyes_open"},
	gesture.None:     {"nothing", "no_gesture", "no_hand", "background", "neutral", "unlabeled", "unlabelled"},
}

// Normalize returns a name in lower case with underscores, and a built-in label in its own
// spelling: "Thumbs Up" is thumbs_up, and "Scissor" is scissors.
func Normalize(name string) (string, error) {
	words := strings.FieldsFunc(norm.NFKC.String(strings.ToLower(norm.NFKC.String(name))), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	})
	joined := strings.Join(words, "_")
	switch {
	case joined == "":
		return "", fmt.Errorf("%.70q cannot be a label: use letters or digits", name)
	case utf8.RuneCountInString(joined) > maxLength:
		return "", fmt.Errorf("%.20q... cannot be a label: use at most %d characters", name, maxLength)
	}
	// The stand-off's moves are often filed under the game's other name.
	bare := strings.TrimPrefix(strings.TrimPrefix(joined, "007_s_"), "007_")
	for label, others := range spellings {
		if bare == label || slices.Contains(others, bare) {
			return label, nil
		}
	}
	return joined, nil
}

// IsBuiltin reports whether a normalised label is one that handplay comes with.
func IsBuiltin(label string) bool { return slices.Contains(builtin, label) }

// Compare orders labels for display: the built-in moves as games list them, then users' own
// alphabetically, and none last.
func Compare(a, b string) int {
	rank := func(label string) int {
		if label == gesture.None {
			return len(builtin) + 1
		}
		if i := slices.Index(builtin, label); i >= 0 {
			return i
		}
		return len(builtin)
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), strings.Compare(a, b))
}
