package records

import (
	"bufio"
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// saveInto, when set, makes the test binary save matches in that folder until it is killed.
const saveInto = "RECORDS_TEST_SAVE_INTO"

func TestASavedMatchSurvivesAKill(t *testing.T) {
	if dir := os.Getenv(saveInto); dir != "" {
		s := Open(dir)
		for {
			m := played(0, "Ada", "Bo", "paper")
			must(0, s.Save(t.Context(), m))
			fmt.Println(m.ID)
		}
	}
	dir := t.TempDir()
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), saveInto+"="+dir)
	lines := bufio.NewScanner(must(child.StdoutPipe()))
	must(0, child.Start())
	var saved []string
	for len(saved) < 5 && lines.Scan() {
		saved = append(saved, lines.Text())
	}
	must(0, child.Process.Kill())
	if err := child.Wait(); len(saved) < 5 {
		t.Fatalf("the child printed %q and ended with %v", saved, err)
	}

	s := openIn(t, dir)
	must(0, s.Save(t.Context(), played(1, "Cy", "Di")))
	found := must(s.List(t.Context(), Filter{}))
	for _, id := range saved {
		if !slices.ContainsFunc(found, func(m Match) bool { return m.ID == id }) {
			t.Errorf("%s was lost", id)
		}
	}
}

// rawSQL runs statements on the file as another program would, and keeps its connection.
func rawSQL(t *testing.T, path, statements string) *sql.DB {
	t.Helper()
	db := must(sql.Open("sqlite", path))
	t.Cleanup(func() { db.Close() })
	db.SetMaxOpenConns(1)
	must(db.ExecContext(t.Context(), statements))
	return db
}

func TestAFileThatCannotBeUsedIsNeverChanged(t *testing.T) {
	edit := func(change func([]byte) []byte) func(*testing.T, string) {
		return func(_ *testing.T, path string) { must(0, os.WriteFile(path, change(must(os.ReadFile(path))), 0o600)) }
	}
	alter := func(statements string) func(*testing.T, string) {
		return func(t *testing.T, path string) { must(0, rawSQL(t, path, statements).Close()) }
	}
	for name, c := range map[string]struct {
		spoil func(*testing.T, string)
		want  error
	}{
		"text":              {edit(func([]byte) []byte { return []byte("my notes\n") }), ErrCorrupt},
		"cut short":         {edit(func(b []byte) []byte { return b[:len(b)/2] }), ErrCorrupt},
		"a damaged page":    {edit(func(b []byte) []byte { clear(b[len(b)-4096:]); return b }), ErrCorrupt},
		"another program's": {alter("PRAGMA application_id = 0"), ErrCorrupt},
		"a newer version":   {alter("PRAGMA user_version = 99"), ErrNewer},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			s := Open(dir)
			must(0, errors.Join(s.Save(t.Context(), played(0, "Ada", "Bo")), s.Close()))
			c.spoil(t, s.path)
			before := must(os.ReadFile(s.path))

			s = Open(dir)
			_, deleting := s.Delete(t.Context(), Filter{})
			for _, err := range []error{deleting, s.Save(t.Context(), played(1, "Cy", "Di"))} {
				if !errors.Is(err, c.want) || !strings.Contains(err.Error(), s.path) {
					t.Errorf("got %v, want %v", err, c.want)
				}
			}
			if must(0, s.Close()); !bytes.Equal(before, must(os.ReadFile(s.path))) {
				t.Error("the file changed")
			}
		})
	}
}

func TestMovingADamagedFileAwayFixesARunningStore(t *testing.T) {
	dir := t.TempDir()
	s := Open(dir)
	must(0, errors.Join(s.Save(t.Context(), played(0, "Ada", "Bo")), s.Close()))
	data := must(os.ReadFile(s.path))
	clear(data[len(data)-4096:])
	must(0, os.WriteFile(s.path, data, 0o600))

	s = openIn(t, dir)
	if err := s.Save(t.Context(), played(1, "Cy", "Di")); !errors.Is(err, ErrCorrupt) {
		t.Fatalf("got %v", err)
	}
	must(0, os.Rename(s.path, filepath.Join(dir, "damaged.db")))
	if err := s.Save(t.Context(), played(1, "Cy", "Di")); err != nil {
		t.Error(err)
	}
}

func TestLockedRecordsSaySoAndWorkOnceFreed(t *testing.T) {
	s := openIn(t, t.TempDir())
	s.lockWait = 10 * time.Millisecond
	for _, when := range []string{"before the first use", "in use"} {
		other := rawSQL(t, s.path, "BEGIN EXCLUSIVE")
		m := played(0, "Ada", "Bo")
		if err := s.Save(t.Context(), m); !errors.Is(err, ErrLocked) {
			t.Errorf("%s: %v", when, err)
		}
		must(0, other.Close())
		if err := s.Save(t.Context(), m); err != nil {
			t.Errorf("%s, once freed: %v", when, err)
		}
	}
}

func TestFullRecordsSaySoAndLoseNothing(t *testing.T) {
	s := storeOf(t, played(0, "Ada", "Bo"))
	must(s.db.ExecContext(t.Context(), "PRAGMA max_page_count = 1"))
	if err := s.Save(t.Context(), played(1, strings.Repeat("long ", 5000), "Bo")); !errors.Is(err, ErrFull) {
		t.Errorf("got %v", err)
	}
	if left := must(s.List(t.Context(), Filter{})); len(left) != 1 {
		t.Errorf("left %+v", left)
	}
}

func TestProgramsThatStartTogetherShareTheRecords(t *testing.T) {
	dir := t.TempDir()
	var wg sync.WaitGroup
	for range 4 {
		s := openIn(t, dir)
		s.lockWait = 5 * time.Minute
		for range 3 {
			wg.Go(func() {
				if err := s.Save(t.Context(), played(0, "Ada", "Bo")); err != nil {
					t.Error(err)
				}
			})
		}
	}
	wg.Wait()
	if found := must(openIn(t, dir).List(t.Context(), Filter{})); len(found) != 12 {
		t.Errorf("found %d matches of 12", len(found))
	}
}
