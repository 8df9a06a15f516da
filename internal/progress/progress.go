// Package progress shows how far long work has come, on a terminal only.
package progress

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	patience = 400 * time.Millisecond // work that is done sooner shows no bar
	refresh  = 100 * time.Millisecond
)

// A Bar is safe for concurrent use. A nil Bar shows nothing.
type Bar struct {
	mu    sync.Mutex
	bar   *progressbar.ProgressBar
	done  int
	next  time.Time // when it may be drawn again
	title string
	shown bool
}

// New returns a bar for a number of steps, or nil if w is not a terminal.
func New(w io.Writer, title string, steps int) *Bar {
	if !IsTerminal(w) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	return newBar(w, title, steps)
}

// IsTerminal reports whether a person is reading w.
func IsTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

func newBar(w io.Writer, title string, steps int) *Bar {
	return &Bar{title: title, next: time.Now().Add(patience), bar: progressbar.NewOptions(max(steps, 1),
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetWidth(24),
		progressbar.OptionShowCount(),
		progressbar.OptionSetPredictTime(steps > 1),
		progressbar.OptionClearOnFinish(),
	)}
}

// Add counts steps as done.
func (b *Bar) Add(steps int) { b.update(func() { b.done += steps }) }

// Describe changes the title, to show movement within a long step.
func (b *Bar) Describe(title string) { b.update(func() { b.title = title }) }

func (b *Bar) update(change func()) {
	if b == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
	if now := time.Now(); !now.Before(b.next) {
		b.next, b.shown = now.Add(refresh), true
		b.bar.Describe(b.title)
		_ = b.bar.Set(b.done) // a bar that cannot be drawn is no reason to stop the work
	}
}

// Clear wipes the bar, so that a line can be printed or the work can end. The next step draws it again.
func (b *Bar) Clear() {
	if b == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.shown {
		b.shown = false
		_ = b.bar.Clear()
	}
}
