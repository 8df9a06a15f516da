package eval

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestFiguresOfAWorkedExample(t *testing.T) {
	var c Confusion
	for o, n := range map[outcome]int{{"rock", "rock"}: 8, {"rock", "none"}: 1, {"rock", "spock"}: 1, {"none", "none"}: 3, {"none", "rock"}: 2} {
		c.add(o, n)
	}
	for name, figure := range map[string]struct{ got, want float64 }{
		"accuracy":                {c.Accuracy().Value(), 11.0 / 15},
		"precision of none":       {c.Precision("none").Value(), 0.75},
		"recall of none":          {c.Recall("none").Value(), 0.6},
		"macro F1, without spock": {c.MacroF1(), (0.8 + 2.0/3) / 2},
		"wrong moves":             {c.WrongMoves().Value(), 0.75},
		"Wilson's lower bound":    {c.Recall("rock").Interval()[0], 0.4902},
		"Wilson's upper bound":    {c.Recall("rock").Interval()[1], 0.9433},
	} {
		if math.Abs(figure.got-figure.want) > 1e-4 {
			t.Errorf("%s is %v, want %v", name, figure.got, figure.want)
		}
	}
	if i := c.MacroF1Interval(); i != c.MacroF1Interval() || i[0] >= c.MacroF1() || i[1] <= c.MacroF1() {
		t.Errorf("macro F1 %v has the interval %v, and then %v", c.MacroF1(), i, c.MacroF1Interval())
	}
	if err := (Floors{Accuracy: 0.7, Recall: 0.7}).Check(&c); err == nil || err.Error() != "the recall of none is 0.6000, below 0.7" {
		t.Errorf("got %v", err)
	}
}

func TestCountingInPartsGivesTheSameFigures(t *testing.T) {
	labels := rapid.SampledFrom([]string{"rock", "paper", "none"})
	rapid.Check(t, func(t *rapid.T) {
		var whole Confusion
		var parts [2]Confusion
		for _, part := range rapid.SliceOf(rapid.IntRange(0, 1)).Draw(t, "parts") {
			truth, got := labels.Draw(t, "truth"), labels.Draw(t, "got")
			whole.Add(truth, got)
			parts[part].Add(truth, got)
		}
		parts[0].Merge(&parts[1])
		if f1 := whole.MacroF1(); parts[0].figures() != whole.figures() || f1 < 0 || f1 > 1 {
			t.Errorf("in parts %v, whole %v", parts[0].figures(), whole.figures())
		}
	})
}
