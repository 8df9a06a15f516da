package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"github.com/handplay/handplay/internal/cli/terminal"
	"github.com/handplay/handplay/internal/escape"
	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/ml/eval"
	"github.com/handplay/handplay/internal/userfile"
	"github.com/handplay/handplay/models"
)

const mistakesShown = 24

type evalFlags struct {
	queryFlags
	compare, report string
	conditions      []string
	floors          eval.Floors
	json            bool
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
	flags := cmd.Flags()
	flags.StringVar(&f.compare, "compare", "", "also measure a second `MODEL` on the same frames")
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
	set, err := openData(cmd, paths)
	if err != nil {
		return err
	}
	defer set.Close()

	names := []string{f.model}
	if f.compare != "" {
		names = append(names, f.compare)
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
	if f.report != "" {
		opts.Mistakes = mistakesShown
		// Found out now, a bad place does not waste the run.
		err = userfile.PlainError(os.MkdirAll(filepath.Dir(f.report), 0o777))
	}
	return opts, conditions, err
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
	if f.report != "" {
		err = errors.Join(err, f.writeReport(e, paths))
	}
	for _, unreadable := range e.Unreadable {
		printError(cmd, unreadable)
	}
	if err = errors.Join(err, f.floors.Check(&e.Results[0].Confusion)); err == nil && len(e.Unreadable) > 0 {
		return errReported
	}
	return err
}

func (f *evalFlags) writeReport(e *eval.Evaluation, paths []string) error {
	subject := strings.Join(paths, ", ")
	if f.game != "" {
		subject += ", for " + f.game
	}
	page, err := e.Page(subject)
	if err == nil {
		err = renameio.WriteFile(f.report, page, 0o666)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", f.report, err)
	}
	return nil
}

// openData finds the labelled items under paths, and says what it skipped.
func openData(cmd *cobra.Command, paths []string) (*dataset.Set, error) {
	set, err := dataset.Open(cmd.Context(), paths...)
	if err != nil {
		return nil, err
	}
	if len(set.Unlabelled) > 0 {
		cmd.PrintErrf("Files left out because they have no label: %d, such as %s\n", len(set.Unlabelled), escape.Text(set.Unlabelled[0]))
	}
	if set.Copies > 0 {
		cmd.PrintErrf("Files left out because they are copies of others: %d\n", set.Copies)
	}
	if slices.ContainsFunc(set.Items, func(item dataset.Item) bool { return item.Label == dataset.Horns }) {
		cmd.PrintErrf("HaGRID's \"rock\" is the sign of the horns, not a fist, so it is labelled %s.\n", dataset.Horns)
	}
	return set, nil
}
