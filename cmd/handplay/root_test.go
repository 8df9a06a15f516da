package main

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// An outcome is what a command line left behind.
type outcome struct {
	status      int
	out, errors string
}

func execute(ctx context.Context, stdin io.Reader, args ...string) outcome {
	var out, errors strings.Builder
	status := run(ctx, args, stdin, &out, &errors)
	return outcome{status, out.String(), errors.String()}
}

// invoke runs a command line with an empty data folder, and checks its exit status.
func invoke(t *testing.T, status int, args ...string) (stdout, stderr string) {
	t.Helper()
	t.Setenv("HANDPLAY_HOME", t.TempDir())
	got := execute(t.Context(), strings.NewReader(""), args...)
	if got.status != status {
		t.Fatalf("%v: exit status %d, want %d\n%s%s", args, got.status, status, got.out, got.errors)
	}
	return got.out, got.errors
}

// expect runs a command line, and looks in all that it prints, with spaces squeezed.
func expect(t *testing.T, status int, want string, args ...string) {
	t.Helper()
	got := execute(t.Context(), strings.NewReader(""), args...)
	printed := got.out + got.errors
	if got.status != status || !strings.Contains(strings.Join(strings.Fields(printed), " "), want) {
		t.Fatalf("%q: want status %d and %q, got %d and\n%s", args, status, want, got.status, printed)
	}
}

func objectsIn[T any](t *testing.T, output string) []T {
	t.Helper()
	var objects []T
	for line := range strings.Lines(output) {
		var object T
		if err := json.Unmarshal([]byte(line), &object); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		objects = append(objects, object)
	}
	return objects
}

func folderOf(t *testing.T, files map[string][]byte) string {
	t.Helper()
	dir := t.TempDir()
	for name, data := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestHelpPutsEveryCommandUnderAHeading(t *testing.T) {
	help, _ := invoke(t, exitDone, "--help")
	if !strings.Contains(help, "Play:\n") || strings.Contains(help, "Additional Commands") {
		t.Errorf("got\n%s", help)
	}
}
