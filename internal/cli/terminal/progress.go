package terminal

import (
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

const (
	showAfter = 400 * time.Millisecond // work that is done sooner shows no bar
	refresh   = 100 * time.Millisecond
)

// A Progress is a bar that shows how far long work has come. It is safe for concurrent use. A nil one shows nothing.
type Progress struct {
	mu    sync.Mutex
	bar   *progressbar.ProgressBar
	done  int
	next  time.Time // when it may be drawn again
	title string
	shown bool
}

// NewProgress returns a bar for a number of steps, or nil if w is not a terminal.
func NewProgress(w io.Writer, title string, steps int) *Progress {
	if !Is(w) {
		return nil
	}
	return newProgress(w, title, steps)
}

func newProgress(w io.Writer, title string, steps int) *Progress {
	return &Progress{title: title, next: time.Now().Add(showAfter), bar: progressbar.NewOptions(max(steps, 1),
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetWidth(24),
		progressbar.OptionShowCount(),
		progressbar.OptionSetPredictTime(steps > 1),
		progressbar.OptionClearOnFinish(),
	)}
}

// Add counts steps as done.
func (b *Progress) Add(steps int) { b.update(func() { b.done += steps }) }

// Describe changes the title, to show movement within a long step.
func (b *Progress) Describe(title string) { b.update(func() { b.title = title }) }

func (b *Progress) update(change func()) {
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
func (b *Progress) Clear() {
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
