package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/handplay/handplay/internal/escape"
	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/models"
)

const exportNote = `Its input is landmarks, float32 [1, 21, 3], in pixels as recognize --json prints them. Its output
is a probability for each name in the metadata handplay.labels.
It leaves out: finding the hand, what the hand looks like, the second hand and the arms (so block),
the eyes, gestures that move, and the threshold below which handplay answers none.`

func newModelsExport() *cobra.Command {
	return &cobra.Command{
		Use:   "export NAME FILE.onnx",
		Short: "Write a model as a file that any ONNX runtime can run",
		Long:  "Write a model as a file that any ONNX runtime can run.\n" + exportNote,
		Args:  cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			name, path := args[0], args[1]
			if !strings.EqualFold(filepath.Ext(path), ".onnx") {
				return usagef("the file's name must end in .onnx, and %s does not", path)
			}
			store, err := models.UserStore()
			if err != nil {
				return err
			}
			file, err := modelstore.Export(store, name, path)
			if err != nil {
				return fmt.Errorf("cannot export %s: %w", name, err)
			}
			if err := cmp.Or(makeParent(path), writeFile(path, func() ([]byte, error) { return file, nil })); err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s.\n%s\n", escape.Text(path), exportNote)
			return err
		},
	}
}
