package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/handplay/handplay/internal/records"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision/mannequin"
)

// playLine is one line of play --json.
type playLine struct {
	Type, You, Opponent, Result, Ending string
	Round                               int
	Detail                              map[string]any
}

// playAlone runs play with a data folder of its own.
func playAlone(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	t.Setenv("HANDPLAY_HOME", t.TempDir())
	return execute(t.Context(), strings.NewReader(stdin), append([]string{"play"}, args...)...)
}

// match checks that the output is numbered rounds and then one end.
func (p outcome) match(t *testing.T) (rounds []playLine, end playLine) {
	t.Helper()
	if p.status != exitDone {
		t.Fatalf("status %d: %s", p.status, p.errors)
	}
	for text := range strings.Lines(p.out) {
		var line playLine
		err := json.Unmarshal([]byte(text), &line)
		switch {
		case err != nil, end.Type != "", !slices.Contains([]string{"win", "loss", "tie"}, line.Result):
			t.Fatalf("%q is out of place in\n%s", text, p.out)
		case line.Type == "round" && line.Round == len(rounds)+1:
			rounds = append(rounds, line)
		default:
			end = line
		}
	}
	if end.Type != "end" {
		t.Fatalf("no end in\n%s", p.out)
	}
	return rounds, end
}

func (p outcome) moves(t *testing.T) string {
	t.Helper()
	rounds, _ := p.match(t)
	var moves []string
	for _, round := range rounds {
		moves = append(moves, round.You)
	}
	return strings.Join(moves, " ")
}

func TestPlayReadsRealPeoplesMovesFromVideo(t *testing.T) {
	for _, c := range []struct{ game, clip, want string }{
		{"rpsls", "rpsls-oyyarko.mp4", "rock paper scissors lizard spock"},
		{"rps", "rps-handland.mp4", "rock scissors paper"},
		{"standoff", "standoff-handland.mp4", "reload block shoot"},
	} {
		t.Run(c.clip, func(t *testing.T) {
			got := playAlone(t, "", c.game, "--video", fixture.Shared(t, "check/video/"+c.clip), "--seed", "7", "--json").moves(t)
			if got != c.want {
				t.Errorf("played %q, want %q", got, c.want)
			}
		})
	}
}

func TestDemoPlaysEveryWeapon(t *testing.T) {
	fixture.Slow(t)
	t.Setenv("HANDPLAY_HOME", t.TempDir())
	if got := execute(t.Context(), nil, "demo", "--json").moves(t); got != "rock paper scissors lizard spock" {
		t.Errorf("played %q", got)
	}
}

func TestPlayStaringFromVideo(t *testing.T) {
	step := func(stance string, ms int) mannequin.Step {
		return mannequin.Step{Stance: stance, For: time.Duration(ms) * time.Millisecond}
	}
	for want, steps := range map[string][]mannequin.Step{
		"blink": {step("open", 2000), step("blink", 200), step("open", 600)},
		"none":  {step("open", 1800), step("gone", 1200)},
	} {
		rounds, end := playAlone(t, "", "staring", "--video", fixture.Video(t, steps...), "--level", "hard", "--seed", "1", "--json").match(t)
		if len(rounds) != 1 || rounds[0].You != want || rounds[0].Result != "loss" || end.Result != "loss" {
			t.Errorf("want a loss by %s, got %+v, %+v", want, rounds, end)
		}
	}
}

func TestPlaySaysWhenAVideoShowsNoMove(t *testing.T) {
	if p := playAlone(t, "", "rps", "--video", fixture.Clip(t, "gone"), "--json"); p.moves(t) != "" || !strings.Contains(p.errors, "No move") {
		t.Errorf("%+v", p)
	}
}

func TestPlaySlapsWithAFistFlungOpen(t *testing.T) {
	got := playAlone(t, "", "slapjack", "--video", fixture.Clip(t, "rock", "paper"), "--seed", "1", "--json").moves(t)
	if got != "slap" {
		t.Errorf("played %q", got)
	}
}

func TestPlayTakesASquareThatIsPointedAt(t *testing.T) {
	clip := fixture.Video(t, mannequin.Step{Stance: "pointing", For: 3 * time.Second})
	_, end := playAlone(t, "", "tictactoe", "--video", clip, "--level", "easy", "--seed", "2", "--json").match(t)
	if board, _ := end.Detail["board"].([]any); !slices.Contains(board, "you") {
		t.Errorf("the board is %v", board)
	}
}

func TestPlayFinishesEveryGameFromAListAndTheSeedDecides(t *testing.T) {
	for game, moves := range map[string]string{
		"rps": "rock\npaper\n", "rpsls": "spock\nlizard\n", "007": "reload\nshoot\nblock\n",
		"slapjack": "deal\ndeal\nslap\n", "tictactoe": "1\n2\n3\n4\n5\n6\n7\n8\n9\n",
	} {
		play := func(seed string) outcome {
			return playAlone(t, strings.Repeat(moves, 500), game, "--moves", "-", "--seed", seed, "--json")
		}
		first := play("0")
		if _, end := first.match(t); end.Ending != "played" {
			t.Errorf("%s ended %+v", game, end)
		}
		if play("0").out != first.out || play("1").out == first.out {
			t.Errorf("%s: the seed does not decide the match", game)
		}
	}
}

func TestPlayReadsAListHoweverItWasWrittenAndAtEitherPace(t *testing.T) {
	for _, pace := range []string{"throw", "beat"} {
		p := playAlone(t, "\ufeff# my moves\r\n Rock \r\n\r\n\"Scissor\";\r\nnone\r\nPAPER # last", "rpsls", "--moves", "-", "--pace", pace, "--json")
		if _, end := p.match(t); p.moves(t) != "rock scissors paper" || end.Ending != "stopped" {
			t.Errorf("by %s:\n%s", pace, p.out)
		}
	}
}

func TestPlayPassesOverATakenSquare(t *testing.T) {
	p := playAlone(t, "1\n4\n4\n2\n5\n3\n", "tictactoe", "--moves", "-", "--second", "bob", "--name", "ada", "--format", "rounds:1")
	if p.status != exitDone || !strings.Contains(p.errors, "standard input:3") || !strings.Contains(p.out, "has three in a row") || !strings.Contains(p.out, "Ada won") {
		t.Errorf("%+v", p)
	}
}

func TestPlayExplainsMistakes(t *testing.T) {
	dir := t.TempDir()
	file := func(name, content string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{nil, exitUsage, "rpsls"},
		{[]string{"chess"}, exitUsage, "rpsls"},
		{[]string{"rps", "--level", "godlike"}, exitUsage, "classic"},
		{[]string{"rps", "--format", "rounds:0"}, exitUsage, "999"},
		{[]string{"rps", "--pace", "waltz"}, exitUsage, "beat"},
		{[]string{"rps", "--moves", "-", "--video", "a.mp4"}, exitUsage, "video"},
		{[]string{"rps", "--moves", "-", "--players", "3"}, exitUsage, "--players"},
		{[]string{"rps", "--keys"}, exitUsage, "terminal"},
		{[]string{"rps", "--name", strings.Repeat("a", 25)}, exitUsage, "24"},
		{[]string{"rps", "--join", "den"}, exitUsage, "/r/NAME"},
		{[]string{"staring", "--moves", "-"}, exitUsage, "camera"},
		{[]string{"rps", "--camera", "99"}, exitFailed, "camera 99"},
		{[]string{"rps", "--video", file("cut.mp4", "")}, exitFailed, "cut.mp4"},
		{[]string{"rps", "--moves", filepath.Join(dir, "missing.txt")}, exitFailed, "missing.txt"},
		{[]string{"rps", "--moves", file("empty.txt", "\n")}, exitFailed, "no moves"},
		{[]string{"rps", "--moves", file("odd.txt", "rock\n\nlizard\n")}, exitFailed, `odd.txt:3: "lizard"`},
	} {
		if p := playAlone(t, "", c.args...); p.status != c.status || !strings.Contains(p.errors, c.says) || p.out != "" {
			t.Errorf("%v: %+v, want status %d and %q", c.args, p, c.status, c.says)
		}
	}
}

func TestPlayRecordsTheMatchOrSaysWhyNot(t *testing.T) {
	playAlone(t, "rock\n", "rps", "--moves", "-", "--name", "ada lovelace", "--json").match(t)
	store := records.Open(os.Getenv("HANDPLAY_HOME"))
	defer store.Close()
	if saved, err := store.List(t.Context(), records.Filter{}); err != nil || len(saved) != 1 || saved[0].Players[0].Name != "Ada Lovelace" {
		t.Errorf("the records hold %+v, %v", saved, err)
	}

	t.Setenv("HANDPLAY_HOME", filepath.Join(os.DevNull, "home"))
	p := execute(t.Context(), strings.NewReader("rock\n"), "play", "rps", "--moves", "-", "--json")
	if p.moves(t) != "rock" || !strings.Contains(p.errors, "not recorded") {
		t.Errorf("%+v", p)
	}
}
