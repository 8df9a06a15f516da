package capture

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func begin(t *testing.T, opts Options) *Take {
	t.Helper()
	r, err := vision.Open(vision.Options{})
	must(t, err)
	t.Cleanup(func() { r.Close() })
	take, err := Begin(r, opts)
	must(t, err)
	return take
}

// show offers a picture of each label, a second apart.
func show(t *testing.T, take *Take, labels ...string) []Verdict {
	t.Helper()
	var verdicts []Verdict
	for i, label := range labels {
		f := fixture.Picture(t, label)
		f.Time = time.Minute + time.Duration(i)*time.Second
		status, err := take.Offer(f)
		must(t, err)
		verdicts = append(verdicts, status.Verdict)
	}
	return verdicts
}

func TestTakeKeepsOnlyNewViewsOfAHandAfterTheCountIn(t *testing.T) {
	dir := t.TempDir()
	take := begin(t, Options{Label: "My Move", Dir: dir, CountIn: 3 * time.Second, Length: 4 * time.Second})
	got := show(t, take, "paper", "paper", "paper", "paper", "paper", "gone", "rock", "rock")
	if want := []Verdict{Waiting, Waiting, Waiting, Kept, Same, Unseen, Kept, Over}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	set, err := dataset.Open(t.Context(), []string{dir})
	must(t, err)
	if len(set.Items) != 2 || set.Items[0].Label != "my_move" || set.Items[1].Label != "my_move" {
		t.Errorf("the folder reads as %+v", set.Items)
	}
}

func TestNoneNeedsNoHand(t *testing.T) {
	got := show(t, begin(t, Options{Label: "none", Dir: t.TempDir()}), "gone", "gone", "none")
	if want := []Verdict{Kept, Same, Kept}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTakeNeverOverwrites(t *testing.T) {
	take := begin(t, Options{Label: "rock", Dir: t.TempDir()})
	earlier := filepath.Join(take.Dir(), dataset.TakeFile(take.began, 1))
	must(t, os.Mkdir(take.Dir(), 0o700))
	must(t, os.WriteFile(earlier, []byte("mine"), 0o600))
	show(t, take, "rock")
	data, _ := os.ReadFile(earlier)
	if entries, _ := os.ReadDir(take.Dir()); len(entries) != 2 || !bytes.Equal(data, []byte("mine")) {
		t.Errorf("the folder has %v, and the earlier file %d bytes", entries, len(data))
	}
}
