package eval

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/handplay/handplay/internal/escape"
	"github.com/handplay/handplay/internal/ml/seen"
)

// The kinds of Prediction.
const (
	picture = "picture"
	event   = "event"
)

// A Prediction is the main trial's answer for a picture, or for an event in a video. A missed event
// has the answer none, and a false one the truth none.
type Prediction struct {
	File    string      `json:"file"`
	Time    float64     `json:"time"` // in seconds
	Truth   string      `json:"truth"`
	Answer  string      `json:"answer"`
	Score   float64     `json:"score"`
	Reason  string      `json:"reason"`
	Trained seen.Status `json:"trained_on"`
	Kind    string      `json:"kind"`
	End     float64     `json:"end"`
	Source  string      `json:"source"`
	Rival   string      `json:"compared,omitempty"` // the other model's answer
}

// IsWrongEvent reports whether p is a missed or a false event.
func (p Prediction) IsWrongEvent() bool { return p.Kind == event && p.Answer != p.Truth }

func (p Prediction) isFixed() bool { return p.Rival != "" && p.Rival != p.Truth && p.Answer == p.Truth }

func (p Prediction) isBroken() bool { return p.Rival == p.Truth && p.Answer != p.Truth }

func seconds(d time.Duration) float64 { return d.Round(time.Millisecond).Seconds() }

func rounded(score float32) float64 { return math.Round(float64(score)*1e4) / 1e4 }

// CSV returns the predictions as a table.
func (e *Evaluation) CSV() ([]byte, error) {
	b := bytes.NewBufferString(escape.CSVRow("file", "time", "truth", "answer", "score", "reason", "trained_on", "kind", "end", "source", "compared"))
	for _, p := range e.Predictions {
		b.WriteString(escape.CSVRow(p.File, fmt.Sprint(p.Time), p.Truth, p.Answer, fmt.Sprint(p.Score), p.Reason, string(p.Trained),
			p.Kind, fmt.Sprint(p.End), p.Source, p.Rival))
	}
	return b.Bytes(), nil
}

// JSONLines returns the predictions as an object on each line.
func (e *Evaluation) JSONLines() ([]byte, error) {
	var b bytes.Buffer
	for _, p := range e.Predictions {
		if err := json.NewEncoder(&b).Encode(p); err != nil {
			return nil, err
		}
	}
	return b.Bytes(), nil
}

// IsPredictions reports whether a text is what CSV or JSONLines returns.
func IsPredictions(text string) bool {
	first, _, _ := strings.Cut(text, "\n")
	return strings.Contains(first, "trained_on")
}
