package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestDoctorPassesASoundMachineThatHasNoCamera(t *testing.T) {
	out, _ := invoke(t, exitDone, "doctor", "--camera", "97")
	if strings.Count(out, "ok  ") != 6 || !strings.Contains(out, "note  camera") {
		t.Errorf("doctor said:\n%s", out)
	}
}

func TestDoctorSaysHowToFixMissingNetworks(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("HANDPLAY_NETWORKS", dir)
	out, _ := invoke(t, exitFailed, "doctor", "--camera", "97")
	if !strings.Contains(out, "FAIL  networks") || !strings.Contains(out, dir) || !strings.Contains(out, "scripts/run") {
		t.Errorf("doctor said:\n%s", out)
	}
}

// A process loads ONNX Runtime once, so each library is tried in a copy of this one.
func TestABadRuntimeIsNamedWithTheVersionNeeded(t *testing.T) {
	if os.Getenv("HANDPLAY_TEST_DOCTOR") != "" {
		os.Exit(run(t.Context(), []string{"doctor", "--camera", "97"}, nil, os.Stdout, os.Stderr))
	}
	dir := t.TempDir()
	library := func(name, source string) string {
		path := filepath.Join(dir, name)
		cc := exec.CommandContext(t.Context(), "cc", "-shared", "-fPIC", "-x", "c", "-o", path, "-")
		cc.Stdin = strings.NewReader(source)
		if out, err := cc.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return path
	}
	const old = `static void *none(unsigned v) { return 0; }
		static void *base[] = {none, none};
		void *OrtGetApiBase(void) { return base; }`

	for path, want := range map[string]string{
		filepath.Join(dir, "missing.so"): "o such file",
		library("other.so", "int x;"):    "is not ONNX Runtime",
		library("old.so", old):           "too old",
		"doctor_test.go":                 "doctor_test.go",
	} {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", "^"+t.Name()+"$")
		child.Env = append(os.Environ(), "HANDPLAY_TEST_DOCTOR=1", "HANDPLAY_HOME="+dir, "HANDPLAY_ONNXRUNTIME="+path)
		out, _ := child.CombinedOutput()
		for _, part := range []string{path, want, "ONNX Runtime 1.24 or newer"} {
			if child.ProcessState.ExitCode() != exitFailed || !strings.Contains(string(out), part) {
				t.Errorf("%s: status %d, want 1 and %q in:\n%s", path, child.ProcessState.ExitCode(), part, out)
			}
		}
	}
}

func TestVersionNamesTheLibraries(t *testing.T) {
	if out, _ := invoke(t, exitDone, "version"); !strings.Contains(out, "OpenCV 4.") || !strings.Contains(out, "ONNX Runtime 1.") {
		t.Errorf("version said:\n%s", out)
	}
}

func TestDoctorFailsOnDamagedRecords(t *testing.T) {
	sound, err := os.ReadFile("../../internal/testutil/release1/testdata/records.db")
	if err != nil {
		t.Fatal(err)
	}
	const page = 4096
	for _, damaged := range [][]byte{[]byte("some other file"), slices.Concat(sound[:2*page], make([]byte, page), sound[3*page:])} {
		home := t.TempDir()
		t.Setenv("HANDPLAY_HOME", home)
		if err := os.WriteFile(filepath.Join(home, "records.db"), damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		expect(t, exitFailed, "FAIL records", "doctor", "--camera", "97")
	}
}
