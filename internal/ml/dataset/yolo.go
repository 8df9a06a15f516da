package dataset

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/handplay/handplay/internal/ml/label"
	"github.com/handplay/handplay/internal/userfile"
	"github.com/handplay/handplay/vision/frame"
)

// classes are the names that a YOLO export's numbers stand for.
type classes struct {
	file      string
	names     map[int]string
	keypoints bool // they follow each box, and would otherwise be read as an outline
}

var classFiles = []string{
	"data.yaml", "data.yml", "dataset.yaml", "_darknet.labels", "_classes.txt", "classes.txt", "obj.names",
	"classes.names", "labels.txt", "labelmap.txt",
}

// readYOLO labels each picture that has a file of boxes, beside it or in a labels folder.
func (t *tree) readYOLO() error {
	known := make(map[string]*classes)
	for _, picture := range t.files {
		if !frame.IsPicture(picture) || t.labelled[picture] {
			continue
		}
		boxes, apart := t.boxFile(picture)
		if boxes == "" {
			continue
		}
		dir := filepath.Dir(picture)
		c, looked := known[dir]
		if !looked {
			var err error
			if c, err = t.findClasses(filepath.Dir(boxes)); err != nil {
				return err
			}
			known[dir] = c
		}
		if c == nil && (apart || holdsBoxes(boxes) && !label.IsBuiltin(folderLabel(dir))) {
			return fmt.Errorf("%s: nothing names its classes (keep the export's data.yaml, classes.txt or labels.txt with it)", boxes)
		} else if c == nil {
			continue // a caption
		}
		t.annotated[dir], t.annotated[filepath.Dir(c.file)] = true, true
		marks, err := c.readBoxes(boxes)
		if errors.Is(err, os.ErrNotExist) {
			continue // it may show nothing, or nobody has labelled it yet
		} else if err != nil {
			return err
		}
		t.addMarked(picture, "", marks)
	}
	return nil
}

var boxLine = regexp.MustCompile(`^\s*\d+(\.0)?([ \t]+[-+.,\deE]+){4}`)

// holdsBoxes reports whether a text file starts as YOLO's do.
func holdsBoxes(path string) bool {
	text, _ := userfile.ReadText(path, maxText)
	return boxLine.MatchString(text)
}

// boxFile returns where a picture's boxes would be, and whether that is a labels folder.
func (t *tree) boxFile(picture string) (path string, apart bool) {
	path = stem(picture) + ".txt"
	if i := strings.LastIndex(path, "/images/"); i >= 0 && t.exists(path[:i]+"/labels") {
		return path[:i] + "/labels/" + path[i+len("/images/"):], true
	}
	if t.exists(path) {
		return path, false
	}
	return "", false
}

// findClasses looks in dir and the folders above, even past the root: the user may name one split.
func (t *tree) findClasses(dir string) (*classes, error) {
	const levels = 3
	for range levels {
		for _, name := range classFiles {
			if path := filepath.Join(dir, name); t.exists(path) {
				text, err := userfile.ReadText(path, maxText)
				if err != nil {
					return nil, err
				}
				return parseClasses(path, text)
			}
		}
		dir = filepath.Dir(dir)
	}
	return nil, nil
}

func parseClasses(path, text string) (*classes, error) {
	c := &classes{file: path, names: make(map[int]string)}
	var list []string
	if !hasExtension(path, ".yaml", ".yml") {
		var err error
		if list, err = label.ParseList(text); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	} else {
		var doc struct {
			Names     yaml.Node
			Keypoints []int `yaml:"kpt_shape"`
		}
		if err := yaml.Unmarshal([]byte(text), &doc); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		c.keypoints = doc.Keypoints != nil
		if doc.Names.IsZero() || doc.Names.Decode(&list) != nil && doc.Names.Decode(&c.names) != nil {
			return nil, fmt.Errorf("%s: no list of names, such as names: [rock, paper]", path)
		}
	}
	for i, name := range list {
		c.names[i] = name
	}
	return c, nil
}

func (c *classes) label(r row, cell string) (string, error) {
	n, err := strconv.Atoi(strings.TrimSuffix(cell, ".0"))
	name, ok := c.names[n]
	if err != nil || !ok {
		return "", r.errorf("class %.20q is not among the %d of %s", cell, len(c.names), filepath.Base(c.file))
	}
	return row{r.line, []string{name}}.label(0)
}

func (c *classes) readBoxes(path string) ([]mark, error) {
	text, err := userfile.ReadText(path, maxText)
	if err != nil {
		return nil, err
	}
	marks, err := c.parseBoxes(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return marks, nil
}

// parseBoxes reads lines of a class and either a box's centre and size or the points of an outline.
func (c *classes) parseBoxes(text string) ([]mark, error) {
	var marks []mark
	for _, r := range words(text) {
		name, err := c.label(r, r.cells[0])
		if err != nil {
			return nil, err
		}
		var xs, ys []float64
		for pair := range slices.Chunk(r.cells[1:], 2) {
			x, okX := number(pair[0])
			y, okY := number(pair[len(pair)-1])
			if !okX || !okY {
				return nil, r.errorf("%.40q is not a pair of numbers", strings.Join(pair, " "))
			}
			if len(pair) == 2 {
				xs, ys = append(xs, x), append(ys, y)
			}
		}
		switch {
		case len(xs) < 2:
			return nil, r.errorf("a box needs a class, its centre, its width and its height")
		case len(xs) == 2 || c.keypoints:
			marks = append(marks, mark{name, Box{xs[0] - xs[1]/2, ys[0] - ys[1]/2, xs[0] + xs[1]/2, ys[0] + ys[1]/2}})
		default:
			marks = append(marks, mark{name, Box{slices.Min(xs), slices.Min(ys), slices.Max(xs), slices.Max(ys)}})
		}
	}
	return marks, nil
}

// readKeras reads Roboflow's YOLO for Keras and PyTorch: a line a picture, with each box in pixels
// as left,top,right,bottom,class.
func (t *tree) readKeras(path string) error {
	dir := filepath.Dir(path)
	c, err := t.findClasses(dir)
	if err != nil {
		return err
	} else if c == nil {
		return fmt.Errorf("%s: nothing names its classes (keep the export's _classes.txt with it)", path)
	}
	text, err := userfile.ReadText(path, maxText)
	if err != nil {
		return err
	}
	var entries []entry
	for _, r := range words(text) {
		e := entry{line: r.line, path: r.cells[0]}
		for _, cell := range r.cells[1:] {
			var left, top, right, bottom float64
			var class string
			if _, err := fmt.Sscanf(cell, "%g,%g,%g,%g,%s", &left, &top, &right, &bottom, &class); err != nil {
				return fmt.Errorf("%s: %w", path, r.errorf("%.40q is not left,top,right,bottom,class", cell))
			}
			name, err := c.label(r, class)
			if err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
			e.marks = append(e.marks, mark{name, Box{left, top, right, bottom}})
		}
		entries = append(entries, e)
	}
	return t.addEntries(path, dir, entries)
}

// words splits the lines that have something on them at spaces.
func words(text string) []row {
	var rows []row
	for i, line := range strings.Split(text, "\n") {
		if cells := strings.Fields(line); len(cells) > 0 && !strings.HasPrefix(cells[0], "#") {
			rows = append(rows, row{i + 1, cells})
		}
	}
	return rows
}
