package e2e

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/web/internal/browser"
)

const guideImports = `package main
import (
	"context"; "fmt"; "log"; "math/rand/v2"; "net"; "slices"; "strings"; "time"
	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/web"
)
`

// buildGuide builds the Go code of the guide to adding a game as a module of its own.
func buildGuide(t *testing.T) string {
	t.Helper()
	root, dir := fixture.Root(t), t.TempDir()
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	code := []string{guideImports}
	for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read("docs/adding-a-game.md"), -1) {
		code = append(code, block[1])
	}
	// The module asks for the versions that this one does, so that nothing is downloaded.
	const ours = "github.com/handplay/handplay"
	module := strings.Replace(read("go.mod"), ours, "example.org/sticks", 1) + "require " + ours + " v0.0.0\nreplace " + ours + " => " + strconv.Quote(root) + "\n"
	write := func(name, text string) error { return os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600) }
	if err := errors.Join(write("main.go", strings.Join(code, "\n")), write("go.mod", module), write("go.sum", read("go.sum"))); err != nil {
		t.Fatal(err)
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-o", "sticks")
	build.Dir = dir
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return filepath.Join(dir, "sticks")
}

func TestAnOutsideModuleServesTheGuidesGameAndThePagePlaysIt(t *testing.T) {
	fixture.Slow(t)
	server := exec.CommandContext(t.Context(), buildGuide(t))
	out, err := server.StdoutPipe()
	if err != nil || server.Start() != nil {
		t.Fatal("the program did not start", err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // it has been killed
	greeting, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	p := browser.Open(t, strings.TrimSpace(strings.TrimPrefix(greeting, "Play at ")), browser.Options{})
	p.Visit("/")
	for _, name := range []string{"Last Stick", "Buttons", "Play!"} {
		p.Click(name)
	}
	p.WaitForText("||||")
	p.Audit("outside")
	p.Until("the ending", func() bool {
		p.TryClick("Rock")
		return len(p.Announcements(gameOver)) > 0
	})
	p.Visit("about:blank") // before the server goes
}
