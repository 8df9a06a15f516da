package gameplay_test

import (
	"bytes"
	"os"
	"regexp"
	"testing"
)

func TestTheGuideToAddingAGameShowsTheCodeThatIsTested(t *testing.T) {
	guide, err := os.ReadFile("../docs/adding-a-game.md")
	if err != nil {
		t.Fatal(err)
	}
	example, err := os.ReadFile("example_game_test.go")
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllSubmatch(guide, -1)
	if len(blocks) == 0 {
		t.Error("the guide has no code")
	}
	for _, block := range blocks {
		if !bytes.Contains(example, block[1]) && !bytes.HasPrefix(block[1], []byte("func main")) { // which web/e2e builds and plays
			t.Errorf("not in the example:\n%s", block[1])
		}
	}
}
