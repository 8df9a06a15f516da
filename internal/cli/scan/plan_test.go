package scan

import (
	"os"
	"slices"
	"testing"
	"testing/fstest"
)

func TestEachCopyGetsItsOwnNameAndNoneReplacesAnInput(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", fstest.MapFS{"a/x/1.webp": {}, "a/x/1.jpg": {}, "a/notes.txt": {}, "b.webm": {}}); err != nil {
		t.Fatal(err)
	}
	jobs := Plan([]string{"a", "b.webm"})
	err := PlanCopies(jobs, "out")
	var got []string
	for _, job := range jobs {
		got = append(got, job.Copy)
	}
	if want := []string{"out/x/1.jpg", "out/x/1-2.jpg", "out/b.mp4"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
	for _, out := range []string{"a", "./a/../a", "one.jpg"} {
		if PlanCopies(jobs, out) == nil {
			t.Errorf("copies were planned to %s", out)
		}
	}
}
