package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/cli/play"
	"github.com/handplay/handplay/internal/escape"
	"github.com/handplay/handplay/internal/player"
	"github.com/handplay/handplay/vision/classify"
	"github.com/handplay/handplay/vision/gesture"
)

const (
	// maxHearts are drawn; more health is a number.
	maxHearts = 10
	// centreRows keeps the lines under the stage from jumping about.
	centreRows = mirrorRows + 2
)

// layout lays out the state of a match in 80 columns by 24 rows.
type layout struct {
	game    *gameplay.Game
	painter painter
	note    string
}

func (c layout) draw(s play.State, width int) []string {
	v := s.View
	lines := []string{c.painter.paint(lime, strings.ToUpper(c.game.Title)) + "   " + c.painter.paint(faint, roundOf(v)), c.scoreboard(v), ""}

	var mirror []string
	if s.Feedback != nil && s.Feedback.Reading.Width > 0 {
		mirror = drawMirror(s.Feedback.Reading)
		width -= mirrorColumns + 5
	}
	centre := c.centre(s, max(width-2, 20))
	for row := range max(centreRows, len(centre)) {
		var line string
		if row < len(mirror) {
			line = c.painter.paint(green, mirror[row]) + "   "
		} else if mirror != nil {
			line = strings.Repeat(" ", mirrorColumns+5)
		}
		if row < len(centre) {
			line += centre[row]
		}
		lines = append(lines, line)
	}

	var last string
	if v.Last != nil {
		round := *v.Last
		round.Message = "" // it has been on the stage
		last = c.painter.round(round)
	}
	lines = append(lines, c.reading(s), "", last, c.painter.paint(amber, escape.Text(cmp.Or(c.note, v.Hint))))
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

func (c layout) scoreboard(v gameplay.View) string {
	if v.Phase == "" {
		return ""
	}
	you, opponent := escape.Text(v.Names.You), escape.Text(v.Names.Opponent)
	if v.Health != nil {
		you, opponent = you+" "+c.hearts(v.Health.You), c.hearts(v.Health.Opponent)+" "+opponent
	}
	return fmt.Sprintf("%s  %s  %s   %s", you, c.painter.paint(lime, fmt.Sprintf("%d : %d", v.Score.Wins, v.Score.Losses)),
		opponent, c.painter.paint(faint, fmt.Sprintf("ties %d", v.Score.Ties)))
}

func (c layout) hearts(health int) string {
	if health < 1 || health > maxHearts {
		return c.painter.paint(red, fmt.Sprintf("♥%d", health))
	}
	return c.painter.paint(red, strings.Repeat("♥", health))
}

// centre is the middle of the screen: a word in big letters, the game's own sketch, and what is happening.
func (c layout) centre(s play.State, width int) []string {
	v := s.View
	var lines []string
	say := func(hue colour, text string) {
		for _, line := range wrap(escape.Text(text), width) {
			lines = append(lines, c.painter.paint(hue, line))
		}
	}
	if word, hue := headline(v); word != "" {
		for _, line := range bigLetters(word) {
			lines = append(lines, c.painter.paint(hue, line))
		}
	}
	lines = append(lines, "")
	if v.Sketch != "" {
		lines = append(append(lines, strings.Split(escape.Lines(v.Sketch), "\n")...), "")
	}
	if showsLastRound(v) {
		say("", v.Last.Message)
		lines = append(lines, "")
	}
	switch {
	case v.Phase == "":
		say("", c.game.Summary)
		lines = append(lines, "")
	case v.Phase == gameplay.Over:
		say(resultColours[v.Result], endMessage(v))
		say("", v.Habit)
	case v.Locked.You:
		say("", "Your move is in.")
	case s.Status == "":
		say("", v.Message)
	}
	say(purple, s.Status)
	return lines
}

// showsLastRound reports whether the last round is still news, as it had no reveal of its own.
func showsLastRound(v gameplay.View) bool {
	byThrow := v.Phase == gameplay.Playing && v.Ask.Watch == gameplay.WatchGesture
	return v.Last != nil && (byThrow || v.Ending == gameplay.PlayedOut)
}

// headline is the word to show in big letters, if any.
func headline(v gameplay.View) (string, colour) {
	words := map[gameplay.Result]string{gameplay.Win: "WIN", gameplay.Loss: "LOSS", gameplay.Tie: "TIE"}
	switch {
	case v.Phase == gameplay.Over:
		return words[v.Result] + "!", resultColours[v.Result]
	case v.Phase == gameplay.Revealing && v.Last != nil, showsLastRound(v):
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
func (c layout) reading(s play.State) string {
	const holdMarks = 10
	if s.Feedback == nil {
		return ""
	}
	switch cursor := s.Feedback.Cursor; {
	case cursor != nil && cursor.Target != "":
		held := int(cursor.Hold * holdMarks)
		return fmt.Sprintf("Pointing at %s  %s%s", cursor.Target, c.painter.paint(lime, strings.Repeat("█", held)), strings.Repeat("░", holdMarks-held))
	case cursor != nil:
		return "Pointing"
	case s.Feedback.Players != nil:
		seen := func(name string, f player.Feedback) string {
			return escape.Text(name) + ": " + c.painter.paint(lime, escape.Text(f.Reading.Label))
		}
		// The picture above is mirrored.
		return seen(cmp.Or(s.View.Names.Opponent, "Player 2"), s.Feedback.Players[1]) + "   " + seen(cmp.Or(s.View.Names.You, "Player 1"), s.Feedback.Players[0])
	case s.Feedback.Reading.Label != gesture.None:
		return "I see: " + c.painter.paint(lime, escape.Text(s.Feedback.Reading.Label))
	case s.Feedback.Reading.Reason == classify.Unsure || s.Feedback.Reading.Reason == "":
		return c.painter.paint(faint, "I see no move.")
	}
	return c.painter.paint(faint, player.Hint(s.Feedback.Reading.Reason).String())
}

// keyHelp lists the keys, a line for each person who has keys of their own.
func (c layout) keyHelp(s play.State) []string {
	var help [2][]string
	var own []string // the keys that are their moves' names
	for _, k := range s.Keys {
		if key := string(k.Rune); key != k.Move {
			help[k.Seat] = append(help[k.Seat], c.painter.paint(green, "["+key+"]")+" "+k.Move)
		} else if !slices.Contains(own, key) {
			own = append(own, key)
		}
	}
	if len(own) > 0 {
		help[0] = append(help[0], c.painter.paint(green, "["+own[0]+"-"+own[len(own)-1]+"]")+" play")
	}
	quit := c.painter.paint(purple, "[q]") + " quit"
	if help[1] == nil {
		return []string{strings.Join(append(help[0], quit), "  ")}
	}
	return []string{
		escape.Text(s.View.Names.You) + ": " + strings.Join(help[0], "  "),
		escape.Text(s.View.Names.Opponent) + ": " + strings.Join(append(help[1], quit), "  "),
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
