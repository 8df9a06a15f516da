package dataset

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/handplay/handplay/vision/frame"
)

// files maps paths to contents.
type files map[string]string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// lay writes files in a new working directory.
func (fs files) lay(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, content := range fs {
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte(content), 0o600))
	}
}

func (fs files) zipped(t *testing.T) string {
	t.Helper()
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, path := range slices.Sorted(maps.Keys(fs)) {
		entry, err := w.Create(strings.TrimPrefix(path, "d/"))
		must(t, err)
		_, err = entry.Write([]byte(fs[path]))
		must(t, err)
	}
	must(t, w.Close())
	return b.String()
}

func open(t *testing.T, paths ...string) *Set {
	t.Helper()
	set, err := Open(t.Context(), paths)
	must(t, err)
	t.Cleanup(func() { must(t, set.Close()) })
	return set
}

// summary gives each item as file=labels@source, with * for a box.
func summary(set *Set) string {
	var parts []string
	for _, item := range set.Items {
		part := fmt.Sprintf("%s=%s@%s", filepath.Base(item.Name), labelsOf(item), item.Source)
		if item.Box != (Box{}) {
			part += "*"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

const cocoFile = `{"categories": [{"id": 0, "name": "hands"}, {"id": 1, "name": "Rock"}, {"id": 2, "name": "Paper"}],
"images": [{"id": 0, "file_name": "1.jpg", "width": 100, "height": 50}, {"id": 1, "file_name": "2.jpg"}],
"annotations": [{"image_id": 0, "category_id": 1, "bbox": [0, 0, 10, 10]}, {"image_id": 0, "category_id": 2, "bbox": [50, 0, "10.5", 10]}]}`

var layouts = map[string]struct {
	files files
	want  string
}{
	"a folder a label": {
		files{"d/Rock/1.JPG": "", "d/Thumbs Up/2.png": "", "d/SOURCE.md": "", "d/Rock/.DS_Store": "", "d/cover.png": "", "d/notes.csv": "a,b\n1,2"},
		"1.JPG=rock@d 2.png=thumbs_up@d",
	},
	"people above labels": {files{"d/a/ann/Scissor/1.jpg": "", "d/bob/wave/2.jpg": ""}, "1.jpg=scissors@a/ann 2.jpg=wave@bob"},
	"labels above people": {files{"d/rock/ann/1.jpg": "", "d/wave/ann/2.jpg": ""}, "1.jpg=rock@ann 2.jpg=wave@ann"},
	"takes":               {files{"d/rock/" + TakeFile(time.Time{}, 1): ""}, "take-00010101-000000-0001.jpg=rock@d/take-00010101-000000"},
	"a CSV": {
		files{"d/list.csv": "path,label,person\nimg/1.jpg,Rock,ann\n2.JPG,wave,bob\n", "d/img/1.jpg": "", "d/img/2.jpg": "", "d/img/3.jpg": ""},
		"1.jpg=rock@ann 2.jpg=wave@bob",
	},
	"videos": {
		files{"d/a.mp4": "", "d/a.labels.csv": "start_s,end_s,label\n0,1,rock\n2,3,none", "d/b.mp4": "", "d/paper/c.MOV": ""},
		"a.mp4=rock+none@a.mp4 c.MOV=paper@paper/c.MOV",
	},
	"YOLOv8": {files{
		"d/data.yaml": "train: ../train/images\nnc: 2\nnames: ['Paper', 'Rock']\n", "d/README.roboflow.txt": "",
		"d/train/images/1.jpg": "", "d/train/labels/1.txt": "1 0.5 0.5 0.2 0.2\n1 0.1 0.1 0.1 0.1",
		"d/valid/images/2.jpg": "", "d/valid/labels/2.txt": "",
		"d/valid/images/3.jpg": "", "d/valid/labels/3.txt": "0 0.2 0.2 0.1 0.1\n1 0.6 0.6 0.9 0.6 0.9 0.9\n",
	}, "1.jpg=rock@train 2.jpg=none@valid 3.jpg=paper@valid* 3.jpg=rock@valid*"},
	"Ultralytics": {
		files{"d/data.yaml": "names:\n  0: rock\n  1: spock", "d/images/val/1.jpg": "", "d/labels/val/1.txt": "1 .5 .5 .2 .2"},
		"1.jpg=spock@val",
	},
	"Darknet": {files{"d/test/_darknet.labels": "Paper\nRock", "d/test/1.jpg": "", "d/test/1.txt": "1 .5 .5 .2 .2"}, "1.jpg=rock@test"},
	"YOLO for Keras": {
		files{"d/test/_classes.txt": "Paper\nRock", "d/test/_annotations.txt": "1.jpg 1,2,30,40,1\n2.jpg", "d/test/1.jpg": "", "d/test/2.jpg": ""},
		"1.jpg=rock@test 2.jpg=none@test",
	},
	"COCO": {files{"d/test/_annotations.coco.json": cocoFile, "d/test/1.jpg": "", "d/test/2.jpg": ""}, "1.jpg=rock@test* 1.jpg=paper@test* 2.jpg=none@test"},
	"Roboflow's CSV of classes": {
		files{"d/_classes.csv": "filename, Paper, Rock\n1.jpg, 0, 1\n2.jpg, 0, 0", "d/1.jpg": "", "d/2.jpg": ""},
		"1.jpg=rock@d 2.jpg=none@d",
	},
	"Roboflow's CSV of boxes": {
		files{"d/_annotations.csv": "filename,width,height,class,xmin,ymin,xmax,ymax\n1.jpg,9,9,Rock,1,1,3,3\n1.jpg,9,9,Paper,5,5,8,8", "d/1.jpg": ""},
		"1.jpg=rock@d* 1.jpg=paper@d*",
	},
}

func TestLayoutsAreToldApartInFoldersAndZips(t *testing.T) {
	for name, layout := range layouts {
		t.Run(name, func(t *testing.T) {
			layout.files.lay(t)
			must(t, os.WriteFile("d.zip", []byte(layout.files.zipped(t)), 0o600))
			for _, path := range []string{"d", "d.zip"} {
				if set := open(t, path); summary(set) != layout.want || set.Unreadable != nil {
					t.Errorf("%s: got %s and %v, want %s", path, summary(set), set.Unreadable, layout.want)
				}
			}
		})
	}
}

func TestPartOfALayoutCanBeNamed(t *testing.T) {
	for _, c := range []struct {
		layout string
		paths  []string
		want   string
	}{
		{"a folder a label", []string{"d/Thumbs Up"}, "2.png=thumbs_up@d"},
		{"a folder a label", []string{"d/Rock", "d"}, "1.JPG=rock@d 2.png=thumbs_up@d"},
		{"a CSV", []string{"d/list.csv"}, "1.jpg=rock@ann 2.jpg=wave@bob"},
		{"videos", []string{"d/a.mp4"}, "a.mp4=rock+none@a.mp4"},
		{"videos", []string{"d/a.labels.csv"}, "a.mp4=rock+none@a.mp4"},
		{"YOLOv8", []string{"d/train"}, "1.jpg=rock@train"},
	} {
		layouts[c.layout].files.lay(t)
		if got := summary(open(t, c.paths...)); got != c.want {
			t.Errorf("%v: got %s, want %s", c.paths, got, c.want)
		}
	}
}

func TestNothingIsDroppedSilently(t *testing.T) {
	files{"d.zip": files{"list.csv": "path,label\nrock/1.jpg,rock\npaper/1.jpg,paper\n../out.jpg,rock", "rock/1.jpg": "text", "extra.jpg": ""}.zipped(t)}.lay(t)
	set := open(t, "d.zip")
	if got, want := fmt.Sprint(set.Unreadable, set.Unlabelled),
		"[d.zip/list.csv: line 3: paper/1.jpg: no such file d.zip/list.csv: line 4: ../out.jpg: no such file] [d.zip/extra.jpg]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, err := range set.Items[0].Samples() {
		if !errors.Is(err, frame.ErrUnsupported) || !strings.HasPrefix(err.Error(), "d.zip/rock/1.jpg: ") {
			t.Errorf("got %v", err)
		}
	}
}

func TestMistakesAreNamedWithTheirFileAndLine(t *testing.T) {
	for want, fs := range map[string]files{
		"d/l.csv: line 3: no label":                  {"d/l.csv": "path,label\n1.jpg,rock\n2.jpg,\n"},
		"d/l.csv: line 2: 1.jpg is paper here":       {"d/l.csv": "1.jpg,rock\n1.jpg,paper\n"},
		"d/l.csv: line 1: which column":              {"d/l.csv": "1.jpg,ann,rock\n"},
		"d/l.csv: line 2: a quotation mark":          {"d/l.csv": "path,label\n1.jpg,\"rock\n2.jpg,paper\n"},
		"d/v.labels.csv: line 2: 5 values":           {"d/v.mp4": "", "d/v.labels.csv": "start_s,end_s,label\n0,6,2,85,rock"},
		"d/v.labels.csv: line 2: \"soon\" is not":    {"d/v.mp4": "", "d/v.labels.csv": "start_s,end_s,label\nsoon,1,rock\n1,2,none"},
		"d/v.labels.csv: line 2: \"#N/A\" is not":    {"d/v.mp4": "", "d/v.labels.csv": "start_s,end_s,label\n#N/A,1,rock\n1,2,none"},
		"d/l.csv: not a text file":                   {"d/l.csv": "1.jpg,ro\x00ck"},
		"d/v.labels.csv: line 2: starts before":      {"d/v.mp4": "", "d/v.labels.csv": "0,2,rock\n1,3,paper"},
		"d/v.labels.csv: line 1: the columns":        {"d/v.mp4": "", "d/v.labels.csv": "start_ms,end_ms,label\n0,200,rock"},
		"d/v.labels.csv: no video":                   {"d/v.labels.csv": "0,2,rock"},
		"d/labels/1.txt: line 2: class \"7\" is not": {"d/data.yaml": "names: [a]", "d/images/1.jpg": "", "d/labels/1.txt": "\n7 0 0 1 1"},
		"d/labels/1.txt: nothing names":              {"d/images/1.jpg": "", "d/labels/1.txt": "0 0 0 1 1"},
		"d/_annotations.coco.json: line 2: not COCO": {"d/_annotations.coco.json": cocoFile[:140]},
		"d: no labelled pictures":                    {"d/README.md": ""},
	} {
		fs.lay(t)
		if _, err := Open(t.Context(), []string{"d"}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestZipStaysInItsFolderAndWithinBounds(t *testing.T) {
	var bomb bytes.Buffer
	w := zip.NewWriter(&bomb)
	_, err := w.CreateRaw(&zip.FileHeader{Name: "rock/1.jpg", Method: zip.Deflate, UncompressedSize64: 1 << 30})
	must(t, errors.Join(err, w.Close()))
	for content, want := range map[string]string{
		files{"../rock/1.jpg": ""}.zipped(t):   "outside",
		files{`..\rock\1.jpg`: ""}.zipped(t):   "outside",
		files{"rock/1.jpg": ""}.zipped(t)[:40]: "not a whole zip",
		files{"README": ""}.zipped(t):          "no labelled",
		bomb.String():                          "unpacks to more than 64 MB",
	} {
		files{"d.zip": content}.lay(t)
		temporary := t.TempDir()
		t.Setenv("TMPDIR", temporary)
		_, err := Open(t.Context(), []string{"d.zip"})
		if left, _ := os.ReadDir(temporary); err == nil || !strings.Contains(err.Error(), want) || len(left) > 0 {
			t.Errorf("got %v and left %v, want %q", err, left, want)
		}
	}
}

func TestVideoFramesCarryTheirSpansLabel(t *testing.T) {
	files{"v.labels.csv": "0,0.667,rock\n1,1.333,paper"}.lay(t)
	w, err := frame.CreateVideo("v.avi", 3)
	must(t, err)
	for range 5 {
		must(t, w.Write(frame.New(32, 32)))
	}
	must(t, w.Close())
	var got []string
	for sample, err := range open(t, "v.avi").Items[0].Samples() {
		must(t, err)
		got = append(got, sample.Label)
	}
	if want := []string{"rock", "rock", "", "paper", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBoxIsCutOutWithAMargin(t *testing.T) {
	f := frame.New(100, 50)
	f.Pix[3*(20*100+50)] = 255
	if part := (Box{0.5, 0.4, 0.6, 0.6}).crop(f); part.Width != 16 || part.Height != 16 || part.Pix[3*(3*16+3)] != 255 {
		t.Errorf("got %dx%d, with the corner at byte %d", part.Width, part.Height, bytes.IndexByte(part.Pix, 255))
	}
}

// labelsOf returns a picture's label, or those of a video's spans joined by plus signs.
func labelsOf(item Item) string {
	if !item.IsVideo() {
		return item.Label
	}
	var labels []string
	for _, span := range item.Spans {
		labels = append(labels, span.Label)
	}
	return strings.Join(labels, "+")
}
