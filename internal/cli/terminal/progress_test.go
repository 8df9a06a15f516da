package terminal

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyLongWorkOnATerminalShowsABar(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var pipe, screen strings.Builder
		piped, shown := NewProgress(&pipe, "reading", 10), newProgress(&screen, "reading", 10)
		shown.Add(1)
		if screen.Len() > 0 {
			t.Errorf("quick work showed %q", screen.String())
		}
		time.Sleep(time.Second)
		for _, bar := range []*Progress{piped, shown} {
			bar.Add(2)
			bar.Clear()
		}
		if got := screen.String(); pipe.Len() > 0 || !strings.Contains(got, "3/10") || !strings.HasSuffix(got, " \r") {
			t.Errorf("the pipe got %q and the terminal %q", pipe.String(), got)
		}
	})
}
