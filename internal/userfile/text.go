// Package userfile reads the text files and folders that users bring.
package userfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

var (
	illFormed   = runes.Predicate(func(r rune) bool { return r == utf8.RuneError })
	lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// DecodeText returns r as UTF-8. It may be UTF-8 or Windows-1252, or UTF-16 with a byte-order mark.
func DecodeText(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(runes.If(illFormed, charmap.Windows1252.NewDecoder(), nil)))
}

// ReadAllText returns the decoded text of at most limit bytes, with lines that end in "\n".
func ReadAllText(r io.Reader, limit int64) (string, error) {
	limited := &io.LimitedReader{R: r, N: limit + 1}
	text, err := io.ReadAll(DecodeText(limited))
	switch {
	case limited.N == 0:
		return "", fmt.Errorf("too large: the limit is %d bytes", limit)
	case bytes.ContainsRune(text, 0):
		return "", errors.New("not a text file (save it as plain UTF-8 text)")
	}
	return lineEndings.Replace(string(text)), err
}

// ReadText is ReadAll for a file. Its errors name the file.
func ReadText(path string, limit int64) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	text, err := ReadAllText(f, limit)
	if err != nil && !errors.As(err, new(*os.PathError)) {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return text, err
}
