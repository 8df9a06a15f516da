package seen

import (
	"testing"

	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision/frame"
)

func TestASetKnowsItsPicturesAndTheirCopies(t *testing.T) {
	paper := fixture.Picture(t, "paper")
	set := Decode(Set{Of(paper), Of(fixture.Picture(t, "away")), Of(paper)}.Encode())
	data, err := paper.Shrunk(300).JPEG(50)
	copied := new(frame.Frame)
	if err != nil || copied.Decode(data) != nil || len(set) != 2 {
		t.Fatal(err, len(set))
	}
	for name, c := range map[string]struct {
		picture *frame.Frame
		want    Status
	}{
		"itself":                          {paper, Yes},
		"a small, rough copy":             {copied, Near},
		"its mirror image":                {paper.Mirrored(), Near},
		"another move in the same corner": {fixture.Picture(t, "block"), No},
	} {
		if got := set.Find(c.picture); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
	if got := Decode("").Find(paper); got != Unknown {
		t.Errorf("with no hashes, got %s", got)
	}
}
