package label

import (
	"slices"
	"strings"
	"testing"
)

func TestLabelsMayBeNumbered(t *testing.T) {
	for text, want := range map[string]string{
		"Rock\n\n paper \n":     "rock paper",
		"1 Paper\n0 Rock":       "rock paper",
		"1. rock\n2.\tpaper":    "rock paper",
		"0\n1":                  "0 1",
		"2 fingers\nfist":       "2_fingers fist",
		"0 Class 1\n1 Class 2":  "class_1 class_2",
		"0 rock\n2 paper":       "",
		"0 rock\n0 paper":       "",
		"# nothing but a note ": "",
	} {
		if got, err := ParseList(text); strings.Join(got, " ") != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %v, %v; want %q", text, got, err, want)
		}
	}
}

func FuzzParseList(f *testing.F) {
	f.Add("0 Rock\n1 Paper\n")
	f.Fuzz(func(t *testing.T, text string) {
		if labels, err := ParseList(text); err == nil && (len(labels) == 0 || slices.Contains(labels, "")) {
			t.Errorf("got the labels %q", labels)
		}
	})
}
