// Package scripts_test runs the shell scripts: set-up's lock and stamps in a toy checkout, and
// packaging in this one.
package scripts_test

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// toy is what a checkout's shell knows besides set-up's own functions: a step that copies src/ to
// out/, and a package manager that only records opencv. Both say "made". With $hold set they
// first say "holding" and wait for a line on descriptor 3.
const toy = `
set -euo pipefail
root=$(pwd -P)
. scripts/lib/setup.sh
work() { [[ -z ${hold:-} ]] || { echo holding; read -r _ <&3; }; echo made; }
make_copy() { mkdir -p out; cp src/* out; work; }
micromamba() { mkdir -p "$4/conda-meta"; touch "$4/conda-meta/opencv-1.json"; work >&4; }
exec 4>&2
copy() { locked "$build" step copy out src; }
`

// A checkout is a folder in which set-up's functions run.
type checkout struct {
	t   *testing.T
	dir string
}

func newCheckout(t *testing.T) *checkout {
	t.Parallel()
	c := &checkout{t, filepath.Join(t.TempDir(), "checkout")}
	if err := os.CopyFS(filepath.Join(c.dir, "scripts", "lib"), os.DirFS("lib")); err != nil {
		t.Fatal(err)
	}
	c.run("rm -r scripts/lib/locks; mkdir src; echo 1 >src/a; echo 2 >src/b")
	return c
}

func (c *checkout) shell(script string) *exec.Cmd {
	cmd := exec.CommandContext(c.t.Context(), "bash", "-c", toy+script)
	cmd.Dir = c.dir
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HANDPLAY_TOOLS=" + filepath.Join(c.dir, ".build", "tools")}
	return cmd
}

func (c *checkout) run(script string) string {
	c.t.Helper()
	out, err := c.shell(script).CombinedOutput()
	if err != nil {
		c.t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

func (c *checkout) expect(script string, wantWork bool) {
	c.t.Helper()
	if out := c.run(script); strings.Contains(out, "made") != wantWork {
		c.t.Errorf("%s: said %q; work wanted: %v", script, out, wantWork)
	}
}

// tick waits until the file system's coarse clock has moved on.
func (c *checkout) tick() {
	c.t.Helper()
	c.run(`touch before; until touch after && [[ $(find after -newer before) ]]; do :; done`)
}

// A job is a script that runs in the background, in a process group of its own.
type job struct {
	t       *testing.T
	cmd     *exec.Cmd
	lines   *bufio.Scanner
	release io.Writer
}

func (c *checkout) start(script string) *job {
	c.t.Helper()
	said, say := pipe(c.t)
	held, release := pipe(c.t)
	cmd := c.shell(script)
	cmd.Stderr, cmd.ExtraFiles = say, []*os.File{held}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		c.t.Fatal(err)
	}
	say.Close()
	return &job{c.t, cmd, bufio.NewScanner(said), release}
}

func pipe(t *testing.T) (r, w *os.File) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close(); w.Close() })
	return r, w
}

func (j *job) await(text string) {
	j.t.Helper()
	for j.lines.Scan() {
		if strings.Contains(j.lines.Text(), text) {
			return
		}
	}
	j.t.Fatalf("the script ended without saying %q", text)
}

func (j *job) resume() {
	if _, err := io.WriteString(j.release, "\n"); err != nil {
		j.t.Error(err)
	}
}

// finish returns the rest of what the script and its children say.
func (j *job) finish() (said string, err error) {
	for j.lines.Scan() {
		said += j.lines.Text() + "\n"
	}
	return said, j.cmd.Wait()
}

func TestAStepIsDoneAgainOnlyWhenSomethingChanged(t *testing.T) {
	for name, change := range map[string]string{
		"a source is edited":                  "echo 3 >src/a",
		"a source is added":                   "echo 3 >src/c",
		"a source is deleted":                 "rm src/a",
		"a source is restored with its date":  "touch -t 200001010000 src/a",
		"a source has a date in the future":   "touch -t 203701010000 src/a",
		"an output is damaged":                ": >out/a",
		"an output is deleted":                "rm out/a",
		"the folder of the outputs is absent": "rm -r out",
	} {
		t.Run(name, func(t *testing.T) {
			c := newCheckout(t)
			c.expect("copy", true)
			c.tick()
			c.expect("copy", false)
			c.run(change)
			c.expect("copy", true)
			c.expect("copy", false)
		})
	}
}

func TestASourceSavedDuringAStepCountsAsChanged(t *testing.T) {
	c := newCheckout(t)
	j := c.start("hold=1 copy")
	j.await("holding")
	c.tick()
	c.run("echo 3 >src/a")
	j.resume()
	if said, err := j.finish(); err != nil {
		t.Fatal(err, said)
	}
	c.expect("copy", true)
}

func TestAMovedCheckoutIsSetUpAgain(t *testing.T) {
	c := newCheckout(t)
	c.run("copy; drop_moved_tools; provide native opencv")
	c.expect("drop_moved_tools; provide native opencv", false)
	if err := os.Rename(c.dir, c.dir+" moved"); err != nil {
		t.Fatal(err)
	}
	c.dir += " moved"
	c.expect("drop_moved_tools; provide native opencv", true)
	c.expect("copy", true)
}

func TestToolsAreInstalledAgainWhenTheirVersionsChange(t *testing.T) {
	c := newCheckout(t)
	c.expect("provide native opencv=1", true)
	c.expect("provide native opencv=1", false)
	c.expect("provide native opencv=2", true)
}

func TestAFailedStepIsNotTakenForDone(t *testing.T) {
	c := newCheckout(t)
	if out, err := c.shell("work() { false; echo went on; }; copy").CombinedOutput(); err == nil || len(out) > 0 {
		t.Errorf("got %v and %q, want a failure at once", err, out)
	}
	c.expect("copy", true)
}

func TestAFailedInstallSaysWhy(t *testing.T) {
	out, err := newCheckout(t).shell("micromamba() { echo no such package; false; }; provide native opencv").CombinedOutput()
	if err == nil || !strings.Contains(string(out), "no such package") {
		t.Errorf("got %v and %q", err, out)
	}
}

func TestInterruptedWorkIsDoneAgain(t *testing.T) {
	for _, work := range []string{"copy", "provide native opencv"} {
		for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
			t.Run(work+" "+signal.String(), func(t *testing.T) {
				c := newCheckout(t)
				j := c.start("hold=1 " + work)
				j.await("holding")
				if err := syscall.Kill(-j.cmd.Process.Pid, signal); err != nil {
					t.Fatal(err)
				}
				if _, err := j.finish(); err == nil {
					t.Error("the interrupted script reported success")
				}
				c.expect(work, true)
			})
		}
	}
}

// Micromamba exits with 0 when it is interrupted.
func TestAnInstallThatStopsQuietlyIsNotTakenForDone(t *testing.T) {
	c := newCheckout(t)
	if out, err := c.shell("micromamba() { :; }; provide native opencv").CombinedOutput(); err == nil || !strings.Contains(string(out), "cut short") {
		t.Errorf("got %v and %q", err, out)
	}
	c.expect("provide native opencv", true)
}

func TestASecondSetUpWaitsAndFindsTheWorkDone(t *testing.T) {
	const withoutFlock = `have() { [[ $1 != flock ]]; }; `
	for name, test := range map[string]struct {
		prelude, work string
		orphan        bool
	}{
		"a step":                      {work: "copy"},
		"shared tools":                {work: "provide native opencv"},
		"with no flock, as on macOS":  {work: "copy", prelude: withoutFlock},
		"work that outlives a parent": {work: "copy; exit", orphan: true},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCheckout(t)
			first := c.start(test.prelude + "hold=1 " + test.work)
			first.await("holding")
			if test.orphan {
				if err := first.cmd.Process.Kill(); err != nil {
					t.Fatal(err)
				}
			}
			second := c.start(test.prelude + test.work)
			second.await("waiting for another set-up")
			first.resume()
			if said, _ := first.finish(); !strings.Contains(said, "made") {
				t.Errorf("the first said %q, want it to do the work", said)
			}
			if said, err := second.finish(); err != nil || said != "" {
				t.Errorf("the second gave %v and said %q, want it to find nothing to do", err, said)
			}
		})
	}
}

func TestSetUpLeavesStandardInputAndOutputToTheCommand(t *testing.T) {
	cmd := newCheckout(t).shell("work() { cat; echo made; }; copy; tr a-z A-Z")
	cmd.Stdin = strings.NewReader("rock\n")
	if out, err := cmd.Output(); err != nil || string(out) != "ROCK\n" {
		t.Errorf("got %q and %v, want only the command's output", out, err)
	}
}

func TestToolsUnderAPathWithASpaceAreRefusedWithAFix(t *testing.T) {
	out, err := newCheckout(t).shell(`tools="$root/my tools"; set_up`).CombinedOutput()
	if err == nil || !strings.Contains(string(out), "set HANDPLAY_TOOLS") {
		t.Errorf("got %v and %q", err, out)
	}
}

func TestLockedPackagesAreInstalledAndAChangedLockInstallsAgain(t *testing.T) {
	c := newCheckout(t)
	const install = `micromamba() { mkdir -p "$4/conda-meta"; touch "$4"/conda-meta/{opencv,zlib}-1.json; echo "made $*" >&4; }; provide toy opencv`
	for _, pin := range []string{"zlib=1.3=h1_0", "zlib=1.3=h1_1"} {
		c.run(`lock=$(lock_file toy); mkdir -p "${lock%/*}"; echo ` + pin + ` >"$lock"`)
		if said := c.run(install); !strings.Contains(said, "opencv "+pin) {
			t.Errorf("said %q, want %s installed", said, pin)
		}
		c.expect(install, false)
	}
}

func TestAnIntelMacIsRefusedBeforeAnythingIsInstalled(t *testing.T) {
	out, err := newCheckout(t).shell("uname() { echo Darwin x86_64; }; set_up").CombinedOutput()
	if err == nil || !strings.Contains(string(out), "no build for Intel Macs") || strings.Contains(string(out), "made") {
		t.Errorf("got %v and %q", err, out)
	}
}

func TestThePinnedToolsAreChosenOverTheMachines(t *testing.T) {
	c := newCheckout(t)
	c.run("mkdir -p machine $native/bin; touch machine/ffmpeg $native/bin/ffmpeg; chmod +x machine/ffmpeg $native/bin/ffmpeg")
	cmd := c.shell("command -v ffmpeg")
	cmd.Env = append(cmd.Env, "PATH="+filepath.Join(c.dir, "machine")+":"+os.Getenv("PATH"))
	if out, err := cmd.Output(); err != nil || !strings.HasSuffix(string(out), "/tools/native/bin/ffmpeg\n") {
		t.Errorf("got %q and %v", out, err)
	}
}
