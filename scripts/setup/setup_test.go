package main

import (
	"archive/zip"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/models"
)

const module, version = "github.com/handplay/handplay", "v0.1.0"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, dir string, env []string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, env, t.Output()
	printed, err := cmd.Output()
	must(t, err)
	return strings.TrimSpace(string(printed))
}

// publish returns a folder that serves the checkout as a module proxy does.
func publish(t *testing.T, root string) string {
	t.Helper()
	proxy := t.TempDir()
	base := filepath.Join(proxy, module, "@v", version)
	must(t, os.MkdirAll(filepath.Dir(base), 0o700))
	file, err := os.Create(base + ".zip")
	must(t, err)
	defer file.Close()
	archive := zip.NewWriter(file)
	for name := range strings.SplitSeq(run(t, root, nil, "git", "ls-files", "--cached", "--others", "--exclude-standard"), "\n") {
		data, err := os.ReadFile(filepath.Join(root, name))
		if os.IsNotExist(err) {
			continue
		}
		must(t, err)
		w, err := archive.CreateHeader(&zip.FileHeader{Name: module + "@" + version + "/" + name})
		must(t, err)
		_, err = w.Write(data)
		must(t, err)
		if name == "go.mod" {
			must(t, os.WriteFile(base+".mod", data, 0o600))
		}
	}
	must(t, archive.Close())
	must(t, os.WriteFile(base+".info", []byte(`{"Version":"`+version+`"}`), 0o600))
	return proxy
}

func TestTheGoExampleRunsInAModuleOfItsOwnAfterGoGetAndSetUp(t *testing.T) {
	fixture.Slow(t)
	root, dir, home := fixture.Root(t), t.TempDir(), t.TempDir()
	goEnv := func(name string) string { return run(t, root, nil, "go", "env", name) }
	// The user has none of this checkout's settings. To save time, its downloads and compiled packages are shared.
	env := slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "HANDPLAY_") || strings.HasPrefix(v, "CGO_L") || strings.HasPrefix(v, "PKG_CONFIG")
	})
	env = append(env, "XDG_CACHE_HOME="+filepath.Join(home, "cache"), "HANDPLAY_HOME="+home, "GOENV="+filepath.Join(home, "go.env"),
		"HANDPLAY_TOOLS="+cmp.Or(os.Getenv("HANDPLAY_TOOLS"), filepath.Join(root, ".build", "tools")),
		"GOCACHE="+goEnv("GOCACHE"), "GOMODCACHE="+filepath.Join(home, "modules"), "GOFLAGS="+goEnv("GOFLAGS")+" -modcacherw", "GOSUMDB=off",
		"GOPROXY=file://"+publish(t, root)+",file://"+filepath.Join(goEnv("GOMODCACHE"), "cache", "download"))

	store := models.StoreIn(home)
	must(t, store.Add("renamed", fixture.RenamedModel(t)))
	must(t, store.Use("renamed"))

	must(t, os.CopyFS(dir, os.DirFS(filepath.Join(root, "docs", "examples", "gestures"))))
	run(t, dir, env, "go", "mod", "init", "example.org/gestures")
	run(t, dir, env, "go", "get", module+"/vision@"+version)
	run(t, dir, env, "go", "run", module+"/scripts/setup")
	if got := run(t, dir, env, "go", "run", ".", fixture.Clip(t, "rock", "paper")); got != "fist\npaper" {
		t.Errorf("the example printed %q", got)
	}
}
