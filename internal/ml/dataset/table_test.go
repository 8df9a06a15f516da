package dataset

import (
	"slices"
	"testing"
	"time"
)

func TestListingReadsTheSameHoweverItWasSaved(t *testing.T) {
	for name, text := range map[string]string{
		"no header":       "img/é 1.jpg,rock\nimg/2.jpg,paper",
		"label first":     "Class\tFile Name\nRock\timg/é 1.jpg\nPaper\timg/2.jpg\n",
		"a spreadsheet's": "\ufeffMy hands, June;;\r\n;;\r\nPath;Label;\r\nimg\\é 1.jpg;Rock;\r\n;;\r\n\"img\\2.jpg\"; paper ;\r\n",
		"Windows paths":   "path,label\nC:\\Users\\Ann\\d\\IMG\\\xe9 1.JPG,rock\n.\\img\\2.jpg,paper",
		"from above":      ",path,label\n0,d/img/é 1.jpg,rock\n1,d/img/2.jpg,paper",
	} {
		files{"d/l.csv": text, "d/img/é 1.jpg": "", "d/img/2.jpg": ""}.lay(t)
		if set := open(t, "d/l.csv"); summary(set) != "é 1.jpg=rock@img 2.jpg=paper@img" {
			t.Errorf("%s: got %s and %v", name, summary(set), set.Unreadable)
		}
	}
}

func TestSpansReadTheSameHoweverTheyWereSaved(t *testing.T) {
	want := []Span{{600 * time.Millisecond, 2850 * time.Millisecond, "rock"}, {time.Minute, 61 * time.Second, "none"}}
	for _, text := range []string{
		"0.6,2.85,rock\n60,61,none",
		"Clip 1\n\nStart (s);End (s);Label\n0,6;2,85;Rock\n\n60;61;None\n",
		"label,end,start\nnone,1:01,1:00\nrock,\"2,85\",\"0,6\"\n",
	} {
		if got, err := parseSpans(text); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func FuzzLabelFiles(f *testing.F) {
	for _, seed := range []string{"start_s,end_s,label\n0,1,rock\n1,2,none", "filename, a, b\n1.jpg, 0, 1", "0 .5 .5 .1 .1", "names: [a]", cocoFile} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		spans, _ := parseSpans(text)
		for i, span := range spans {
			if span.Label == "" || span.End <= span.Start || i > 0 && span.Start < spans[i-1].End {
				t.Errorf("spans out of order: %v", spans)
			}
		}
		listed, _ := parseListing(text)
		exported, _ := parseCOCO(text)
		marks, _ := (&classes{names: map[int]string{0: "rock"}}).parseBoxes(text)
		_, _ = parseClasses("data.yaml", text)
		for _, e := range slices.Concat(listed, exported) {
			marks = append(marks, e.marks...)
		}
		if slices.ContainsFunc(marks, func(m mark) bool { return m.label == "" }) {
			t.Errorf("a mark has no label: %v", marks)
		}
	})
}
