package terminal

import (
	"io"
	"os"

	"golang.org/x/term"

	"github.com/handplay/handplay/gameplay"
)

// A colour is the parameters of an ANSI "select graphic rendition" sequence.
type colour string

// The nearest of a terminal's 256 colours to the arcade's.
const (
	lime   colour = "1;38;5;112"
	green  colour = "38;5;35"
	purple colour = "1;38;5;135"
	red    colour = "1;38;5;203"
	amber  colour = "1;38;5;214"
	faint  colour = "2"
)

var resultColours = map[gameplay.Result]colour{gameplay.Win: lime, gameplay.Loss: red, gameplay.Tie: amber}

// painter says whether text is to be coloured.
type painter bool

func painterFor(w io.Writer) painter { return painter(Is(w) && os.Getenv("NO_COLOR") == "") }

func (i painter) paint(c colour, text string) string {
	if !i || c == "" || text == "" {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[m"
}

// Is reports whether a reader or a writer is a terminal that can be drawn on.
func Is(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}
