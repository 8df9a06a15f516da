package records

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func count(t *testing.T, dir string) int {
	t.Helper()
	s := Open(dir)
	defer s.Close()
	matches, err := s.List(t.Context(), Filter{})
	if err != nil {
		t.Fatal(err)
	}
	return len(matches)
}

func TestAFileMovedUnderARunningStoreKeepsItsMatchesAndLaterOnesGoToANewFile(t *testing.T) {
	dir, elsewhere := t.TempDir(), t.TempDir()
	s, warnings := openIn(t, dir), 0
	s.Moved = func(string) { warnings++ }
	journals := must(s.OpenJournals())
	defer journals.Close()
	must(0, s.Save(t.Context(), played(0, "Ada", "Bo"), played(1, "Ada", "Bo")))
	must(0, journals.Write(t.Context(), map[string]JournalChange{"den": {Entries: [][]byte{[]byte("{}")}}}))

	must(0, os.Rename(filepath.Join(dir, fileName), filepath.Join(elsewhere, fileName)))
	must(0, s.Save(t.Context(), played(2, "Cy", "Di")))
	if moved, fresh := count(t, elsewhere), count(t, dir); moved != 2 || fresh != 1 || warnings != 1 {
		t.Errorf("the moved file has %d matches and the new one %d, after %d warnings", moved, fresh, warnings)
	}
	if rooms := must(journals.Read(t.Context())); len(rooms["den"]) != 1 {
		t.Errorf("the open rooms are %q", rooms)
	}
}

func TestTheFileAloneHoldsEveryMatchWhileTheStoreRuns(t *testing.T) {
	s, backup := storeOf(t, played(0, "Ada", "Bo")), t.TempDir()
	must(0, os.WriteFile(filepath.Join(backup, fileName), must(os.ReadFile(s.path)), 0o600))
	if n := count(t, backup); n != 1 {
		t.Errorf("a copy has %d matches", n)
	}
}

// withFullDisk runs read while no file can grow.
func withFullDisk(_ string, read func()) {
	var limit syscall.Rlimit
	must(0, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Max: limit.Max}))
	defer func() { must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)) }()
	read()
}

// withReadOnlyFolder runs read as a user who cannot write to dir or its files.
func withReadOnlyFolder(dir string, read func()) {
	for _, file := range must(filepath.Glob(dir + "/*")) {
		must(0, os.Chmod(file, 0o444))
	}
	must(0, os.Chmod(filepath.Dir(dir), 0o755))
	must(0, os.Chmod(dir, 0o555))
	defer func() { must(0, os.Chmod(dir, 0o700)) }()
	if os.Geteuid() == 0 {
		const nobody = 65534
		must(0, syscall.Seteuid(nobody))
		defer func() { must(0, syscall.Seteuid(0)) }()
	}
	read()
}

func TestRecordsCanBeReadWhereNothingCanBeWritten(t *testing.T) {
	live := openIn(t, t.TempDir())
	must(0, live.Save(t.Context(), played(0, "Ada", "Bo"), played(1, "Ada", "Bo")))
	saved := must(os.ReadFile(live.path))
	rawSQL(t, live.path, "DELETE FROM matches WHERE number = 1") // which only the write-ahead log knows
	for state, c := range map[string]struct {
		files   map[string][]byte
		matches int
	}{
		"closed":               {map[string][]byte{fileName: saved}, 2},
		"left by a kill":       {map[string][]byte{fileName: saved, fileName + "-wal": must(os.ReadFile(live.path + "-wal"))}, 1},
		"of the first release": {map[string][]byte{fileName: must(os.ReadFile("../testutil/release1/testdata/records.db"))}, 7},
	} {
		for trouble, with := range map[string]func(string, func()){"full": withFullDisk, "read-only": withReadOnlyFolder} {
			t.Run(state+", "+trouble, func(t *testing.T) {
				dir := t.TempDir()
				for name, data := range c.files {
					must(0, os.WriteFile(filepath.Join(dir, name), data, 0o600))
				}
				with(dir, func() {
					if n := count(t, dir); n != c.matches {
						t.Errorf("got %d matches, want %d", n, c.matches)
					}
				})
			})
		}
	}
}

func TestServersThatShareAFolderHaveJournalsOfTheirOwn(t *testing.T) {
	s := openIn(t, t.TempDir())
	first := must(s.OpenJournals())
	must(0, first.Write(t.Context(), map[string]JournalChange{"den": {Entries: [][]byte{[]byte("{}")}}}))
	second := must(s.OpenJournals())
	defer second.Close()
	must(0, first.Close())
	restarted := must(s.OpenJournals())
	defer restarted.Close()
	if other, own := must(second.Read(t.Context())), must(restarted.Read(t.Context())); len(other) != 0 || len(own) != 1 {
		t.Errorf("the other server finds %q, and the restarted one %q", other, own)
	}
}
