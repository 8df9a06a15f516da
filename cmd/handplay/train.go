package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/ml/label"

	"github.com/handplay/handplay/internal/cli/terminal"
	"github.com/handplay/handplay/internal/escape"
	"github.com/handplay/handplay/internal/ml/train"
	"github.com/handplay/handplay/models"
)

type trainFlags struct {
	data        dataFlags
	name, base  string
	replace     []string
	seed        uint64
	fromScratch bool
}

func newTrain() *cobra.Command {
	var flags trainFlags
	cmd := &cobra.Command{
		Use:   "train DATA... --name NAME",
		Short: "Teach a new gesture, or your way of making a known one",
		Long: `Teach labelled pictures or videos to the model in use, and store the result under a name.
One folder of one gesture is enough: the folder's name is the label.`,
		Example: `  handplay train gestures/thumbs_up --name mine
  handplay models use mine`,
		Args: cobra.MinimumNArgs(1),
		RunE: flags.run,
	}
	cmd.Flags().StringVar(&flags.name, "name", "", "store the model under this `NAME`")
	cmd.Flags().StringVar(&flags.base, "model", "", "start from this stored model or file (default: the one in use)")
	cmd.Flags().Uint64Var(&flags.seed, "seed", 1, "the same seed and data give the same model")
	cmd.Flags().BoolVar(&flags.fromScratch, "from-scratch", false, "start from nothing, as the built-in model does; it takes minutes")
	cmd.Flags().StringSliceVar(&flags.replace, "replace", nil, "let a lesson take the place of this known `GESTURE`, which games may then miss")
	flags.data.addFlags(cmd)
	cmd.MarkFlagsMutuallyExclusive("model", "from-scratch")
	cobra.CheckErr(cmd.MarkFlagRequired("name"))
	return cmd
}

func (flags *trainFlags) run(cmd *cobra.Command, paths []string) error {
	if err := models.CheckName(flags.name); err != nil {
		return usageError{err}
	}
	for i, name := range flags.replace {
		var err error
		if flags.replace[i], err = label.Normalize(name); err != nil {
			return usageError{err}
		}
	}
	dir, err := models.DataDir()
	if err != nil {
		return err
	}
	store := models.StoreIn(dir)
	set, err := flags.data.open(cmd, paths)
	if err != nil {
		return err
	}
	defer set.Close()

	result, err := flags.train(cmd, train.Trainer{Models: store, DataDir: dir, Seed: flags.seed, Replace: flags.replace}, set.Items)
	unreadable := slices.Concat(set.Unreadable, result.Unreadable)
	for _, problem := range unreadable {
		printError(cmd, problem)
	}
	if clashes, refused := errors.AsType[train.Clashes](err); refused {
		return fmt.Errorf("%w\n%s", err, clashAdvice(clashes))
	} else if err != nil {
		return err
	}
	kept, err := store.Save(flags.name, result.Model)
	if err != nil {
		return err
	}

	out := cmd.OutOrStdout()
	printExamples(out, result)
	if !flags.fromScratch && len(result.Moving) < len(result.Examples) {
		printValidation(out, result, flags.name)
	}
	if kept != "" {
		fmt.Fprintf(out, "The model that had this name is now %s.\n", kept)
	}
	fmt.Fprintf(out, "Stored as %[1]s. To play with it: handplay models use %[1]s\n", flags.name)
	if len(unreadable) > 0 {
		return fmt.Errorf("files left out because they could not be read: %d", len(unreadable))
	}
	return nil
}

func (flags *trainFlags) train(cmd *cobra.Command, trainer train.Trainer, items []dataset.Item) (train.Result, error) {
	var bar *terminal.Progress
	defer func() { bar.Clear() }()
	trainer.Progress = func(stage string, done, total int) {
		if done == 1 {
			bar.Clear()
			bar = terminal.NewProgress(cmd.ErrOrStderr(), stage, total)
		}
		bar.Add(1)
	}
	if flags.fromScratch {
		return trainer.FromScratch(cmd.Context(), items)
	}
	return trainer.Adapt(cmd.Context(), items, flags.base)
}

func clashAdvice(clashes train.Clashes) string {
	var known []string
	for _, c := range clashes {
		if c.Known && !slices.Contains(known, c.With) {
			known = append(known, c.With)
		}
	}
	advice := "Nothing was stored. Choose another shape, or record a brisk movement several times over"
	if known != nil {
		advice += ". To replace a gesture on purpose, add --replace " + strings.Join(known, ",")
	}
	return advice
}

func printExamples(w io.Writer, r train.Result) {
	var counts []string
	for _, label := range slices.Sorted(maps.Keys(r.Examples)) {
		count := fmt.Sprintf("%s %d", label, r.Examples[label])
		if n := r.Handless[label]; n > 0 {
			count += fmt.Sprintf(" (and %d with no hand found)", n)
		}
		counts = append(counts, count)
	}
	fmt.Fprintln(w, "Examples:", strings.Join(counts, ", "))
	if len(r.Moving) > 0 {
		fmt.Fprintf(w, "Learnt as a movement, which videos and cameras show and pictures do not: %s.\n", strings.Join(r.Moving, ", "))
	}
	if len(r.Doubtful) > 0 {
		fmt.Fprintf(w, "Skipped: %d that plainly show a known gesture, such as %s\n", len(r.Doubtful), escape.Text(r.Doubtful[0]))
	}
	if r.Eyes > 0 {
		fmt.Fprintf(w, "Skipped: %d of open or shut eyes, which are measured and not taught.\n", r.Eyes)
	}
}

func printValidation(w io.Writer, r train.Result, name string) {
	if r.New.Frames() == 0 {
		fmt.Fprintln(w, "\nThere are too few examples to hold any out, so how well it learnt is not known.")
	} else {
		table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		fmt.Fprintf(table, "\nrecall, held out\texamples\t%s (current)\t%s (new)\n", escape.Text(r.Base), name)
		for _, label := range r.New.Labels() {
			if recall := r.New.Recall(label); recall.Of > 0 {
				fmt.Fprintf(table, "%s\t%d\t%s\t%s\n", label, recall.Of, cellText(r.Current.Recall(label)), cellText(recall))
			}
		}
		fmt.Fprintf(table, "all\t%d\t%s\t%s\n\n", r.New.Frames(), cellText(r.Current.Accuracy()), cellText(r.New.Accuracy()))
		table.Flush()
	}
	if len(r.HeldOut) > 0 {
		fmt.Fprintln(w, "Sources held out:", escape.Text(strings.Join(r.HeldOut, ", ")))
	}
	if len(r.Optimistic) > 0 {
		fmt.Fprintf(w, "The score for %s is probably too high: no source could be held out whole, so it was tested on pictures like those it learnt. Add another person or another take.\n",
			strings.Join(r.Optimistic, ", "))
	}
	var kept []string
	for _, known := range r.Kept.Labels() {
		if recall := r.Kept.Recall(known); recall.Of > 0 {
			kept = append(kept, fmt.Sprintf("%s %.0f%%", known, 100*recall.Value()))
		}
	}
	fmt.Fprintf(w, "Still read, of held-out mannequin hands shaped like yours: %s.\n", strings.Join(kept, ", "))
}
