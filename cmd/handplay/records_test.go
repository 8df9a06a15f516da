package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/rps"
	"github.com/handplay/handplay/internal/records"
	"github.com/handplay/handplay/internal/testutil/fixture"
)

// homeWithRecords makes a data folder in which each name won a match, ten days before the last.
func homeWithRecords(t *testing.T, names ...string) string {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("HANDPLAY_HOME", dir)
	store := records.Open(dir)
	defer store.Close()
	for i, name := range names {
		m, err := gameplay.NewMatch(rps.Game, gameplay.Options{Format: "rounds:1", Pace: gameplay.ByThrow, Names: [2]string{name, "Rival"}})
		if err != nil {
			t.Fatal(err)
		}
		for seat, move := range []string{"paper", "rock"} {
			if err := m.Play(gameplay.Input{Kind: gameplay.Move, Seat: gameplay.Seat(seat), Move: move}); err != nil {
				t.Fatal(err)
			}
		}
		if err := store.Save(t.Context(), records.Of(records.NewID(), m, time.Now().AddDate(0, 0, -10*i))); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func expectRecords(t *testing.T, status int, want string, args ...string) {
	t.Helper()
	expect(t, status, want, append([]string{"records"}, args...)...)
}

func TestRecordsAreListedExportedAndDeleted(t *testing.T) {
	homeWithRecords(t, "Ada", "Bo\x1b[2J", "Cy")
	expectRecords(t, exitDone, `rps people Bo\x1b[2J Rival win 1-0-0`, "list")
	expectRecords(t, exitDone, "rps Rival 0 3 0", "list", "--wins")
	expectRecords(t, exitDone, `"name":"Ada","result":"win","wins":1,"losses":0,"ties":0,"points":833`, "list", "--scores", "--json", "--name", "ADA")
	expectRecords(t, exitDone, "No records found.", "list", "--game", "007")
	expectRecords(t, exitDone, ",played,Cy,Rival,win,", "export")
	expectRecords(t, exitDone, `"move":"paper"`, "export", "--format", "json")

	expectRecords(t, exitDone, "Deleted 1 match.", "delete", "--older-than", "2w")
	expectRecords(t, exitDone, "Deleted 1 match.", "delete", "--name", "ada")
	expectRecords(t, exitDone, "Deleted 0 matches.", "delete", "--level", "hard")
	expectRecords(t, exitDone, "Deleted 1 match.", "delete", "--all")
}

func TestAnUnclearDeletionOfRecordsDeletesNothing(t *testing.T) {
	homeWithRecords(t, "Ada")
	expectRecords(t, exitUsage, "say which matches", "delete")
	expectRecords(t, exitUsage, "say which matches", "delete", "--all", "--name", "Bo")
	expectRecords(t, exitUsage, "the name is empty", "delete", "--game", "rps", "--name", " ")
	for _, age := range []string{"", "30", "6m", "-1d"} {
		expectRecords(t, exitUsage, "such as 30d", "delete", "--older-than", age)
	}
	expectRecords(t, exitDone, "Ada", "list")
}

func TestDamagedRecordsAreNamedWithTheFix(t *testing.T) {
	path := filepath.Join(homeWithRecords(t), "records.db")
	if err := os.WriteFile(path, []byte(strings.Repeat("not a database\n", 100)), 0o600); err != nil {
		t.Fatal(err)
	}
	expectRecords(t, exitFailed, "records.db: the records are damaged", "list")
	expectRecords(t, exitFailed, "move it away", "delete", "--all")
}

func FuzzAnAgeIsNeverNegative(f *testing.F) {
	for _, text := range []string{"30d", "1.5 H", "292y", "293y", "99999999999999999999w"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if age, _ := parseAge(text); age < 0 {
			t.Errorf("%q is %v", text, age)
		}
	})
}

func TestAMatchFromASeedAScriptOrAVideoIsKeptButSetsNoHighScore(t *testing.T) {
	t.Setenv("HANDPLAY_HOME", t.TempDir())
	moves := filepath.Join(t.TempDir(), "moves.txt")
	if err := os.WriteFile(moves, []byte("rock\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, input := range [][]string{{"--seed", "7", "--moves", moves}, {"--moves", moves}, {"--video", fixture.Clip(t, "rock")}} {
		expect(t, exitDone, "", append([]string{"play", "rps", "--format", "rounds:1", "--name", "Ada"}, input...)...)
	}
	export := execute(t.Context(), nil, "records", "export", "--format", "json").out
	if scores := execute(t.Context(), nil, "records", "list", "--scores").out; strings.Contains(scores, "Ada") || strings.Count(export, `"practice":true`) != 3 {
		t.Errorf("the high scores are\n%s\nand the matches\n%s", scores, export)
	}
}
