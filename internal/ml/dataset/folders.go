package dataset

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/handplay/handplay/internal/ml/label"
	"github.com/handplay/handplay/vision/frame"
)

// TakeFile names the nth picture of a recording, so that Open keeps the recording's pictures together.
func TakeFile(began time.Time, n int) string {
	return fmt.Sprintf("take-%s-%04d.jpg", began.Format("20060102-150405"), n)
}

var takeName = regexp.MustCompile(`^(take-\d{8}-\d{6})-\d+\.jpg$`)

// above yields the folders that hold a file, from its own up to the root.
func (t *tree) above(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		dir := filepath.Dir(path)
		for yield(dir) && len(dir) > len(t.root) {
			dir = filepath.Dir(dir)
		}
	}
}

// labelByFolder labels what no file of labels has claimed, by the names of its folders or else by
// its own.
func (t *tree) labelByFolder(files []string) error {
	files = slices.DeleteFunc(slices.Clone(files), func(path string) bool { return !isMedia(path) || t.labelled[path] })
	holdsLabels, byFolder := make(map[string]bool), make(map[string][]string)
	for _, path := range files {
		byFolder[filepath.Dir(path)] = append(byFolder[filepath.Dir(path)], path)
	}
	for _, paths := range byFolder {
		for dir := range t.above(paths[0]) {
			if dir != t.root && label.IsBuiltin(folderLabel(dir)) {
				holdsLabels[filepath.Dir(dir)] = true
			}
		}
	}
	// Loose pictures above folders of pictures are covers and charts, not a gesture.
	loose := slices.ContainsFunc(files, func(path string) bool { return filepath.Dir(path) != t.root })
	for _, dir := range slices.Sorted(maps.Keys(byFolder)) {
		paths := byFolder[dir]
		if err := t.labelFiles(paths, t.labelFolder(paths[0], holdsLabels, loose), holdsLabels[dir]); err != nil {
			return err
		}
	}
	return nil
}

// labelFolder returns the folder whose name may be a file's label. Both alice/rock/1.jpg and
// rock/alice/1.jpg are rock, and so a folder beside a built-in label's is taken for a label too.
func (t *tree) labelFolder(path string, holdsLabels map[string]bool, loose bool) string {
	annotated := false
	for dir := range t.above(path) {
		if label.IsBuiltin(folderLabel(dir)) {
			return dir
		}
		if holdsLabels[dir] && dir == filepath.Dir(path) {
			return ""
		} else if holdsLabels[dir] {
			break
		}
		if holdsLabels[filepath.Dir(dir)] && !annotated && !t.annotated[dir] && folderLabel(dir) != "" {
			return dir
		}
		annotated = annotated || t.annotated[dir]
	}
	if dir := filepath.Dir(path); !annotated && (dir != t.root || !loose) {
		return dir
	}
	return ""
}

// labelFiles labels the files of one folder. labelDir is the folder whose name may label them, if
// there is one, and besideLabels says that they lie among the labels' folders.
func (t *tree) labelFiles(paths []string, labelDir string, besideLabels bool) error {
	dir, name := filepath.Dir(paths[0]), ""
	if labelDir != "" {
		name = folderLabel(labelDir)
	}
	var named []string // the throws that the files are named after, if most are
	for _, path := range paths {
		if throw := fileLabel(path); throw != "" {
			named = append(named, throw)
		}
	}
	if 2*len(named) <= len(paths) || besideLabels || t.annotated[dir] || label.IsBuiltin(name) {
		named = nil
	}
	named = slices.Compact(slices.Sorted(slices.Values(named)))

	switch sidecar := t.sidecar(paths[0]); {
	case name == "" || label.IsBuiltin(name):
	case len(named) > 1:
		name = ""
	case len(named) == 1 && !slices.Contains(throwsIn(nameWords(name)), named[0]):
		return fmt.Errorf("%s: is the label %s, as the folder says, or %s, as its files say? (rename one, or list the files in a CSV of path and label)", dir, name, named[0])
	case sidecar != "":
		return fmt.Errorf("%s: these labels are in a format that is not read (export as YOLO, COCO or Pascal VOC; if the folder's name is the label, remove such files)", sidecar)
	}
	for _, path := range paths {
		switch {
		case TakeOf(path) != "" && !label.IsBuiltin(normalName(labelDir)) && normalName(dir) != "": // the user gave the label, whatever it is
			t.addByFolder(path, dir, normalName(dir))
		case name != "":
			t.addByFolder(path, labelDir, name)
		case len(named) > 0 && fileLabel(path) != "":
			t.add(Item{Path: path, Label: fileLabel(path)})
		default:
			t.unlabelled = append(t.unlabelled, t.display(path))
		}
	}
	return nil
}

func (t *tree) addByFolder(path, dir, name string) {
	t.isLabel = t.isLabel || dir == t.root
	t.add(Item{Path: path, Label: name})
}

// sidecar returns an annotation file that has a picture's name, as LabelMe writes, or "".
func (t *tree) sidecar(picture string) string {
	for _, extension := range []string{".json", ".xml"} {
		if path := stem(picture) + extension; frame.IsPicture(picture) && t.exists(path) {
			return path
		}
	}
	return ""
}

// sourceOf names an item's source: its clip or take, or else its folders other than the label's.
func (t *tree) sourceOf(item Item) string {
	var parts []string
	for part := range strings.SplitSeq(filepath.Dir(t.relative(item.Path)), string(filepath.Separator)) {
		if part != "." && part != ".." && part != "images" && folderLabel(part) != item.Label && normalName(part) != item.Label {
			parts = append(parts, part)
		}
	}
	home := t.name
	if (folderLabel(t.root) == item.Label || normalName(t.root) == item.Label) && !t.sealed {
		home = filepath.Base(filepath.Dir(t.root))
	}
	source := cmp.Or(strings.Join(parts, "/"), home)
	if frame.IsVideo(item.Path) {
		return filepath.ToSlash(t.relative(item.Path))
	}
	if take := TakeOf(item.Path); take != "" {
		return source + "/" + take
	}
	return source
}
