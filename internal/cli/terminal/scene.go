package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/plain"
	"github.com/handplay/handplay/internal/cli/play"
	"github.com/handplay/handplay/internal/player"
	"github.com/handplay/handplay/vision"
)

const (
	// maxHearts are drawn; more health is a number.
	maxHearts = 10
	// stageRows keeps the lines under the stage from jumping about.
	stageRows = mirrorRows + 2
)

// scene lays out the state of a match in 80 columns by 24 rows.
type scene struct {
	game *gameplay.Game
	ink  ink
	note string
}

func (c scene) draw(s play.State, width int) []string {
	v := s.View
	lines := []string{c.ink.paint(lime, strings.ToUpper(c.game.Title)) + "   " + c.ink.paint(faint, roundOf(v)), c.scoreboard(v), ""}

	var mirror []string
	if s.Sight != nil && s.Sight.Width > 0 {
		mirror = drawMirror(*s.Sight)
		width -= mirrorColumns + 5
	}
	stage := c.stage(s, max(width-2, 20))
	for row := range max(stageRows, len(stage)) {
		var line string
		if row < len(mirror) {
			line = c.ink.paint(green, mirror[row]) + "   "
		} else if mirror != nil {
			line = strings.Repeat(" ", mirrorColumns+5)
		}
		if row < len(stage) {
			line += stage[row]
		}
		lines = append(lines, line)
	}

	var last string
	if v.Last != nil {
		round := *v.Last
		round.Message = "" // it has been on the stage
		last = c.ink.round(round)
	}
	lines = append(lines, c.reading(s), "", last, c.ink.paint(amber, plain.Text(cmp.Or(c.note, v.Hint))))
	lines = append(lines, c.keyHelp(s)...)
	for i := range lines {
		lines[i] = " " + lines[i]
	}
	return lines
}

func roundOf(v gameplay.View) string {
	switch {
	case v.Phase == "":
		return ""
	case v.FirstTo > 0:
		return fmt.Sprintf("round %d, first to %d", v.Round, v.FirstTo)
	case v.Rounds > 0:
		return fmt.Sprintf("round %d of %d", v.Round, v.Rounds)
	}
	return fmt.Sprintf("round %d", v.Round)
}

func (c scene) scoreboard(v gameplay.View) string {
	if v.Phase == "" {
		return ""
	}
	you, opponent := plain.Text(v.Names.You), plain.Text(v.Names.Opponent)
	if v.Health != nil {
		you, opponent = you+" "+c.hearts(v.Health.You), c.hearts(v.Health.Opponent)+" "+opponent
	}
	return fmt.Sprintf("%s  %s  %s   %s", you, c.ink.paint(lime, fmt.Sprintf("%d : %d", v.Score.Wins, v.Score.Losses)),
		opponent, c.ink.paint(faint, fmt.Sprintf("ties %d", v.Score.Ties)))
}

func (c scene) hearts(health int) string {
	if health < 1 || health > maxHearts {
		return c.ink.paint(red, fmt.Sprintf("♥%d", health))
	}
	return c.ink.paint(red, strings.Repeat("♥", health))
}

// stage is the middle of the screen: a word in big letters, the game's own sketch, and what is happening.
func (c scene) stage(s play.State, width int) []string {
	v := s.View
	var lines []string
	say := func(hue colour, text string) {
		for _, line := range wrap(plain.Text(text), width) {
			lines = append(lines, c.ink.paint(hue, line))
		}
	}
	if word, hue := headline(v); word != "" {
		for _, line := range bigLetters(word) {
			lines = append(lines, c.ink.paint(hue, line))
		}
	}
	lines = append(lines, "")
	if v.Sketch != "" {
		lines = append(append(lines, strings.Split(plain.Lines(v.Sketch), "\n")...), "")
	}
	if lastStands(v) {
		say("", v.Last.Message)
		lines = append(lines, "")
	}
	switch {
	case v.Phase == "":
		say("", c.game.Summary)
		lines = append(lines, "")
	case v.Phase == gameplay.Over:
		say(resultColours[v.Result], verdict(v))
		say("", v.Habit)
	case v.Locked.You:
		say("", "Your move is in.")
	case s.Status == "":
		say("", v.Message)
	}
	say(purple, s.Status)
	return lines
}

// lastStands reports whether the last round is still news, as it had no reveal of its own.
func lastStands(v gameplay.View) bool {
	byThrow := v.Phase == gameplay.Playing && v.Ask.Watch == gameplay.WatchGesture
	return v.Last != nil && (byThrow || v.Ending == gameplay.PlayedOut)
}

// headline is the word to show in big letters, if any.
func headline(v gameplay.View) (string, colour) {
	words := map[gameplay.Result]string{gameplay.Win: "WIN", gameplay.Loss: "LOSS", gameplay.Tie: "TIE"}
	switch {
	case v.Phase == gameplay.Over:
		return words[v.Result] + "!", resultColours[v.Result]
	case v.Phase == gameplay.Revealing && v.Last != nil, lastStands(v):
		return words[v.Last.Result], resultColours[v.Last.Result]
	case v.Phase == gameplay.Counting && v.Count == 1:
		return "1", purple
	case v.Phase == gameplay.Counting:
		return "1 2", purple
	case v.Phase == gameplay.Playing && (v.Ask.Conceal || v.Ask.Watch == gameplay.WatchEyes):
		return "GO!", lime
	}
	return "", ""
}

// reading says what the camera is making of the player.
func (c scene) reading(s play.State) string {
	const holdMarks = 10
	switch cursor := s.Seen.Cursor; {
	case s.Sight == nil:
		return ""
	case cursor != nil && cursor.Target != "":
		held := int(cursor.Hold * holdMarks)
		return fmt.Sprintf("Pointing at %s  %s%s", cursor.Target, c.ink.paint(lime, strings.Repeat("█", held)), strings.Repeat("░", holdMarks-held))
	case cursor != nil:
		return "Pointing"
	case s.Sight.Reading.Label != vision.None:
		return "I see: " + c.ink.paint(lime, plain.Text(s.Sight.Reading.Label))
	case s.Sight.Reading.Reason == vision.Unsure || s.Sight.Reading.Reason == "":
		return c.ink.paint(faint, "I see no move.")
	}
	return c.ink.paint(faint, player.Hint(s.Sight.Reading.Reason))
}

// keyHelp lists the keys, a line for each person who has keys of their own.
func (c scene) keyHelp(s play.State) []string {
	var help [2][]string
	var own []string // the keys that are their moves' names
	for _, k := range s.Keys {
		if key := string(k.Rune); key != k.Move {
			help[k.Seat] = append(help[k.Seat], c.ink.paint(green, "["+key+"]")+" "+k.Move)
		} else if !slices.Contains(own, key) {
			own = append(own, key)
		}
	}
	if len(own) > 0 {
		help[0] = append(help[0], c.ink.paint(green, "["+own[0]+"-"+own[len(own)-1]+"]")+" play")
	}
	quit := c.ink.paint(purple, "[q]") + " quit"
	if help[1] == nil {
		return []string{strings.Join(append(help[0], quit), "  ")}
	}
	return []string{
		plain.Text(s.View.Names.You) + ": " + strings.Join(help[0], "  "),
		plain.Text(s.View.Names.Opponent) + ": " + strings.Join(append(help[1], quit), "  "),
	}
}

func wrap(text string, width int) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && utf8.RuneCountInString(lines[last]+word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
