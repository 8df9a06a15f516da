package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/ml/eval"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/web/internal/browser"
)

func TestTheReportLeadsFromACellToACorrectionThatEvalReads(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write := func(name string, data []byte) {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
	}
	for name, shown := range map[string]string{"rock/1.jpg": "rock", `rock/=<b>, "2".jpg`: "paper", "paper/3.jpg": "gone"} {
		write("ann/"+name, fixture.JPEG(t, shown))
	}
	must(t, os.Rename(fixture.Clip(t, "scissors", "lizard"), filepath.Join(dir, "clip.mp4")))
	write("clip.labels.csv", []byte("0,0.9,scissors\n1.3,2,spock\n"))
	r, err := vision.Open(vision.Options{})
	must(t, err)
	defer r.Close()
	measure := func() *eval.Evaluation {
		set, err := dataset.Open(t.Context(), []string{dir})
		must(t, err)
		e, err := eval.Run(t.Context(), set, eval.Options{Query: vision.Query{Senses: vision.Hand}, Trials: []eval.Trial{{Model: "builtin", Recognizer: r}}, Pictures: true})
		must(t, err)
		return e
	}
	page, err := measure().Page("a test")
	must(t, err)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(page) }))
	t.Cleanup(site.Close)

	p := browser.Open(t, site.URL, browser.Options{})
	p.Visit("/")
	p.WaitForText("Showing 3 of 3")
	p.WaitForText("missed spock at 1.3 s")
	p.WaitFor(`document.querySelector("#curve polyline")`)
	p.Screenshot("report", browser.Screen{Name: "tall", Width: 1200, Height: 1900})
	p.Eval(`URL.createObjectURL = (blob) => (blob.text().then((text) => { window.csv = text }), "#")`, nil)
	for cell, label := range map[string]string{"rock read as paper": "paper", "paper read as none": "exclude", "spock read as lizard": "lizard"} {
		p.Eval(`document.querySelector('[aria-label$="`+cell+`"]').click()`, nil)
		p.WaitForText("Showing 1 of 1")
		p.Eval(`Object.assign(document.querySelector("figure select"), { value: "`+label+`" }).dispatchEvent(new Event("change"))`, nil)
	}
	p.Click("Save corrections (3)")
	p.WaitFor(`window.csv`)
	var saved string
	p.Eval(`csv`, &saved)
	write(dataset.CorrectionsFile, []byte(saved))
	if got := measure().Results[0]; got.Accuracy().Value() != 1 || got.Events.Found != 2 {
		t.Errorf("accuracy %v and %+v after\n%s", got.Accuracy(), got.Events, saved)
	}
}
