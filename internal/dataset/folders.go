package dataset

import (
	"cmp"
	"fmt"
	"iter"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/handplay/handplay/internal/label"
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

func folderLabel(dir string) string {
	name, _ := label.Normalize(filepath.Base(dir)) // a name that cannot be a label gives none
	return name
}

// labelByFolder labels what no file of labels has claimed. Both alice/rock/1.jpg and
// rock/alice/1.jpg are rock, and so a folder beside a built-in label's is taken for a label too.
func (t *tree) labelByFolder(files []string) {
	files = slices.DeleteFunc(slices.Clone(files), func(path string) bool { return !isMedia(path) || t.labelled[path] })
	holdsLabels := make(map[string]bool)
	for _, path := range files {
		for dir := range t.above(path) {
			if dir != t.root && label.IsBuiltin(folderLabel(dir)) {
				holdsLabels[filepath.Dir(dir)] = true
			}
		}
	}
	// Loose pictures above folders of pictures are covers and charts, not a gesture.
	loose := slices.ContainsFunc(files, func(path string) bool { return filepath.Dir(path) != t.root })
	for _, path := range files {
		dir := t.labelFolder(path, holdsLabels, loose)
		if dir == "" || folderLabel(dir) == "" {
			t.unlabelled = append(t.unlabelled, t.display(path))
			continue
		}
		t.isLabel = t.isLabel || dir == t.root
		t.add(Item{Path: path, Label: folderLabel(dir)})
	}
}

func (t *tree) labelFolder(path string, holdsLabels map[string]bool, loose bool) string {
	annotated := false
	for dir := range t.above(path) {
		if label.IsBuiltin(folderLabel(dir)) {
			return dir
		}
		if holdsLabels[dir] {
			return ""
		}
		if holdsLabels[filepath.Dir(dir)] && !annotated && !t.annotated[dir] {
			return dir
		}
		annotated = annotated || t.annotated[dir]
	}
	if dir := filepath.Dir(path); !annotated && (dir != t.root || !loose) {
		return dir
	}
	return ""
}

// sourceOf names an item's source: its clip or take, or else its folders other than the label's.
func (t *tree) sourceOf(item Item) string {
	var parts []string
	for part := range strings.SplitSeq(filepath.Dir(t.relative(item.Path)), string(filepath.Separator)) {
		if part != "." && part != ".." && part != "images" && folderLabel(part) != item.Label {
			parts = append(parts, part)
		}
	}
	home := t.name
	if folderLabel(t.root) == item.Label && !t.sealed {
		home = filepath.Base(filepath.Dir(t.root))
	}
	source := cmp.Or(strings.Join(parts, "/"), home)
	if frame.IsVideo(item.Path) {
		return filepath.ToSlash(t.relative(item.Path))
	}
	if take := takeName.FindStringSubmatch(filepath.Base(item.Path)); take != nil {
		return source + "/" + take[1]
	}
	return source
}
