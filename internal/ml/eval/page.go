package eval

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // the page's template
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"

	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/ml/label"
	"github.com/handplay/handplay/internal/ml/seen"
	"github.com/handplay/handplay/vision/gesture"
)

//go:embed page.html
var pageSource string

//go:embed page.js
var script string

//go:embed page.css
var style string

var page = template.Must(template.New("page").Funcs(template.FuncMap{
	"figure":   func(x float64) string { return fmt.Sprintf("%.3f", x) },
	"interval": func(i [2]float64) string { return fmt.Sprintf("%.2f–%.2f", i[0], i[1]) },
	"percent":  func(x float64) string { return fmt.Sprintf("%.0f%%", 100*x) },
	"change":   func(from, to float64) string { return fmt.Sprintf("%+.3f", to-from) },
	"share":    func(hits, of int) float64 { return Rate{hits, of}.Value() },
	"training": Training,
}).Parse(pageSource))

// Training describes the frames of a status.
func Training(status seen.Status) string {
	return map[seen.Status]string{seen.Yes: "trained on", seen.Near: "near-duplicates of those", seen.No: "new to the model", seen.Unknown: "not known"}[status]
}

// Warning says that the figures are too good, if the model was trained on some of the frames.
func (e *Evaluation) Warning() string {
	var trained Confusion
	for _, status := range []seen.Status{seen.Yes, seen.Near} {
		if c := e.ByTraining[status]; c != nil {
			trained.Merge(c)
		}
	}
	if trained.Frames() == 0 {
		return ""
	}
	return fmt.Sprintf("The model was trained on %d of these %d frames, or on near-duplicates of them, so its score is probably too high.",
		trained.Frames(), e.Results[0].Frames())
}

// pageData is what page.js reads.
type pageData struct {
	Mistakes    []mistake               `json:"mistakes"`
	Events      []Prediction            `json:"events"`
	Curves      map[string][]curvePoint `json:"curves"` // "" is all gestures
	Labels      []string                `json:"labels"`
	Corrections string                  `json:"corrections"` // the file so far
	FileName    string                  `json:"file_name"`
}

// Page returns the evaluation as one HTML page that needs no other file. The subject says what was measured.
func (e *Evaluation) Page(subject string) ([]byte, error) {
	main := e.Results[0]
	gestures := slices.DeleteFunc(main.Labels(), func(name string) bool { return name == gesture.None })
	data := pageData{
		Mistakes:    append([]mistake{}, e.mistakes...),
		Events:      slices.DeleteFunc(append([]Prediction{}, e.Predictions...), func(p Prediction) bool { return p.Kind != event }),
		Curves:      map[string][]curvePoint{"": main.curve(gestures...)},
		Labels:      slices.Compact(slices.SortedFunc(slices.Values(slices.Concat(gestures, gesture.Builtin())), label.Compare)),
		Corrections: dataset.FormatCorrections(e.corrections), FileName: dataset.CorrectionsFile,
	}
	for _, name := range gestures {
		data.Curves[name] = main.curve(name)
	}
	digest := sha256.Sum256([]byte(script))
	var b bytes.Buffer
	err := page.Execute(&b, map[string]any{
		"Evaluation": e, "Main": main, "Subject": subject, "Data": data,
		"Style": template.CSS(style), "Script": template.JS(script), "ScriptDigest": base64.StdEncoding.EncodeToString(digest[:]),
	})
	return b.Bytes(), err
}
