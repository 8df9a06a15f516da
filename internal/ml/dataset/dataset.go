// Package dataset reads labelled pictures and videos in the layouts that people have them in, and
// tells the layouts apart unasked. docs/data.md describes each.
package dataset

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handplay/handplay/internal/userfile"
)

// A Set is what was found under some paths. No picture has been opened yet.
type Set struct {
	Items []Item
	// Unreadable names each folder that cannot be read, and each file that is listed but missing.
	// A file that cannot be decoded shows when its samples are read.
	Unreadable []error
	// Unlabelled names the pictures and videos to which nothing gives a label.
	Unlabelled []string
	// Copies counts the items that were left out because they repeat another.
	Copies int
	// Corrections are all that were read, and Unmatched names the files of those that fit no item.
	Corrections []Correction
	Unmatched   []string

	unpacked []string
}

// Open finds the labelled items in folders, zips, videos and files of labels. A mistake in a file of
// labels is an error that names the file and the line, and so is a path with nothing labelled in it.
// It applies each folder's CorrectionsFile, and then any more corrections.
func Open(ctx context.Context, paths []string, more ...Correction) (_ *Set, err error) {
	s := new(Set)
	defer func() {
		if err != nil {
			err = errors.Join(err, s.Close())
		}
	}()
	taken := make(map[string]bool)
	for _, path := range paths {
		t, err := s.read(ctx, path)
		if err != nil {
			return nil, err
		}
		s.take(t, taken, len(paths) > 1)
		for _, file := range t.named(CorrectionsFile) {
			own, err := ReadCorrections(file)
			if err != nil {
				return nil, t.rename(err)
			}
			s.Corrections = append(s.Corrections, own...)
		}
	}
	s.Copies, s.Corrections = s.dropCopies(), append(s.Corrections, more...)
	if err := s.correct(s.Corrections); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Set) read(ctx context.Context, path string) (*tree, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, userfile.PlainError(err)
	}
	var t *tree
	switch {
	case info.IsDir():
		t = newTree(path, path)
		err = t.readFolder()
	case hasExtension(path, ".zip"):
		var dir string
		if dir, err = s.unpack(ctx, path); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		t = newTree(dir, path)
		t.sealed = true
		err = t.readFolder()
	default:
		t = newTree(filepath.Dir(path), filepath.Dir(path))
		err = t.readFile(filepath.Join(t.root, filepath.Base(path)))
	}
	if err == nil {
		err = t.renameHorns()
	}
	switch {
	case err != nil:
		return nil, t.rename(err)
	case len(t.items) == 0 && len(t.unreadable) > 0:
		return nil, t.rename(t.unreadable[0])
	case len(t.items) == 0 && len(t.unlabelled) > 0:
		return nil, fmt.Errorf("%s: no label: neither its name nor its folder's is a gesture's, and no file of labels lists it "+
			"(name the folder after the gesture, or list the files in a CSV of path and label)", t.unlabelled[0])
	case len(t.items) == 0:
		return nil, fmt.Errorf("%s: no labelled pictures or videos (put them in a folder a label, or list them in a CSV of path and label)", path)
	}
	return t, nil
}

// take adds a tree's findings, but no file that an earlier path gave.
func (s *Set) take(t *tree, taken map[string]bool, several bool) {
	for _, item := range t.items {
		if taken[item.Path] {
			continue
		}
		// Two exports each have a "train", and they are not one source.
		if several && item.Source != t.name && !item.IsVideo() && !strings.HasPrefix(item.Source, t.name+"/") && !t.isLabel {
			item.Source = t.name + "/" + item.Source
		}
		s.Items = append(s.Items, item)
	}
	for _, item := range t.items {
		taken[item.Path] = true
	}
	for _, err := range t.unreadable {
		s.Unreadable = append(s.Unreadable, t.rename(err))
	}
	s.Unlabelled = append(s.Unlabelled, t.unlabelled...)
}

// Close removes what was unpacked from zips, after which their items cannot be read.
func (s *Set) Close() error {
	var err error
	for _, dir := range s.unpacked {
		err = errors.Join(err, os.RemoveAll(dir))
	}
	return err
}

func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

func stem(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }
