package dataset

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/handplay/handplay/internal/ml/label"
)

// coco holds numbers as json.Number, because some exporters put them in quotation marks.
type coco struct {
	Images []struct {
		ID            json.Number
		File          string `json:"file_name"`
		Width, Height json.Number
	}
	Categories []struct {
		ID   json.Number
		Name string
	}
	Annotations []struct {
		Image    json.Number    `json:"image_id"`
		Category json.Number    `json:"category_id"`
		Box      [4]json.Number `json:"bbox"` // left, top, width and height in pixels
	}
}

func (t *tree) readCOCO(path, text string) error {
	entries, err := parseCOCO(text)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	// Roboflow puts the file among its pictures; COCO's own layout puts it in a folder beside theirs.
	dir := filepath.Dir(path)
	if filepath.Base(dir) == "annotations" && dir != t.root {
		dir = filepath.Dir(dir)
	}
	return t.addEntries(path, dir, entries)
}

func parseCOCO(text string) ([]entry, error) {
	var c coco
	if err := json.Unmarshal([]byte(text), &c); err != nil {
		at := int64(0)
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			at = syntax.Offset
		} else if kind, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			at, err = kind.Offset, fmt.Errorf("%s cannot be a JSON %s", kind.Field, kind.Value)
		}
		return nil, fmt.Errorf("line %d: not COCO JSON: %w", 1+strings.Count(text[:min(int(at), len(text))], "\n"), err)
	}
	names := make(map[json.Number]string)
	for _, category := range c.Categories {
		names[category.ID] = category.Name
	}
	entries := make([]entry, len(c.Images))
	index := make(map[json.Number]int)
	for i, image := range c.Images {
		entries[i], index[image.ID] = entry{path: image.File, size: size{pixels(image.Width), pixels(image.Height)}}, i
	}
	for n, a := range c.Annotations {
		i, isImage := index[a.Image]
		name, isCategory := names[a.Category]
		if !isImage || !isCategory {
			return nil, fmt.Errorf("annotation %d: image %s or category %s is not in the file", n+1, a.Image, a.Category)
		}
		name, err := label.Normalize(name)
		if err != nil {
			return nil, fmt.Errorf("category %s: %w", a.Category, err)
		}
		left, top := pixels(a.Box[0]), pixels(a.Box[1])
		box := Box{left, top, left + pixels(a.Box[2]), top + pixels(a.Box[3])}
		entries[i].marks = append(entries[i].marks, mark{name, box})
	}
	return entries, nil
}

// pixels returns zero for a number that was left out.
func pixels[T ~string](n T) float64 {
	v, _ := number(strings.TrimSpace(string(n)))
	return v
}
