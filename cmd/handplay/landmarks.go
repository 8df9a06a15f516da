package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/handplay/handplay/internal/ml/landmarks"
	"github.com/handplay/handplay/internal/modelstore"
)

func newLandmarks() *cobra.Command {
	var data dataFlags
	cmd := &cobra.Command{
		Use:     "landmarks DATA...",
		Short:   "Print the hands in labelled data as CSV, for training elsewhere",
		Example: "  handplay landmarks photos/ > landmarks.csv",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			set, err := data.open(cmd, paths)
			if err != nil {
				return err
			}
			defer set.Close()
			recognizer, err := modelstore.OpenBuiltin()
			if err != nil {
				return err
			}
			defer recognizer.Close()
			handless, err := landmarks.Write(cmd.Context(), cmd.OutOrStdout(), recognizer, set.Items)
			if handless > 0 {
				cmd.PrintErrf("Frames left out because no hand was found: %d\n", handless)
			}
			return errors.Join(append(set.Unreadable, err)...)
		},
	}
	data.addFlags(cmd)
	return cmd
}
