package main

import (
	"image"
	"image/color"
	"image/draw"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/handplay/handplay/internal/protocol/report"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/mannequin"
)

// act returns the frames of a script such as "rock:1s none:0.5s". A stance with no time lasts a second.
func act(t *testing.T, script string) frame.Source {
	t.Helper()
	var steps []mannequin.Step
	for word := range strings.FieldsSeq(script) {
		stance, text, timed := strings.Cut(word, ":")
		length, err := time.ParseDuration(text)
		if !timed {
			length = time.Second
		} else if err != nil {
			t.Fatal(err)
		}
		steps = append(steps, mannequin.Step{Stance: stance, For: length})
	}
	return fixture.Source(t, steps...)
}

// referee plays a film of two players, and returns each round as "LEFT RIGHT RESULT".
func referee(t *testing.T, left, right frame.Source, args ...string) (rounds []string, end playLine) {
	t.Helper()
	fixture.Slow(t)
	lines, end := playAlone(t, "", append(args, "--players", "2", "--json", "--seed", "1", "--video", fixture.Record(t, fixture.Pair(left, right)))...).match(t)
	for _, line := range lines {
		rounds = append(rounds, line.You+" "+line.Opponent+" "+line.Result)
	}
	return rounds, end
}

func TestTwoMannequinsPlayWholeMatchesAtOneCamera(t *testing.T) {
	for name, c := range map[string]struct{ args, left, right, rounds, result string }{
		"rps": {
			"rps --format rounds:3", "rock none paper none scissors", "scissors none paper none rock",
			"rock scissors win, paper paper tie, scissors rock loss", "tie",
		},
		"rpsls": {
			"rpsls --format rounds:2", "spock none lizard", "lizard none rock",
			"spock lizard loss, lizard rock loss", "loss",
		},
		"a throw that is changed after the other's is late": {
			"rps --format rounds:1", "rock:2s none paper", "scissors:0.55s paper:1.45s none rock",
			"paper rock win", "win",
		},
		"a throw that waits for the other's is late": {
			"rps --format rounds:1", "none paper none rock", "rock:2s none paper",
			"rock paper loss", "loss",
		},
		"007": {
			"007", "shoot none reload none shoot none reload none shoot", "reload none block none reload none block none reload",
			"shoot reload win, reload block tie, shoot reload win, reload block tie, shoot reload win", "win",
		},
		"staring": {
			"staring", "open:20s", strings.Repeat("open:0.8s blink:0.2s ", 20),
			"open blink win, open blink win, open blink win", "win",
		},
	} {
		t.Run(name, func(t *testing.T) {
			rounds, end := referee(t, act(t, c.left), act(t, c.right), strings.Fields(c.args)...)
			if got := strings.Join(rounds, ", "); got != c.rounds || end.Result != c.result || end.Ending != "played" {
				t.Errorf("got %q and %+v, want %q and a %s", got, end, c.rounds, c.result)
			}
		})
	}
}

func TestTwoMannequinsPlaySlapjackUntilTheOneWhoSlapsEverythingLoses(t *testing.T) {
	rounds, end := referee(t, act(t, "rock:25s"), act(t, strings.Repeat("rock:0.26s paper:0.26s ", 48)), "slapjack")
	byLeft := func(round string) bool { return !strings.HasPrefix(round, "none slap") }
	if len(rounds) < 20 || slices.ContainsFunc(rounds, byLeft) || end.Result != "win" || end.Ending != "played" {
		t.Errorf("got %q and %+v", rounds, end)
	}
}

// A finger points at each square of one row of the board in turn.
type finger struct{ row, frames int }

func (p *finger) Read(into *frame.Frame) error {
	const side, framesPerSquare = mannequin.ClipHeight, 4 * fixture.FPS
	column := p.frames / framesPerSquare
	if column == 3 {
		return io.EOF
	}
	if p.frames%framesPerSquare == 0 {
		hand, picture := mannequin.Canonical(mannequin.Pointing).Cutout(180), image.NewRGBA(image.Rect(0, 0, side, side))
		draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{Y: 130}), image.Point{}, draw.Src)
		draw.Draw(picture, hand.Bounds().Add(image.Pt(45+112*column, 100+105*p.row)), hand, image.Point{}, draw.Over)
		*into = *frame.FromImage(picture)
	}
	into.Time = time.Duration(p.frames) * time.Second / fixture.FPS
	p.frames++
	return nil
}

func (*finger) Close() error { return nil }

func TestTwoFingersPlayTicTacToeEachInItsOwnHalf(t *testing.T) {
	rounds, end := referee(t, &finger{row: 0}, &finger{row: 1}, "tictactoe", "--format", "rounds:1")
	if len(rounds) != 1 || end.Result == "tie" || end.Ending != "played" {
		t.Errorf("got %q and %+v, want three in a row for whoever starts", rounds, end)
	}
}

func TestRecognizeReportsTwoPlayersFromLeftToRight(t *testing.T) {
	dir := folderOf(t, map[string][]byte{"both.jpg": fixture.PairJPEG(t, "scissors", "rock"), "one.jpg": fixture.PairJPEG(t, "gone", "paper")})
	stdout, _ := invoke(t, exitDone, "recognize", dir, "--players", "2", "--game", "rps", "--json")
	var got []string
	for _, f := range objectsIn[report.Frame](t, stdout) {
		got = append(got, f.Players[0].Label, f.Players[1].Label)
	}
	if !slices.Equal(got, []string{"scissors", "rock", "none", "paper"}) {
		t.Errorf("got %q", got)
	}
	stdout, _ = invoke(t, exitDone, "recognize", dir+"/one.jpg", "--players", "2", "--game", "rps", "--json", "--events")
	if events := objectsIn[report.Event](t, stdout); len(events) != 1 || *events[0].Player != 1 {
		t.Errorf("got %s", stdout)
	}
}
