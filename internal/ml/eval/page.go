package eval

import (
	"bytes"
	_ "embed" // the page's template
	"encoding/base64"
	"fmt"
	"html/template"
	"strings"
)

//go:embed page.html
var pageSource string

var page = template.Must(template.New("page").Funcs(template.FuncMap{
	"figure":   func(x float64) string { return fmt.Sprintf("%.3f", x) },
	"interval": func(i [2]float64) string { return fmt.Sprintf("%.2f–%.2f", i[0], i[1]) },
	"percent":  func(x float64) string { return fmt.Sprintf("%.0f%%", 100*x) },
	"change":   func(from, to float64) string { return fmt.Sprintf("%+.3f", to-from) },
	"share":    func(hits, of int) float64 { return Rate{hits, of}.Value() },
	"bin":      func(i int) string { return fmt.Sprintf("%.1f–%.1f", float64(i)/scoreBins, float64(i+1)/scoreBins) },
	"words":    func(v any) string { return strings.ReplaceAll(fmt.Sprint(v), "_", " ") },
	"picture": func(m Mistake) (template.URL, error) {
		data, err := m.Picture.JPEG(80)
		return template.URL("data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(data)), err
	},
}).Parse(pageSource))

// Page returns the evaluation as one HTML page that needs no other file. The subject says what was measured.
func (e *Evaluation) Page(subject string) ([]byte, error) {
	var b bytes.Buffer
	err := page.Execute(&b, struct {
		*Evaluation
		Main    *Result
		Subject string
	}{e, e.Results[0], subject})
	return b.Bytes(), err
}
