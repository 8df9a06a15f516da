package dataset

import (
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"strings"

	"github.com/handplay/handplay/internal/ml/label"
	"github.com/handplay/handplay/internal/userfile"
	"github.com/handplay/handplay/vision/frame"
)

// maxVOC bounds the file of one picture.
const maxVOC = 16 << 20

// readVOC reads the Pascal VOC files among paths. Each describes one picture.
func (t *tree) readVOC(paths []string) error {
	var pictures []listedPicture
	for _, file := range paths {
		if !hasExtension(file, ".xml") {
			continue
		}
		text, err := userfile.ReadText(file, maxVOC)
		if err != nil || !strings.Contains(text, "<annotation>") && !strings.Contains(text, "<annotation ") {
			continue // some other XML
		}
		e, err := parseVOC(text)
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		picture, err := t.vocPicture(file, e.path)
		if err != nil {
			t.unreadable = append(t.unreadable, fmt.Errorf("%s: %w", file, err))
			continue
		}
		t.annotated[filepath.Dir(picture)] = true
		pictures = append(pictures, listedPicture{picture, e})
	}
	return t.addListed(pictures)
}

func parseVOC(text string) (entry, error) {
	var voc struct {
		XMLName xml.Name `xml:"annotation"`
		File    string   `xml:"filename"`
		Width   string   `xml:"size>width"`
		Height  string   `xml:"size>height"`
		Objects []struct {
			Name   string `xml:"name"`
			Left   string `xml:"bndbox>xmin"`
			Top    string `xml:"bndbox>ymin"`
			Right  string `xml:"bndbox>xmax"`
			Bottom string `xml:"bndbox>ymax"`
		} `xml:"object"`
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // it is UTF-8 by now
	if err := decoder.Decode(&voc); err != nil {
		return entry{}, fmt.Errorf("not Pascal VOC: %w", err)
	}
	e := entry{path: strings.TrimSpace(voc.File), size: size{pixels(voc.Width), pixels(voc.Height)}}
	for i, object := range voc.Objects {
		name, err := label.Normalize(object.Name)
		if err != nil {
			return entry{}, fmt.Errorf("object %d: %w", i+1, err)
		}
		e.marks = append(e.marks, mark{name, Box{pixels(object.Left), pixels(object.Top), pixels(object.Right), pixels(object.Bottom)}})
	}
	return e, nil
}

// vocPicture finds the picture that a file describes. The file's own name is trusted before the one
// written in it, which goes stale when people rename both.
func (t *tree) vocPicture(file, written string) (string, error) {
	dir := filepath.Dir(file)
	for _, name := range []string{filepath.Base(stem(file)), stem(path.Base(strings.ReplaceAll(written, `\`, "/")))} {
		var nearest []string
		most := 0
		for _, picture := range t.picturesNamed(name) {
			if filepath.Dir(picture) == dir {
				return picture, nil
			}
			switch n := sharedFolders(dir, filepath.Dir(picture)); {
			case t.exists(stem(picture) + filepath.Ext(file)): // it has its own
			case n > most:
				nearest, most = []string{picture}, n
			case n == most:
				nearest = append(nearest, picture)
			}
		}
		switch len(nearest) {
		case 0:
		case 1:
			return nearest[0], nil
		default:
			return "", fmt.Errorf("its picture could be %s or %s (put it beside the right one)", nearest[0], nearest[1])
		}
	}
	return "", fmt.Errorf("no picture is called %s", filepath.Base(stem(file)))
}

// sharedFolders counts the places at which two paths have the same folder: train/Annotations is
// nearer to train/JPEGImages than to test/JPEGImages.
func sharedFolders(a, b string) (n int) {
	first, second := strings.Split(a, "/"), strings.Split(b, "/")
	for i := range min(len(first), len(second)) {
		if first[i] == second[i] {
			n++
		}
	}
	return n
}

// picturesNamed returns the pictures whose name, without its extension, is name.
func (t *tree) picturesNamed(name string) []string {
	if t.byStem == nil {
		t.byStem = make(map[string][]string)
		for _, file := range t.allFiles() {
			if key := fold(filepath.Base(stem(file))); frame.IsPicture(file) {
				t.byStem[key] = append(t.byStem[key], file)
			}
		}
	}
	return t.byStem[fold(name)]
}
