package release1

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/internal/records"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// oldHome returns a copy of the old data folder.
func oldHome(t *testing.T) string {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("testdata")))
	return dir
}

func TestOldRecordsExportExactlyAsTheyDid(t *testing.T) {
	store := records.Open(oldHome(t))
	defer store.Close()
	var csv, document bytes.Buffer
	must(0, store.WriteCSV(t.Context(), &csv, records.Filter{}))
	must(0, store.WriteJSON(t.Context(), &document, records.Filter{}))
	for name, got := range map[string][]byte{"export.csv": csv.Bytes(), "export.json": document.Bytes()} {
		if !bytes.Equal(got, must(os.ReadFile("testdata/"+name))) {
			t.Errorf("%s differs:\n%s", name, got)
		}
	}
}

// The matches include ties in a best-of, a move that ended a pause, and throws that a camera missed.
// Each of those plays out differently now.
func TestOldTranscriptsReplayToTheirResults(t *testing.T) {
	var export struct{ Matches []records.Match }
	must(0, json.Unmarshal(must(os.ReadFile("testdata/export.json")), &export))
	if len(export.Matches) != 7 {
		t.Fatalf("got %d matches", len(export.Matches))
	}
	for _, want := range export.Matches {
		match, err := gameplay.Replay(must(games.Find(want.Game)), *want.Transcript)
		if err != nil {
			t.Fatalf("%s: %v", want.Game, err)
		}
		if got := records.Of(want.ID, match, want.Finished); !bytes.Equal(must(json.Marshal(got)), must(json.Marshal(want))) {
			t.Errorf("%s replays to %+v, want %+v", want.Game, got, want)
		}
	}
}

func TestTheOldModelInUseReadsWhatItWasTaught(t *testing.T) {
	home := oldHome(t)
	set := must(dataset.Open(t.Context(), []string{home + "/examples"}))
	if len(set.Items) != 7 || slices.ContainsFunc(set.Items, func(item dataset.Item) bool { return item.Label != "test_wave" }) {
		t.Fatalf("the recording opens as %+v", set.Items)
	}
	r := must(modelstore.Open(models.StoreIn(home), ""))
	defer r.Close()
	for sample, err := range set.Items[0].Samples() {
		if got := must(r.Recognize(must(sample, err).Frame, vision.Query{})); got.Label != "test_wave" {
			t.Errorf("its own picture reads as %s", got.Label)
		}
	}
	if got := must(r.Recognize(fixture.Picture(t, "paper"), vision.Query{})); got.Label != "paper" {
		t.Errorf("paper reads as %s", got.Label)
	}
}
