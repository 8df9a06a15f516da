package userfile

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
)

func TestEveryWayOfSavingGivesTheSameText(t *testing.T) {
	for name, saved := range map[string]string{
		"UTF-8":         "é\nb\n",
		"marked UTF-8":  "\xef\xbb\xbfé\r\nb\r\n",
		"UTF-16 little": "\xff\xfe\xe9\x00\r\x00\n\x00b\x00\n\x00",
		"UTF-16 big":    "\xfe\xff\x00\xe9\x00\n\x00b\x00\n",
		"Windows-1252":  "\xe9\r\nb\r\n",
		"old Mac lines": "é\rb\r",
	} {
		got, err := ReadAllText(iotest.OneByteReader(strings.NewReader(saved)), 100)
		if err != nil || got != "é\nb\n" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestARefusalNamesTheFile(t *testing.T) {
	for content, want := range map[string]string{"123456789": "too large", "a\x00b": "not a text file"} {
		path := filepath.Join(t.TempDir(), "moves.txt")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadText(path, 8); err == nil || !strings.Contains(err.Error(), path+": "+want) {
			t.Errorf("%q: got %v, want %v", content, err, want)
		}
	}
}

func FuzzTextHasNoReturnsOrZeros(f *testing.F) {
	f.Add([]byte("\xff\xfea\x00\r\x00"))
	f.Add([]byte("caf\xe9\r\n\xe2\x82"))
	f.Fuzz(func(t *testing.T, saved []byte) {
		text, _ := ReadAllText(bytes.NewReader(saved), 1<<16)
		if strings.ContainsAny(text, "\r\x00") {
			t.Errorf("got %q", text)
		}
	})
}
