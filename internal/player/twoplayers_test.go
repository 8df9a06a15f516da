package player

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/handplay/handplay/gameplay/rps"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision/frame"
)

func TestTwoRealPeoplesThrowsAreReadOnTheirOwnSides(t *testing.T) {
	t.Parallel()
	paths, _ := filepath.Glob(filepath.Join(fixture.Shared(t, "check/two-players"), "*", "*-*", "*"))
	recognizer, query := openRecognizer(t), Query(rps.Game)
	query.Players = 2
	var right, wrong float64
	for _, path := range paths {
		f, err := frame.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		reading, err := recognizer.Recognize(f, query)
		if err != nil {
			t.Fatal(err)
		}
		for side, want := range strings.Split(filepath.Base(filepath.Dir(path)), "-") {
			if got := reading.Players[side].Label; got == want {
				right++
			} else if got != "none" {
				wrong++
			}
		}
	}
	all := float64(2 * len(paths))
	t.Logf("of %v throws, %v are right and %v a wrong move", all, right, wrong)
	// These limits are just past what the model card reports, so that a loss is noticed.
	if !(right/all >= 0.52 && wrong/all <= 0.16) {
		t.Error("want 52% right, and at most 16% a wrong move")
	}
}
