package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"github.com/handplay/handplay/internal/cli/terminal"
	"github.com/handplay/handplay/internal/ml/eval"
	"github.com/handplay/handplay/internal/userfile"
	"github.com/handplay/handplay/models"
)

type evalFlags struct {
	queryFlags
	data                         dataFlags
	compare, report, predictions string
	conditions                   []string
	floors                       eval.Floors
	json, failOnRegression       bool
}

func newEval() *cobra.Command {
	var f evalFlags
	cmd := &cobra.Command{
		Use:   "eval DATA...",
		Short: "Measure a model on labelled pictures and videos",
		Long: "Measure a model on labelled data: a folder a label, a CSV of path and label, a video with\n" +
			"NAME.labels.csv, a YOLO or COCO export, or a zip of any of these.",
		Example: "  handplay eval photos/ --game rps --report report.html\n  handplay eval photos/ --model mine --compare builtin --min-f1 0.9",
		Args:    cobra.MinimumNArgs(1),
		RunE:    f.run,
	}
	f.addFlags(cmd)
	f.data.addFlags(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.compare, "compare", "", "also measure a second `MODEL` on the same frames, and list what was fixed and broken since")
	flags.BoolVar(&f.failOnRegression, "fail-on-regression", false, "fail if any label has more broken than fixed")
	flags.StringVar(&f.predictions, "predictions", "", "write a row for each picture or event to a .csv or .jsonl `FILE`")
	flags.StringSliceVar(&f.conditions, "conditions", nil, "also measure copies that are mirrored, grey, dim or blurred, or all")
	flags.StringVar(&f.report, "report", "", "write a self-contained page to `FILE.html`")
	flags.Float64Var(&f.floors.MacroF1, "min-f1", 0, "fail if macro F1 is below this")
	flags.Float64Var(&f.floors.Accuracy, "min-accuracy", 0, "fail if accuracy is below this")
	flags.Float64Var(&f.floors.Recall, "min-recall", 0, "fail if any label's recall is below this")
	flags.BoolVar(&f.json, "json", false, "print one JSON object")
	return cmd
}

func (f *evalFlags) run(cmd *cobra.Command, paths []string) error {
	opts, conditions, err := f.options()
	if err != nil {
		return err
	}
	set, err := f.data.open(cmd, paths)
	if err != nil {
		return err
	}
	defer set.Close()

	names := []string{f.model}
	if f.compare != "" {
		names, opts.Rival = append(names, f.compare), 1+len(conditions)
	}
	for _, name := range names {
		recognizer, err := openRecognizer(name)
		if err != nil {
			return err
		}
		defer recognizer.Close()
		for _, c := range append([]eval.Condition{{}}, conditions...) {
			opts.Trials = append(opts.Trials, eval.Trial{Model: cmp.Or(name, modelInUse()), Recognizer: recognizer, Condition: c})
		}
	}

	bar := terminal.NewProgress(cmd.ErrOrStderr(), "Measuring", len(set.Items))
	opts.Done = func() { bar.Add(1) }
	e, err := eval.Run(cmd.Context(), set, opts)
	bar.Clear()
	if err != nil {
		return err
	}
	return f.deliver(cmd, e, paths)
}

func (f *evalFlags) options() (opts eval.Options, conditions []eval.Condition, err error) {
	if opts.Query, err = f.query(); err != nil {
		return opts, nil, err
	}
	if conditions, err = eval.FindConditions(f.conditions); err != nil {
		return opts, nil, usageError{err}
	}
	for _, floor := range []float64{f.floors.MacroF1, f.floors.Accuracy, f.floors.Recall} {
		if !(floor >= 0 && floor <= 1) {
			return opts, nil, usagef("a threshold runs from 0 to 1, so it cannot be %g", floor)
		}
	}
	switch extension := strings.ToLower(filepath.Ext(f.predictions)); {
	case f.predictions != "" && extension != ".csv" && extension != ".jsonl":
		return opts, nil, usagef("--predictions writes a .csv or a .jsonl file, not %s", f.predictions)
	case f.failOnRegression && f.compare == "":
		return opts, nil, usagef("--fail-on-regression needs --compare")
	}
	opts.Pictures = f.report != ""
	// Found out now, a bad place does not waste the run.
	return opts, conditions, errors.Join(makeParent(f.report), makeParent(f.predictions), checkPredictionsFile(f.predictions))
}

func makeParent(path string) error {
	return userfile.PlainError(os.MkdirAll(filepath.Dir(path), 0o777))
}

// checkPredictionsFile keeps a slip of the hand from replacing a file of labels.
func checkPredictionsFile(path string) error {
	if old, _ := os.ReadFile(path); len(old) > 0 && !eval.IsPredictions(string(old)) {
		return fmt.Errorf("%s is there already and holds no predictions: choose another name", path)
	}
	return nil
}

// modelInUse names the model that an empty --model means.
func modelInUse() string {
	if store, err := models.UserStore(); err == nil {
		if name, err := store.InUse(); err == nil {
			return name
		}
	}
	return "the model in use"
}

// deliver gives every result before it fails for an unreadable file or a figure below its floor.
func (f *evalFlags) deliver(cmd *cobra.Command, e *eval.Evaluation, paths []string) error {
	var err error
	if f.json {
		err = json.NewEncoder(cmd.OutOrStdout()).Encode(e)
	} else {
		_, err = fmt.Fprint(cmd.OutOrStdout(), evaluationText(e))
	}
	rows, subject := e.JSONLines, strings.Join(paths, ", ")
	if strings.EqualFold(filepath.Ext(f.predictions), ".csv") {
		rows = e.CSV
	}
	if f.game != "" {
		subject += ", for " + f.game
	}
	err = errors.Join(err, writeFile(f.predictions, rows), writeFile(f.report, func() ([]byte, error) { return e.Page(subject) }))
	if f.failOnRegression {
		err = errors.Join(err, e.Comparison.Regressions())
	}
	for _, unreadable := range e.Unreadable {
		printError(cmd, unreadable)
	}
	if err = errors.Join(err, f.floors.Check(&e.Results[0].Confusion)); err == nil && len(e.Unreadable) > 0 {
		return errReported
	}
	return err
}

// writeFile replaces a file in one step. It does nothing for an empty path.
func writeFile(path string, contents func() ([]byte, error)) error {
	if path == "" {
		return nil
	}
	data, err := contents()
	if err == nil {
		err = renameio.WriteFile(path, data, 0o666)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}
