package dataset

import (
	"crypto/sha256"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// dropCopies removes each item that repeats an earlier one under another folder, as in a download
// that holds a second copy of itself, and returns how many. A copy would be tested on what its
// original taught. It is a file with the same name, bytes and labels, in the same split: what a
// data set itself puts in both train and valid is left as it is.
func (s *Set) dropCopies() int {
	type identity struct {
		name, label, split string
		box                Box
		size               int64
		digest             [sha256.Size]byte
	}
	identities, alike := make(map[*Item]identity), make(map[identity]int)
	for i := range s.Items {
		item := &s.Items[i]
		if info, err := os.Stat(item.Path); err == nil && info.Size() > 0 {
			id := identity{name: filepath.Base(item.Path), label: item.Label, split: splitOf(item.Path), box: item.Box, size: info.Size()}
			identities[item] = id
			alike[id]++
		}
	}
	var kept []Item
	first := make(map[identity]*Item)
	for i := range s.Items {
		item := &s.Items[i]
		if id := identities[item]; alike[id] > 1 && digest(item.Path, &id.digest) == nil {
			if original := first[id]; original != nil && original.Path != item.Path && slices.Equal(original.Spans, item.Spans) {
				continue
			}
			first[id] = item
		}
		kept = append(kept, *item)
	}
	copies := len(s.Items) - len(kept)
	s.Items = kept
	return copies
}

var splitFolder = regexp.MustCompile(`(?i)/(train|training|val|valid|validation|test|testing)/`)

// splitOf returns the folders of a path that are named after a split.
func splitOf(path string) string { return strings.Join(splitFolder.FindAllString(path, -1), "") }

func digest(path string, sum *[sha256.Size]byte) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	hash.Sum(sum[:0])
	return err
}
