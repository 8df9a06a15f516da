package dataset

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handplay/handplay/internal/ml/label"
	"github.com/handplay/handplay/internal/userfile"

	"github.com/handplay/handplay/vision/frame"
)

// maxText bounds a file of labels. COCO's own training set needs less.
const maxText = 512 << 20

// A tree is the reading of one path that the user gave.
type tree struct {
	root    string // absolute
	shown   string // the root as the user wrote it
	name    string // of the source that the root itself is
	sealed  bool   // nothing outside the root may be read
	isLabel bool   // the root is itself a label's folder

	files     []string
	byName    map[string][]string // files by their lower-case base name
	byStem    map[string][]string // pictures by that name without its extension
	labelled  map[string]bool
	annotated map[string]bool // folders that hold a file of labels

	items      []Item
	unreadable []error
	unlabelled []string
}

func newTree(root, shown string) *tree {
	if abs, err := filepath.Abs(root); err == nil {
		root = abs
	}
	return &tree{root: root, shown: shown, name: filepath.Base(root), labelled: map[string]bool{}, annotated: map[string]bool{}}
}

// readFolder lets each file of labels claim its pictures, and labels the rest by their folders.
func (t *tree) readFolder() error {
	t.files, t.unreadable = userfile.List(t.root)
	for _, path := range t.files {
		if err := t.readLabels(path); err != nil && !errors.Is(err, errStray) {
			return err
		}
	}
	if err := t.readVOC(t.files); err != nil {
		return err
	}
	if err := t.readYOLO(); err != nil {
		return err
	}
	if err := t.labelByFolder(t.files); err != nil {
		return err
	}
	slices.SortStableFunc(t.items, func(a, b Item) int { return strings.Compare(a.Path, b.Path) })
	return nil
}

// allFiles returns the files under the root, also when the user named only one of them.
func (t *tree) allFiles() []string {
	if t.files == nil {
		t.files, _ = userfile.List(t.root) // what cannot be read is reported as the file that is missing
	}
	return t.files
}

// errStray says that a file turned out to hold no labels.
var errStray = errors.New("not a file of labels")

// readFile reads a file that the user named.
func (t *tree) readFile(path string) error {
	switch {
	case isMedia(path):
		for _, spans := range t.named(filepath.Base(stem(path))+spansSuffix, filepath.Base(path)+spansSuffix) {
			if frame.IsVideo(path) {
				return t.addVideo(path, spans)
			}
		}
		if name, _ := label.Normalize(t.name); frame.IsVideo(path) && !label.IsBuiltin(name) {
			return errors.New(path + ": no labels (write " + filepath.Base(stem(path)) + spansSuffix + " beside it, with start_s,end_s,label)")
		}
		return t.labelByFolder([]string{path})
	case hasExtension(path, ".xml"):
		return t.readVOC([]string{path})
	case hasExtension(path, ".yaml", ".yml"):
		return t.readFolder()
	}
	if err := t.readLabels(path); !errors.Is(err, errStray) {
		return err
	}
	return errors.New(path + ": lists no pictures with labels (a CSV needs a column of paths and a column of labels)")
}

func (t *tree) readLabels(path string) error {
	name := strings.ToLower(filepath.Base(path))
	switch {
	case strings.HasPrefix(name, stem(CorrectionsFile)): // a browser numbers a second download
	case strings.HasSuffix(name, spansSuffix):
		return t.readSpansFile(path)
	case hasExtension(name, ".csv", ".tsv"):
		return t.readListing(path)
	case hasExtension(name, ".json"):
		return t.readJSON(path)
	case name == "_annotations.txt":
		return t.readKeras(path)
	}
	return errStray
}

// readJSON reads COCO's or HaGRID's annotations.
func (t *tree) readJSON(path string) error {
	text, err := userfile.ReadText(path, maxText)
	has := func(field string) bool { return strings.Contains(text, `"`+field+`"`) }
	switch isCOCO := strings.HasSuffix(strings.ToLower(path), ".coco.json"); {
	case isCOCO && err != nil:
		return err
	case isCOCO || has("file_name") && has("annotations"):
		return t.readCOCO(path, text)
	case has("bboxes") && has("user_id"):
		return t.readHaGRID(path, text)
	}
	return errStray
}

// named returns the files of the root itself that have one of the names, in any case.
func (t *tree) named(names ...string) []string {
	return filesIn(t.root, func(name string) bool {
		return slices.ContainsFunc(names, func(want string) bool { return strings.EqualFold(name, want) })
	})
}

func filesIn(dir string, match func(name string) bool) []string {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read has no match
	var paths []string
	for _, entry := range entries {
		if match(entry.Name()) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

func isMedia(path string) bool { return frame.IsPicture(path) || frame.IsVideo(path) }

func (t *tree) rename(err error) error {
	sep := string(filepath.Separator)
	err = renamedError{err, t.root + ":", t.shown + ":"}
	return renamedError{err, t.root + sep, strings.TrimSuffix(filepath.Join(t.shown, "x"), "x")}
}

func (t *tree) relative(path string) string {
	if rel, err := filepath.Rel(t.root, path); err == nil {
		return rel
	}
	return path
}

func (t *tree) display(path string) string { return filepath.Join(t.shown, t.relative(path)) }

// add records an item. Without a source, it gets the one that its folders suggest.
func (t *tree) add(item Item) {
	item.Name = t.display(item.Path)
	item.Source = cmp.Or(item.Source, t.sourceOf(item))
	if frame.IsVideo(item.Path) && !item.IsVideo() {
		item.Spans, item.Label = []Span{{End: forever, Label: item.Label}}, ""
	}
	t.items = append(t.items, item)
	t.labelled[item.Path] = true
}
