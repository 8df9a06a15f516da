package terminal

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"golang.org/x/term"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/cli/play"
)

const (
	// The alternate screen, with no cursor and no wrapping of long lines.
	enterScreen = "\x1b[?1049h\x1b[?25l\x1b[?7l"
	leaveScreen = "\x1b[?7h\x1b[?25h\x1b[?1049l"
	topLeft     = "\x1b[H"
	clearLine   = "\x1b[K"
	clearBelow  = "\x1b[J"
)

// specialKey matches what an arrow or a function key sends, whose letters are no moves.
var specialKey = regexp.MustCompile(`\x1b[\[O][0-?]*[@-~]`)

// Screen is a display that takes over a terminal. When it is closed, it leaves
// behind what Lines would have printed.
type Screen struct {
	in, out *os.File
	cooked  *term.State
	keys    chan rune

	layout layout
	drawn  string
	after  []func(*Lines) error
	notes  io.Writer
}

// OpenScreen takes over a terminal, whose keys then come without waiting for Enter.
// Notes are repeated on notes when it is closed.
func OpenScreen(in, out *os.File, notes io.Writer, game *gameplay.Game) (*Screen, error) {
	cooked, err := term.MakeRaw(int(in.Fd()))
	if err != nil {
		return nil, fmt.Errorf("cannot read keys from this terminal (--json needs none): %w", err)
	}
	s := &Screen{in: in, out: out, notes: notes, cooked: cooked, keys: make(chan rune, 16), layout: layout{game: game, painter: painterFor(out)}}
	fmt.Fprint(out, enterScreen)
	go readKeys(in, s.keys)
	return s, nil
}

// readKeys runs until the program ends, as nothing can interrupt a read of a terminal.
func readKeys(in io.Reader, keys chan<- rune) {
	defer close(keys)
	buffer := make([]byte, 64)
	for {
		n, err := in.Read(buffer)
		for _, key := range specialKey.ReplaceAllString(string(buffer[:n]), "") {
			keys <- key
		}
		if err != nil {
			return
		}
	}
}

// Keys gives the keys that are pressed.
func (s *Screen) Keys() <-chan rune { return s.keys }

// Close gives the terminal back.
func (s *Screen) Close() error {
	fmt.Fprint(s.out, leaveScreen)
	err := term.Restore(int(s.in.Fd()), s.cooked)
	lines := &Lines{Out: s.out, Notes: s.notes}
	for _, write := range s.after {
		err = errors.Join(err, write(lines))
	}
	return err
}

// Show implements play.Display.
func (s *Screen) Show(state play.State) {
	width, height, err := term.GetSize(int(s.out.Fd()))
	if err != nil || width == 0 {
		width, height = 80, 24
	}
	lines := s.layout.draw(state, width)
	text := topLeft + strings.Join(lines[:min(len(lines), height)], clearLine+"\r\n") + clearLine + clearBelow
	if text != s.drawn {
		s.drawn = text
		fmt.Fprint(s.out, text)
	}
}

// Round implements play.Display.
func (s *Screen) Round(v gameplay.View, round gameplay.Round) error {
	s.layout.note = ""
	s.after = append(s.after, func(l *Lines) error { return l.Round(v, round) })
	return nil
}

// End implements play.Display.
func (s *Screen) End(v gameplay.View) error {
	s.after = append(s.after, func(l *Lines) error { return l.End(v) })
	return nil
}

// Note implements play.Display.
func (s *Screen) Note(text string) {
	if text != s.layout.note {
		s.layout.note = text
		s.after = append(s.after, func(l *Lines) error { l.Note(text); return nil })
	}
}
