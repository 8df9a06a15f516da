package records

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/rps"
)

var noon = time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openIn(t testing.TB, dir string) *Store {
	s := Open(dir)
	t.Cleanup(func() { s.Close() })
	return s
}

// played returns a match of two rounds in which a's throws meet b's rock, cut short if they are fewer.
func played(day int, a, b string, throws ...string) Match {
	m := must(gameplay.NewMatch(rps.Game, gameplay.Options{Format: "rounds:2", Pace: gameplay.ByThrow, Names: [2]string{a, b}}))
	for _, throw := range throws {
		must(0, m.Play(gameplay.Input{Kind: gameplay.Move, Seat: gameplay.First, Move: throw}))
		must(0, m.Play(gameplay.Input{Kind: gameplay.Move, Seat: gameplay.Second, Move: "rock"}))
	}
	if !m.Over() {
		must(0, m.Play(gameplay.Input{Kind: gameplay.Stop}))
	}
	return Of(NewID(), m, noon.AddDate(0, 0, day))
}

func againstKool(name string, level gameplay.Level) Match {
	h := must(gameplay.Start(rps.Game, gameplay.Options{Level: level, Pace: gameplay.ByThrow, Names: [2]string{name}}, gameplay.Seeded(1)))
	for !h.Over() {
		must(0, h.Play(gameplay.Input{Kind: gameplay.Move, Move: "rock"}))
	}
	return Of(NewID(), h.Match, noon)
}

func storeOf(t *testing.T, matches ...Match) *Store {
	t.Helper()
	s := openIn(t, filepath.Join(t.TempDir(), "données ?#%20"))
	if err := s.Save(t.Context(), matches...); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAMatchIsStoredOnceAndReplaysFromItsExport(t *testing.T) {
	want := againstKool("Ada", gameplay.Hard)
	s := storeOf(t, want, want)
	must(0, s.Save(t.Context(), want))

	var out bytes.Buffer
	must(0, s.WriteJSON(t.Context(), &out, Filter{}))
	var export struct {
		Version int
		Matches []Match
	}
	if err := json.Unmarshal(out.Bytes(), &export); err != nil || export.Version != 1 || !reflect.DeepEqual(export.Matches, []Match{want}) {
		t.Fatalf("exported %s (%v)", &out, err)
	}
	if got := Of(want.ID, must(gameplay.Replay(rps.Game, *export.Matches[0].Transcript)), noon); !reflect.DeepEqual(got, want) {
		t.Errorf("replayed as %+v, want %+v", got, want)
	}
}

func TestAnUnfinishedMatchIsRefused(t *testing.T) {
	s := storeOf(t)
	err := s.Save(t.Context(), played(0, "a", "b"), Of("x", must(gameplay.NewMatch(rps.Game, gameplay.Options{})), noon))
	if err == nil || len(must(s.List(t.Context(), Filter{}))) > 0 {
		t.Errorf("got %v", err)
	}
}

func TestReadingNoRecordsFindsNoneAndMakesNoFile(t *testing.T) {
	dir := t.TempDir()
	s := openIn(t, dir)
	var out bytes.Buffer
	must(0, s.WriteJSON(t.Context(), &out, Filter{}))
	if !json.Valid(out.Bytes()) || must(s.Delete(t.Context(), Filter{})) != 0 || len(must(os.ReadDir(dir))) != 0 {
		t.Errorf("exported %s, and left %v", &out, must(os.ReadDir(dir)))
	}
}

func TestWinsAreCountedByNameInAnyCaseAndKoolAIHasNone(t *testing.T) {
	s := storeOf(t,
		played(0, "Zoë", "Bo", "paper", "paper"), played(1, "Bo", "zoe\u0308", "scissors", "rock"),
		played(2, "Bo", "Zoë", "rock", "rock"), againstKool("Ada", gameplay.Easy))
	want := []Standing{{"rps", "Zoë", gameplay.Score{Wins: 2, Ties: 1}}, {"rps", "Bo", gameplay.Score{Losses: 2, Ties: 1}}}
	if got := must(s.Standings(t.Context(), Filter{Level: People})); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := must(s.Standings(t.Context(), Filter{Level: gameplay.Easy})); len(got) != 1 || got[0].Name != "Ada" {
		t.Errorf("at easy: %v", got)
	}
}

func TestHighScoresAreEachPersonsBestPlayedOutMatchAtALevel(t *testing.T) {
	s := storeOf(t,
		played(0, "Ada", "Bo", "paper", "rock"), played(2, "Ada", "Bo", "paper", "paper"), played(1, "Cy", "Bo", "paper", "paper"),
		played(0, "Quitter", "Bo", "paper"), againstKool("Di", gameplay.Hard))
	var got []string
	for _, h := range must(s.HighScores(t.Context(), Filter{Game: "rps", Limit: 3})) {
		got = append(got, fmt.Sprint(h.Level, ":", h.Name))
	}
	if want := []string{":Cy", ":Ada", ":Bo", "hard:Di"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDeletingByNameOrAgeLeavesTheRestAndNoTrace(t *testing.T) {
	const name = "Robert'); DROP TABLE matches;--"
	s := storeOf(t, played(0, "Old", "Bo"), played(5, name, "Bo"), played(6, "Bo", name), played(7, "Ada", "Bo"))
	for filter, want := range map[Filter]int{{Name: "%"}: 0, {Name: name}: 2, {Before: noon.AddDate(0, 0, 1)}: 1} {
		if got := must(s.Delete(t.Context(), filter)); got != want {
			t.Errorf("%+v deleted %d, want %d", filter, got, want)
		}
	}
	if left := must(s.List(t.Context(), Filter{})); len(left) != 1 || left[0].Players[0].Name != "Ada" {
		t.Errorf("left %+v", left)
	}
	dir := filepath.Dir(s.path)
	for _, file := range must(os.ReadDir(dir)) {
		if bytes.Contains(bytes.ToLower(must(os.ReadFile(filepath.Join(dir, file.Name())))), []byte("robert")) {
			t.Errorf("the name is still in %s", file.Name())
		}
	}
}

func TestNamesStayTextInCSV(t *testing.T) {
	var out bytes.Buffer
	must(0, storeOf(t, played(0, `=HYPERLINK("x")`, "Zoë, \"Z\"\n", "paper")).WriteCSV(t.Context(), &out, Filter{}))
	rows := must(csv.NewReader(&out).ReadAll())
	want := []string{"2026-06-01T12:00:00Z", "rps", "", "rounds:2", "stopped", `'=HYPERLINK("x")`, `Zoë, "Z"\n`, "win", "1", "0", "0", "833", "0"}
	if len(rows) != 2 || !slices.Equal(rows[1][1:], want) {
		t.Errorf("got %q", rows)
	}
}

func TestANameStartsNoFormulaWhereTheSeparatorIsASemicolon(t *testing.T) {
	for _, name := range []string{"a;=1+1", `a;"=1+1`, "a; +1", ";@SUM(A1)", "a;b;-1"} {
		var out bytes.Buffer
		must(0, storeOf(t, played(0, name, "Bo", "paper")).WriteCSV(t.Context(), &out, Filter{}))
		for part := range strings.SplitSeq(out.String(), ";") {
			if strings.IndexAny(strings.TrimLeft(part, `" `), "=+-@") == 0 {
				t.Errorf("%q gives the cell %q", name, part)
			}
		}
		quoted := strings.Contains(out.String(), `,"`)
		if rows := must(csv.NewReader(&out).ReadAll()); !quoted || strings.ReplaceAll(rows[1][6], "'", "") != name {
			t.Errorf("%q is written as %q", name, rows[1][6])
		}
	}
}

func BenchmarkSave(b *testing.B) {
	s, m := openIn(b, b.TempDir()), againstKool("Ada", gameplay.Classic)
	for b.Loop() {
		m.ID = NewID()
		must(0, s.Save(b.Context(), m))
	}
}
