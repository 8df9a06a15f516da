package dataset

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/handplay/handplay/vision/frame"
)

func voc(size string, objects ...string) string {
	var text strings.Builder
	for _, name := range objects {
		text.WriteString("<object><name>" + name + "</name><bndbox><xmin>1</xmin><ymin> 2 </ymin><xmax>5.5</xmax><ymax>8</ymax></bndbox></object>")
	}
	return `<?xml version="1.0" encoding="ISO-8859-1"?><annotation verified="yes"><filename>old name.jpg</filename>` + size + text.String() + "</annotation>"
}

const (
	vocSize = "<size><width>10</width><height>10</height></size>"
	uuid    = "0a1b2c3d-0000-4000-8000-00000000000"
)

func TestLabelsComeFromWhatSaysThemAndNeverFromAStrayFolderName(t *testing.T) {
	take := TakeFile(time.Time{}, 1)
	for name, c := range map[string]struct {
		files      files
		want       string
		unlabelled int
	}{
		"VOC beside the pictures": {
			files{"d/train/1.jpg": "", "d/train/1.xml": voc("", "Rock"), "d/valid/1.jpg": "", "d/valid/1.xml": voc(""), "d/valid/2.jpg": ""},
			"1.jpg=rock@train 1.jpg=none@valid", 1,
		},
		"VOC's own layout": {files{
			"d/a/JPEGImages/1.jpg": "", "d/a/Annotations/1.xml": voc(vocSize, "rock", "paper"),
			"d/b/JPEGImages/1.jpg": "", "d/b/Annotations/1.xml": voc("", "spock"),
		}, "1.jpg=rock@a/JPEGImages* 1.jpg=paper@a/JPEGImages* 1.jpg=spock@b/JPEGImages", 0},
		"YOLO with labels.txt": {files{"d/labels.txt": "rock\npaper\n", "d/1.jpg": "", "d/1.txt": "1 .5 .5 .9 .9", "d/2.jpg": ""}, "1.jpg=paper@d", 1},
		"YOLO with a label file missing": {
			files{"d/data.yaml": "names: [rock]", "d/images/1.jpg": "", "d/labels/1.txt": "0 .5 .5 .9 .9", "d/images/2.jpg": ""}, "1.jpg=rock@d", 1,
		},
		"labels in the files' names": {
			files{"d/validation/paper1.png": "", "d/validation/rock-hires2.png": "", "d/validation/testscissors01.png": "", "d/validation/chart.png": ""},
			"paper1.png=paper@validation rock-hires2.png=rock@validation testscissors01.png=scissors@validation", 1,
		},
		"a person's mixed files":      {files{"d/ann/paper1.png": "", "d/ann/rock1.png": ""}, "paper1.png=paper@ann rock1.png=rock@ann", 0},
		"a label and a word for data": {files{"d/Rock-samples/1.jpg": "", "d/paper (2)/2.jpg": "", "d/test_Scissor/3.jpg": ""}, "1.jpg=rock@d 2.jpg=paper@d 3.jpg=scissors@d", 0},
		"other folders beside labels": {files{"d/rock/1.jpg": "", "d/test/2.jpg": "", "d/results/3.png": "", "d/rps-cv-images/4.png": ""}, "1.jpg=rock@d", 3},
		"a split beside labels":       {files{"d/rock/1.jpg": "", "d/test/wave/2.jpg": ""}, "1.jpg=rock@d 2.jpg=wave@test", 0},
		"gestures with a throw's word": {
			files{"d/rock on/rock_on_1.jpg": "", "d/take picture/2.jpg": "", "d/3/3.jpg": ""}, "3.jpg=3@d rock_on_1.jpg=rock_on@d 2.jpg=take_picture@d", 0,
		},
		"takes, under any label": {files{"d/test/" + take: "", "d/rock2/" + take: ""}, take + "=rock2@d/" + take[:20] + " " + take + "=test@d/" + take[:20], 0},
		"a second copy of itself": {
			files{"d/rock/1.jpg": "a", "d/wave/1.jpg": "b", "d/z/rock/1.jpg": "a", "d/z/wave/1.jpg": "c"}, "1.jpg=rock@d 1.jpg=wave@d 1.jpg=wave@z", 0,
		},
		"one file in two splits": {files{"d/train/rock/1.jpg": "a", "d/valid/rock/1.jpg": "a"}, "1.jpg=rock@train 1.jpg=rock@valid", 0},
		"HaGRID with its annotations": {files{
			"d/ann/rock.json": `{"a": {"bboxes": [[0,0,1,1], [0,0,1,1]], "labels": ["no_gesture", "rock"], "user_id": "u1"}, "gone": {"user_id": "u2"}}`,
			"d/rock/a.jpg":    "",
		}, "a.jpg=horns@u1", 0},
		"HaGRID's download":       {files{"d/train_val_rock/1.jpg": "", "d/train_val_call/2.jpg": ""}, "2.jpg=call@d 1.jpg=horns@d", 0},
		"HaGRID's folders alone":  {files{"d/rock/1.jpg": "", "d/fist/2.jpg": ""}, "2.jpg=fist@d 1.jpg=horns@d", 0},
		"a few of HaGRID's":       {files{"d/rock/" + uuid + "1.jpg": "", "d/like/2.jpg": ""}, "2.jpg=like@d " + uuid + "1.jpg=horns@d", 0},
		"HaGRID exported as YOLO": {files{"d/classes.txt": "two_up\nrock", "d/1.jpg": "", "d/1.txt": "0 0 0 1 1", "d/2.jpg": "", "d/2.txt": "1 0 0 1 1"}, "1.jpg=two_up@d 2.jpg=horns@d", 0},
		"a fist beside the throws": {
			files{"d/rock/1.jpg": "", "d/fist/2.jpg": "", "d/paper/3.jpg": ""}, "2.jpg=fist@d 3.jpg=paper@d 1.jpg=rock@d", 0,
		},
	} {
		t.Run(name, func(t *testing.T) {
			c.files.lay(t)
			if set := open(t, "d"); summary(set) != c.want || len(set.Unlabelled) != c.unlabelled || set.Unreadable != nil {
				t.Errorf("got %s, leaving %v and %v; want %s, leaving %d", summary(set), set.Unlabelled, set.Unreadable, c.want, c.unlabelled)
			}
		})
	}
}

func TestAmbiguousLabelsAreRefusedWithTheCause(t *testing.T) {
	for want, fs := range map[string]files{
		"d/train/1.jpg: no label":                {"d/train/1.jpg": "", "d/valid/2.jpg": ""},
		"d/My Photos/1.jpg: no label":            {"d/My Photos/1.jpg": ""},
		"d/Rock-Paper-Scissors/1.jpg: no label":  {"d/Rock-Paper-Scissors/1.jpg": ""},
		"d/ann: is the label ann":                {"d/ann/rock1.jpg": ""},
		"d: is the label d":                      {"d/rock1.jpg": ""},
		"d/1.txt: nothing names its classes":     {"d/1.jpg": "", "d/1.txt": "0 0.5 0.5 0.9 0.9"},
		"d/1.json: these labels are in a format": {"d/1.jpg": "", "d/1.json": `{"shapes": []}`},
		"d/1.xml: not Pascal VOC":                {"d/1.jpg": "", "d/1.xml": voc("", "rock")[:150]},
		"d/1.xml: no picture is called 1":        {"d/1.xml": voc("", "rock")},
		"d/rock/1.jpg: is this rock a fist":      {"d/rock/1.jpg": "", "d/paper/2.jpg": "", "d/two_up/3.jpg": ""},
		"d/a.json: a has 0 labels for 1 boxes":   {"d/a.json": `{"a": {"bboxes": [[0,0,1,1]], "user_id": "u"}}`},
	} {
		fs.lay(t)
		if _, err := Open(t.Context(), []string{"d"}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// photo returns a JPEG that is stored 200 by 100, with an EXIF orientation.
func photo(t *testing.T, orientation byte) string {
	jpeg, err := frame.New(200, 100).JPEG(50)
	must(t, err)
	exif := "\xff\xe1\x00\x1eExif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(orientation) + "\x00\x00"
	return string(jpeg[:2]) + exif + string(jpeg[2:])
}

func TestBoxesOnRotatedPhotosLandOnTheUprightPictureOrAreRefused(t *testing.T) {
	const stored, upright = `"width": 200, "height": 100`, `"width": 100, "height": 200`
	for name, c := range map[string]struct {
		orientation byte
		size        string
		boxes       []string // one for each photo; the last is checked
		want        Box      // zero if it must be refused
	}{
		"all upright":                 {6, upright, []string{"10, 20, 40, 60"}, Box{0.1, 0.1, 0.5, 0.4}},
		"the size as stored":          {6, stored, []string{"10, 120, 40, 60"}, Box{0.1, 0.6, 0.5, 0.9}},
		"the boxes as stored":         {6, stored, []string{"120, 50, 60, 40"}, Box{0.1, 0.6, 0.5, 0.9}},
		"turned the other way":        {8, stored, []string{"120, 50, 60, 40"}, Box{0.5, 0.1, 0.9, 0.4}},
		"no size":                     {6, `"width": null`, []string{"10, 120, 40, 60"}, Box{0.1, 0.6, 0.5, 0.9}},
		"shown by another photo":      {6, stored, []string{"120, 50, 60, 40", "20, 50, 60, 40"}, Box{0.1, 0.1, 0.5, 0.4}},
		"boxes that fit either way":   {6, stored, []string{"20, 50, 60, 40"}, Box{}},
		"upside down, so either way":  {3, stored, []string{"120, 50, 60, 40"}, Box{}},
		"photos that show both ways":  {6, stored, []string{"120, 50, 60, 40", "10, 120, 40, 60", "20, 50, 60, 40"}, Box{}},
		"not rotated, and so certain": {1, stored, []string{"20, 50, 60, 40"}, Box{0.1, 0.5, 0.4, 0.9}},
	} {
		t.Run(name, func(t *testing.T) {
			fs := files{}
			var images, annotations []string
			for i, box := range c.boxes {
				fs[fmt.Sprintf("d/%d.jpg", i)] = photo(t, c.orientation)
				images = append(images, fmt.Sprintf(`{"id": %d, "file_name": "%[1]d.jpg", %s}`, i, c.size))
				annotations = append(annotations, fmt.Sprintf(`{"image_id": %d, "category_id": 0, "bbox": [0, 0, 5, 5]}, {"image_id": %[1]d, "category_id": 1, "bbox": [%s]}`, i, box))
			}
			fs["d/result.json"] = fmt.Sprintf(`{"categories": [{"id": 0, "name": "rock"}, {"id": 1, "name": "paper"}], "images": [%s], "annotations": [%s]}`,
				strings.Join(images, ","), strings.Join(annotations, ","))
			fs.lay(t)
			if c.want == (Box{}) {
				if _, err := Open(t.Context(), []string{"d"}); err == nil || !strings.Contains(err.Error(), "EXIF rotation") {
					t.Errorf("got %v", err)
				}
				return
			}
			items := open(t, "d").Items
			got := items[len(items)-1].Box
			if slices.ContainsFunc([]float64{got.Left - c.want.Left, got.Top - c.want.Top, got.Right - c.want.Right, got.Bottom - c.want.Bottom},
				func(d float64) bool { return math.Abs(d) > 1e-9 }) {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}

func FuzzParseVOC(f *testing.F) {
	f.Add(voc(vocSize, "rock", "Thumbs Up"))
	f.Fuzz(func(t *testing.T, text string) {
		e, err := parseVOC(text)
		if err == nil && slices.ContainsFunc(e.marks, func(m mark) bool { return m.label != normalName(m.label) || math.IsNaN(m.box.Left) }) {
			t.Errorf("got %+v", e)
		}
	})
}
