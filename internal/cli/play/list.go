package play

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/ml/label"
	"github.com/handplay/handplay/internal/textfile"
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

// List is a list of moves, one a line. Blank lines and what follows a # are passed over.
type List struct {
	name  string
	legal []string
	lines *bufio.Scanner
	line  int
}

// NewList reads the game's moves from r as they are wanted. name is for messages.
func NewList(game *gameplay.Game, name string, r io.Reader) *List {
	legal := game.Buttons
	if game.Paced {
		legal = append(slices.Clip(legal), gameplay.None)
	}
	return &List{name: name, legal: legal, lines: bufio.NewScanner(textfile.NewReader(r, maxListBytes))}
}

// LoadList is NewList for a file, all of which is checked before any is played.
func LoadList(game *gameplay.Game, path string) (*List, error) {
	text, err := textfile.Read(path, maxListBytes)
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

func (l *List) next() step {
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

// feed sends what next returns until it fails or ctx ends. It is run on a goroutine
// of its own, since nothing can interrupt a read of standard input.
func feed(ctx context.Context, steps chan<- step, next func() step) {
	for {
		s := next()
		select {
		case steps <- s:
		case <-ctx.Done():
			return
		}
		if s.err != nil {
			return
		}
	}
}
