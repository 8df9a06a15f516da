package dataset

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/handplay/handplay/internal/ml/label"
	"github.com/handplay/handplay/vision/gesture"
)

// Words that say how data is stored or split, and not what it shows.
var (
	splitWords = strings.Fields("train training valid validation val test tests testing dev eval evaluation holdout dataset datasets rps rpsls")
	// collectionWords end the name of a folder of files: "rock samples", "my photos".
	collectionWords = strings.Fields("images imgs pictures pics photos samples examples frames videos clips files data set copy master main export")
	// storageNames are whole names of folders that data sets, cameras and tools make.
	storageNames = strings.Fields("image img picture photo sample frame video jpegimages jpg jpeg png labels annotations hand hands gestures " +
		"archive download downloads dcim camera camera_roll desktop documents new_folder untitled_folder raw all original originals " +
		"augmented cropped resized processed unsorted misc tmp temp backup docs assets static src input inputs output outputs " +
		"results runs figures plots models screenshots thumbnails")
	throws = gesture.Throws()
)

// normalName returns the last element of a path as a label is spelt, or "" if it cannot be.
func normalName(path string) string {
	name, _ := label.Normalize(filepath.Base(path))
	return name
}

// nameWords splits a normalised name into words, without its numbers: "paper01_b" is paper and b.
func nameWords(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return r == '_' || unicode.IsDigit(r) })
}

// throwsIn returns the different throws that the words name.
func throwsIn(words []string) (named []string) {
	for _, word := range words {
		if name := normalName(word); slices.Contains(throws, name) && !slices.Contains(named, name) {
			named = append(named, name)
		}
	}
	return named
}

// folderLabel returns the label that a folder's name gives, or "" if the name is not a gesture's.
// "Rock-samples" and "rock 2" are rock; "validation", "my photos" and "rock-paper-scissors" are no label.
func folderLabel(dir string) string {
	name := normalName(dir)
	if class, ok := hagridFolder(name); ok {
		return class
	}
	words := nameWords(name)
	if len(words) == 0 || label.IsBuiltin(name) {
		return name
	}
	isSplit := func(word string) bool { return slices.Contains(splitWords, word) }
	rest := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return isSplit(word) || slices.Contains(collectionWords, word) })
	switch bare := normalName(strings.Join(rest, "_")); {
	case label.IsBuiltin(bare):
		return bare
	case slices.ContainsFunc(words, isSplit), slices.Contains(collectionWords, words[len(words)-1]),
		slices.Contains(storageNames, strings.Join(words, "_")), len(throwsIn(words)) > 1:
		return ""
	}
	return name
}

// fileLabel returns the one throw that a file is named after, as paper1.png and testrock01.png are, or "".
func fileLabel(path string) string {
	words := nameWords(normalName(stem(path)))
	if len(words) > 0 {
		words[0] = strings.TrimPrefix(strings.TrimPrefix(words[0], "test"), "train")
	}
	if named := throwsIn(words); len(named) == 1 {
		return named[0]
	}
	return ""
}
