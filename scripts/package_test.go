package scripts_test

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/handplay/handplay/internal/testutil/fixture"
)

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return string(out)
}

// bare runs the handplay under prefix with nothing in its environment but a data folder, which
// keeps the test's matches out of the user's records.
func bare(t *testing.T, prefix string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), filepath.Join(prefix, "bin", "handplay"), args...)
	cmd.Dir = t.TempDir()
	cmd.Env = []string{"HANDPLAY_HOME=" + cmd.Dir}
	return cmd
}

func TestTheArchiveWorksWhereverItIsUnpacked(t *testing.T) {
	fixture.Slow(t)
	archive, prefix := filepath.Join(t.TempDir(), "handplay.tar"), filepath.Join(t.TempDir(), "my games")
	if said := output(t, exec.Command("./package", archive)); said != archive+"\n" {
		t.Errorf("printed %q, want the archive's path", said)
	}
	if err := os.Mkdir(prefix, 0o755); err != nil {
		t.Fatal(err)
	}
	output(t, exec.Command("tar", "-xf", archive, "-C", prefix, "--strip-components", "1"))

	t.Run("it plays a match from video", func(t *testing.T) { playsMatch(t, prefix) })
	t.Run("it serves the arcade", func(t *testing.T) { servesArcade(t, prefix) })

	t.Run("it writes video", func(t *testing.T) {
		copied := filepath.Join(t.TempDir(), "copy.mp4")
		output(t, bare(t, prefix, "recognize", "--game", "rps", "--annotate", copied, fixture.Clip(t, "paper")))
		if info, err := os.Stat(copied); err != nil || info.Size() == 0 {
			t.Errorf("no annotated copy: %v", err)
		}
	})

	t.Run("it reads every kind of picture, and interlaced video", func(t *testing.T) {
		interlaced := filepath.Join(t.TempDir(), "interlaced.mp4")
		output(t, exec.Command("ffmpeg", "-i", fixture.Clip(t, "paper"), "-vf", "setfield=tff", "-flags", "+ildct", interlaced))
		if said := output(t, bare(t, prefix, "recognize", "--events", interlaced, fixture.Root(t)+"/vision/frame/testdata")); !strings.Contains(said, "paper") {
			t.Errorf("said %q", said)
		}
	})

	t.Run("it holds the licences", func(t *testing.T) {
		for _, name := range []string{
			"LICENSE", "NOTICE", "licences/index.txt", "licences/browser.txt",
			"licences/ffmpeg/COPYING.GPLv3", "licences/onnxruntime-cpp/LICENSE", "licences/gocv.io/x/gocv/LICENSE.txt",
		} {
			if info, err := os.Stat(filepath.Join(prefix, "share/doc/handplay", name)); err != nil || info.Size() == 0 {
				t.Errorf("%s is missing or empty: %v", name, err)
			}
		}
	})

	if runtime.GOOS == "linux" {
		t.Run("it takes only the C library from the system", func(t *testing.T) { standsAlone(t, prefix) })
	}
}

func playsMatch(t *testing.T, prefix string) {
	want := []string{"rock", "paper", "scissors"}
	out := output(t, bare(t, prefix, "play", "rps", "--video", fixture.Clip(t, want...), "--format", "rounds:3", "--seed", "7", "--json"))
	var got []string
	for line := range strings.Lines(out) {
		var event struct{ Type, You string }
		if err := json.Unmarshal([]byte(line), &event); err != nil {
			t.Fatal(err)
		}
		if event.Type == "round" {
			got = append(got, event.You)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("played %q, want %q", got, want)
	}
}

func servesArcade(t *testing.T, prefix string) {
	server := bare(t, prefix, "serve", "--addr", "127.0.0.1:0")
	server.Stderr = t.Output()
	stdout, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() {
		if err := errors.Join(server.Process.Signal(syscall.SIGTERM), server.Wait()); err != nil {
			t.Errorf("stopping the server: %v", err)
		}
	}()
	greeting, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	response, err := http.Get(strings.TrimSpace(strings.TrimPrefix(greeting, "Play at ")))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK || !strings.Contains(string(page), "/assets/main-") {
		t.Errorf("got %s, %v and\n%s", response.Status, err, page)
	}
}

// standsAlone asks the loader where each library comes from, since this machine has some that a
// user's may not.
func standsAlone(t *testing.T, prefix string) {
	glibc := []string{"libc", "libm", "libmvec", "libdl", "librt", "libpthread", "libresolv"}
	listing := output(t, exec.Command("ldd", prefix+"/bin/handplay", prefix+"/lib/handplay/libonnxruntime.so.1"))
	if !strings.Contains(listing, "libopencv_core") {
		t.Fatalf("OpenCV is not among\n%s", listing)
	}
	for line := range strings.Lines(listing) {
		name, path, found := strings.Cut(strings.TrimSpace(line), " => ")
		stem, _, _ := strings.Cut(name, ".so")
		if found && !strings.Contains(path, "/my games/") && !slices.Contains(glibc, stem) {
			t.Errorf("%s comes from %s", name, path)
		}
	}
}

func TestInstallingAgainUpgradesAndKeepsTheUsersData(t *testing.T) {
	fixture.Slow(t)
	// Under ~/.local the networks and the user's data share a folder.
	prefix := t.TempDir()
	records, obsolete := filepath.Join(prefix, "share/handplay/records.db"), filepath.Join(prefix, "lib/handplay/libold.so")
	for _, path := range []string{records, obsolete} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte("old"), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	output(t, exec.Command("./install", prefix))

	if _, err := os.Stat(records); err != nil {
		t.Errorf("the user's records are gone: %v", err)
	}
	if _, err := os.Stat(obsolete); err == nil {
		t.Error("a library of the last version is still there")
	}
	if said := output(t, bare(t, prefix, "version")); !strings.Contains(said, "ONNX Runtime 1.") {
		t.Errorf("version said %q", said)
	}
	if entries, err := os.ReadDir(prefix); err != nil || len(entries) != 3 {
		t.Errorf("got %v and %v, want only bin, lib and share", entries, err)
	}
}

func TestWrongUsageIsRefusedBeforeAnyWork(t *testing.T) {
	for _, line := range []string{"./install", "./install --help", "./install a b", "./package a.zip", "./package a.tar b.tar", "./exec"} {
		words := strings.Fields(line)
		cmd := exec.Command(words[0], words[1:]...)
		out, _ := cmd.CombinedOutput()
		if status := cmd.ProcessState.ExitCode(); status != 2 || !strings.HasPrefix(string(out), "usage: ") {
			t.Errorf("%s: got status %d and %q", line, status, out)
		}
	}
}
