// Package terminal shows a match at a command line: as JSON, as lines of text,
// or on a screen that is redrawn as it is played.
package terminal

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/cli/play"
	"github.com/handplay/handplay/internal/escape"
)

// Lines is a display that only ever adds lines, so it suits a pipe or a file.
type Lines struct {
	Out, Notes io.Writer
	// JSON makes each result one object.
	JSON bool
	// Prompt adds the count and the like to Notes, for someone who plays as it goes.
	Prompt bool

	prompted string
}

// Show implements play.Display.
func (l *Lines) Show(s play.State) {
	prompt := s.Status
	if v := s.View; prompt == "" && l.Prompt && v.Phase != gameplay.Revealing && v.Phase != gameplay.Over {
		prompt = v.Message
		if v.Phase == gameplay.Retrying {
			prompt += " " + v.Hint
		}
		if v.Sketch != "" && v.Phase == gameplay.Playing {
			prompt = v.Sketch + "\n" + prompt
		}
	}
	if prompt != l.prompted && prompt != "" {
		l.Note(prompt)
	}
	l.prompted = prompt
}

// Note implements play.Display.
func (l *Lines) Note(text string) { fmt.Fprintln(l.Notes, escape.Lines(text)) }

// Round implements play.Display.
func (l *Lines) Round(_ gameplay.View, round gameplay.Round) error {
	if l.JSON {
		return json.NewEncoder(l.Out).Encode(struct {
			Type string `json:"type"`
			gameplay.Round
		}{"round", round})
	}
	_, err := fmt.Fprintln(l.Out, painterFor(l.Out).round(round))
	return err
}

// End implements play.Display.
func (l *Lines) End(v gameplay.View) error {
	if l.JSON {
		return json.NewEncoder(l.Out).Encode(struct {
			Type   string          `json:"type"`
			Result gameplay.Result `json:"result"`
			Ending gameplay.Ending `json:"ending"`
			Score  gameplay.Score  `json:"score"`
			Points int             `json:"points"`
			Habit  string          `json:"habit,omitempty"`
			Detail any             `json:"detail,omitempty"`
		}{"end", v.Result, v.Ending, v.Score, v.Points, v.Habit, v.Detail})
	}
	painter := painterFor(l.Out)
	lines := []string{painter.paint(resultColours[v.Result], endMessage(v)) + " " + score(v)}
	if v.Sketch != "" {
		lines = append([]string{escape.Lines(v.Sketch), ""}, lines...)
	}
	if v.Habit != "" {
		lines = append(lines, escape.Text(v.Habit))
	}
	_, err := fmt.Fprintf(l.Out, "\n%s\n", strings.Join(lines, "\n"))
	return err
}

func (i painter) round(r gameplay.Round) string {
	return strings.TrimRight(fmt.Sprintf("Round %-3d %8s vs %-8s  %s  %s", r.Number, escape.Text(r.You), escape.Text(r.Opponent),
		i.paint(resultColours[r.Result], fmt.Sprintf("%-4s", escape.Text(string(r.Result)))), escape.Text(r.Message)), " ")
}

// endMessage says how a match ended. It names the winner, since two people may be reading.
func endMessage(v gameplay.View) string {
	winner := map[gameplay.Result]string{gameplay.Win: v.Names.You, gameplay.Loss: v.Names.Opponent}[v.Result]
	switch {
	case v.Result == gameplay.Tie:
		return "It's a draw."
	case v.Ending == gameplay.Forfeited:
		return escape.Text(cmp.Or(winner, "The other player")) + " wins by forfeit."
	}
	return escape.Text(winner) + " wins!"
}

func score(v gameplay.View) string {
	return fmt.Sprintf("%s won %d, lost %d, tied %d.", escape.Text(v.Names.You), v.Score.Wins, v.Score.Losses, v.Score.Ties)
}
