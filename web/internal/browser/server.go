package browser

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/handplay/handplay/internal/testutil/fixture"
)

var (
	building    sync.Once
	errBuilding error

	address = regexp.MustCompile(`http://127\.0\.0\.1:\d+`)
)

// Server is a running `handplay serve`.
type Server struct {
	// URL is its address, with no slash at the end.
	URL string
	// Home is its data folder.
	Home string

	output transcript
}

// Output returns what the server has printed so far, on both streams.
func (s *Server) Output() string {
	s.output.mu.Lock()
	defer s.output.mu.Unlock()
	return s.output.text.String()
}

type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

// Serve starts the real command on a free port with an empty data folder, and stops it when the test
// ends. It is built without the race detector, which would slow recognition below the pace of a camera.
func Serve(t testing.TB, flags ...string) *Server {
	t.Helper()
	s := &Server{Home: t.TempDir()}
	// The test's own context would stop the server before the browsers, which would log its loss.
	ctx, stop := context.WithCancel(context.WithoutCancel(t.Context()))
	cmd := exec.CommandContext(ctx, command(t), append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...)...)
	cmd.Env = append(os.Environ(), "HANDPLAY_HOME="+s.Home)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = timeout
	printed, stdout := io.Pipe()
	cmd.Stdout, cmd.Stderr = io.MultiWriter(&s.output, stdout), &s.output
	if err := cmd.Start(); err != nil {
		stop()
		t.Fatal(err)
	}
	var running sync.WaitGroup
	running.Go(func() { stdout.CloseWithError(cmd.Wait()) })
	t.Cleanup(func() {
		stop()
		running.Wait()
		if t.Failed() {
			t.Logf("the server printed:\n%s", s.Output())
		}
	})

	giveUp := time.AfterFunc(timeout, func() { stdout.Close() })
	defer giveUp.Stop()
	for lines := bufio.NewScanner(printed); s.URL == "" && lines.Scan(); {
		s.URL = address.FindString(lines.Text())
	}
	running.Go(func() { _, _ = io.Copy(io.Discard, printed) })
	if s.URL == "" {
		t.Fatal("the server did not print its address")
	}
	return s
}

// command builds the program, once, beside the one that scripts/run builds.
func command(t testing.TB) string {
	t.Helper()
	fixture.Slow(t)
	root := fixture.Root(t)
	if _, err := os.Stat(filepath.Join(root, "web", "client", "dist", "index.html")); err != nil {
		missing(t, "needs the browser client's bundle: run scripts/test, which builds it")
	}
	path := filepath.Join(root, ".build", "bin", "handplay-under-test")
	building.Do(func() {
		build := exec.Command("go", "build", "-race=false", "-buildvcs=false", "-o", path, "./cmd/handplay")
		build.Dir = root
		if output, err := build.CombinedOutput(); err != nil {
			errBuilding = fmt.Errorf("%w\n%s", err, output)
		}
	})
	if errBuilding != nil {
		t.Fatalf("building the command: %v", errBuilding)
	}
	return path
}
