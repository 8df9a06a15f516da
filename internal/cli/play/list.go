package play

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/ml/label"
	"github.com/handplay/handplay/internal/userfile"
)

// maxListBytes is far more than the moves of the longest match.
const maxListBytes = 4 << 20

// A step is one move of a recording, or the error that ends it: io.EOF at its end.
type step struct {
	move  string
	place string // for messages, such as "moves.txt:3"
	err   error
}

func (s step) refused() string {
	return fmt.Sprintf("%s: %s cannot be played now, so the next move is used", s.place, s.move)
}

// List is a list of moves, one a line. Blank lines and what follows a # are skipped.
type List struct {
	name   string
	legal  []string
	source *bufio.Reader
	lines  *bufio.Scanner // nil until the first move is wanted
	line   int
}

// NewList reads the game's moves from r as they are wanted. name is for messages.
func NewList(game *gameplay.Game, name string, r io.Reader) *List {
	legal := game.Buttons
	if game.Paced {
		legal = append(slices.Clip(legal), gameplay.None)
	}
	return &List{name: name, legal: legal, source: bufio.NewReader(r)}
}

// LoadList is NewList for a file, all of which is checked before any is played.
func LoadList(game *gameplay.Game, path string) (*List, error) {
	text, err := userfile.ReadText(path, maxListBytes)
	if err != nil {
		return nil, err
	}
	check := NewList(game, path, strings.NewReader(text))
	for moves := 0; ; moves++ {
		switch err := check.next().err; {
		case err == nil:
		case !errors.Is(err, io.EOF):
			return nil, err
		case moves == 0:
			return nil, fmt.Errorf("%s holds no moves: write one a line, from %s", path, strings.Join(game.Buttons, ", "))
		default:
			return NewList(game, path, strings.NewReader(text)), nil
		}
	}
}

// scanLines is bufio.ScanLines, for lines that may also end in a carriage return alone.
func scanLines(data []byte, atEOF bool) (int, []byte, error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 && i+1 < len(data) && data[i] == '\r' && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func (l *List) next() step {
	if l.lines == nil {
		// The decoder waits for three bytes, which a typed "5\n" never gives. Moves in ASCII do not need it.
		l.lines = bufio.NewScanner(l.source)
		if first, err := l.source.Peek(1); err == nil && first[0] >= utf8.RuneSelf {
			l.lines = bufio.NewScanner(userfile.DecodeText(l.source))
		}
		l.lines.Split(scanLines)
	}
	for l.lines.Scan() {
		l.line++
		text, _, _ := strings.Cut(l.lines.Text(), "#")
		// A spreadsheet's column comes with quotes and separators around it.
		text = strings.TrimFunc(text, func(r rune) bool {
			return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || strings.ContainsRune(`"',;`, r)
		})
		if text == "" {
			continue
		}
		s := step{move: strings.ToLower(text), place: fmt.Sprintf("%s:%d", l.name, l.line)}
		if !slices.Contains(l.legal, s.move) {
			s.move, _ = label.Normalize(text) // what is no label is refused next
		}
		if !slices.Contains(l.legal, s.move) {
			s.err = fmt.Errorf("%s: %.40q is not a move of this game: write one a line, from %s", s.place, text, strings.Join(l.legal, ", "))
		}
		return s
	}
	switch err := l.lines.Err(); {
	case err == nil:
		return step{err: io.EOF}
	case errors.Is(err, bufio.ErrTooLong):
		return step{err: fmt.Errorf("%s:%d: the line is too long: write one move a line", l.name, l.line+1)}
	default:
		return step{err: fmt.Errorf("%s: %w", l.name, err)}
	}
}

// send sends the list's steps until it ends or ctx does. It needs a goroutine of its own, since
// nothing can interrupt a read of standard input.
func (l *List) send(ctx context.Context, steps chan<- step) {
	for s := (step{}); s.err == nil && ctx.Err() == nil; sendStep(ctx, steps, s) {
		s = l.next()
	}
}

func sendStep(ctx context.Context, steps chan<- step, s step) {
	select {
	case steps <- s:
	case <-ctx.Done():
	}
}
