package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/handplay/handplay/internal/escape"
	"github.com/handplay/handplay/internal/ml/dataset"
)

// dataFlags are those of the commands that read labelled data.
type dataFlags struct{ corrections []string }

func (f *dataFlags) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.corrections, "corrections", nil, "change or exclude the labels that `FILE.csv` lists, as the report saves it")
}

// open finds the labelled items under paths, and says what it skipped.
func (f *dataFlags) open(cmd *cobra.Command, paths []string) (*dataset.Set, error) {
	var corrections []dataset.Correction
	for _, path := range f.corrections {
		more, err := dataset.ReadCorrections(path)
		if err != nil {
			return nil, err
		}
		corrections = append(corrections, more...)
	}
	set, err := dataset.Open(cmd.Context(), paths, corrections...)
	if err != nil {
		return nil, err
	}
	if n := len(set.Corrections) - len(set.Unmatched); n > 0 {
		cmd.PrintErrf("Corrections applied: %d\n", n)
	}
	if len(set.Unmatched) > 0 {
		cmd.PrintErrf("Corrections that fit none of these files: %d, such as %s\n", len(set.Unmatched), escape.Text(set.Unmatched[0]))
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
