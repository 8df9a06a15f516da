package train

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestASplitLeavesEachLabelSomethingToLearnAndAdmitsEverySharedSource(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		examples := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) example {
			return example{Label: rapid.StringMatching("[a-c]").Draw(t, "label"), Source: rapid.StringMatching("[1-4]").Draw(t, "source")}
		}), 1, 60).Draw(t, "examples")

		var v Validation
		learn, test := v.split(examples)
		if len(learn)+len(test) != len(examples) || len(count(learn)) != len(count(examples)) {
			t.Fatalf("%v became %v and %v", count(examples), count(learn), count(test))
		}
		for _, e := range test {
			shared := slices.ContainsFunc(learn, func(l example) bool { return l.Source == e.Source })
			if shared && !slices.Contains(v.Optimistic, e.Label) {
				t.Fatalf("source %s is on both sides, and %s is not listed as optimistic", e.Source, e.Label)
			}
		}
	})
}
