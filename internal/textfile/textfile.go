// Package textfile reads text however it was saved: UTF-8 or UTF-16 with a
// byte-order mark, UTF-8 or Windows-1252 without one, and any line ending.
package textfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var (
	// ErrTooLarge is returned for input past the caller's limit.
	ErrTooLarge = errors.New("too large")
	// ErrNotText is returned for input that holds a zero byte.
	ErrNotText = errors.New("not a text file (save it as plain UTF-8 text)")
)

// Read returns the text of a file of at most limit bytes. Its errors name the file.
func Read(path string, limit int64) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	text, err := io.ReadAll(NewReader(f, limit))
	if errors.Is(err, ErrTooLarge) || errors.Is(err, ErrNotText) {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return string(text), err
}

// NewReader turns at most limit bytes of r into UTF-8 whose lines end in "\n".
// It hands on each line as it arrives, so r may be a person typing.
func NewReader(r io.Reader, limit int64) io.Reader {
	return &reader{source: bufio.NewReader(&limited{source: r, limit: limit})}
}

type reader struct {
	source *bufio.Reader
	text   io.Reader
}

func (r *reader) Read(p []byte) (int, error) {
	if r.text == nil {
		first, err := r.source.Peek(1)
		if err != nil {
			return 0, err
		}
		r.text = r.source
		// Looking for a mark takes three bytes, which a typed "5\n" would never give.
		if first[0] >= utf8.RuneSelf {
			r.text = transform.NewReader(r.text, unicode.BOMOverride(transform.Nop))
		}
		r.text = transform.NewReader(r.text, new(normalizer))
	}
	return r.text.Read(p)
}

// normalizer unifies line endings, and reads whatever is not UTF-8 as Windows-1252.
type normalizer struct{ afterReturn bool }

func (n *normalizer) Reset() { n.afterReturn = false }

func (n *normalizer) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		if !atEOF && !utf8.FullRune(src[read:]) {
			return written, read, transform.ErrShortSrc
		}
		if len(dst)-written < utf8.UTFMax {
			return written, read, transform.ErrShortDst
		}
		r, size := utf8.DecodeRune(src[read:])
		switch {
		case r == 0:
			return written, read, ErrNotText
		case r == utf8.RuneError && size == 1:
			written += utf8.EncodeRune(dst[written:], charmap.Windows1252.DecodeByte(src[read]))
		case r == '\r':
			written += utf8.EncodeRune(dst[written:], '\n')
		case r != '\n' || !n.afterReturn:
			written += utf8.EncodeRune(dst[written:], r)
		}
		n.afterReturn = r == '\r'
		read += size
	}
	return written, read, nil
}

type limited struct {
	source      io.Reader
	limit, read int64
}

func (l *limited) Read(p []byte) (int, error) {
	n, err := l.source.Read(p)
	if l.read += int64(n); l.read > l.limit {
		return 0, fmt.Errorf("%w: the limit is %d bytes", ErrTooLarge, l.limit)
	}
	return n, err
}
