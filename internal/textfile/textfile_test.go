package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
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
		got, err := io.ReadAll(NewReader(iotest.OneByteReader(strings.NewReader(saved)), 100))
		if err != nil || string(got) != "é\nb\n" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestATypedLineArrivesAtOnce(t *testing.T) {
	r, w := io.Pipe()
	defer w.Close()
	go func() { _, _ = w.Write([]byte("5\r")) }()
	if line, err := bufio.NewReader(NewReader(r, 100)).ReadString('\n'); line != "5\n" {
		t.Errorf("got %q, %v", line, err)
	}
}

func TestARefusalNamesTheFile(t *testing.T) {
	for content, want := range map[string]error{"123456789": ErrTooLarge, "a\x00b": ErrNotText} {
		path := filepath.Join(t.TempDir(), "moves.txt")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(path, 8); !errors.Is(err, want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%q: got %v, want %v", content, err, want)
		}
	}
}

func FuzzTextIsAlwaysClean(f *testing.F) {
	f.Add([]byte("\xff\xfea\x00\r\x00"))
	f.Add([]byte("caf\xe9\r\n\xe2\x82"))
	f.Fuzz(func(t *testing.T, saved []byte) {
		text, _ := io.ReadAll(NewReader(bytes.NewReader(saved), 1<<16))
		if !utf8.Valid(text) || bytes.ContainsAny(text, "\r\x00") {
			t.Errorf("got %q", text)
		}
	})
}
