package main

import (
	"testing"

	"github.com/handplay/handplay/internal/cli/bench"
)

func TestBenchReportsTheStagesThatAGameRunsAndNoOthers(t *testing.T) {
	for game, c := range map[string]struct{ runs, spares string }{
		"rps":     {"decode", "mesh"},
		"staring": {"eye", "palm-small"},
	} {
		out, _ := invoke(t, exitDone, "bench", "--game", game, "--frames", "6", "--json")
		r := objectsIn[bench.Result](t, out)[0]
		if r.Frames != 5 || r.FPS <= 0 || r.P99 < r.Median || r.Memory < 10 || r.Stages[c.runs] <= 0 || r.Stages[c.spares] != 0 {
			t.Errorf("%s: %s", game, out)
		}
	}
}
