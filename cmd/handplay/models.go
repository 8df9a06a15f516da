package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/handplay/handplay/internal/escape"
	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/models"
)

func newModels() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "models",
		Short: "List, add and swap gesture models",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newModelsList(), newModelsInfo(), newModelsUse(), newModelsAdd(), newModelsRemove(), newModelsImport(), newModelsExport())
	return cmd
}

// onStore completes a command that works on the model store, and whose result has a JSON form.
func onStore(cmd *cobra.Command, run func(store *models.Store, show modelPrinter, args []string) error) *cobra.Command {
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object a model")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		store, err := models.UserStore()
		if err != nil {
			return err
		}
		return run(store, modelPrinter{cmd.OutOrStdout(), *asJSON}, args)
	}
	return cmd
}

func newModelsList() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the models, and mark the one in use", Args: cobra.NoArgs}
	return onStore(cmd, func(store *models.Store, show modelPrinter, _ []string) error {
		entries, err := modelstore.List(store)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(entries, func(e modelstore.Entry) bool { return e.InUse }) {
			printError(cmd, errors.New("the model that was in use cannot be found: choose one with handplay models use"))
		}
		return show.table(entries)
	})
}

func newModelsInfo() *cobra.Command {
	cmd := &cobra.Command{Use: "info [NAME | FILE]", Short: "Describe a model, by default the one in use", Args: cobra.MaximumNArgs(1)}
	return onStore(cmd, func(store *models.Store, show modelPrinter, args []string) error {
		name := cmp.Or(args...)
		m, err := modelstore.Load(store, name)
		if err != nil {
			return err
		}
		defer m.Close()
		if name == "" {
			if name, err = store.InUse(); err != nil {
				return err
			}
		}
		return show.details(modelstore.Describe(store, name, m))
	})
}

func newModelsUse() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "use NAME",
		Short: "Choose the model in use, also in a running server",
		Long:  "Choose the model in use, also in a running server. The name " + models.BuiltinName + " goes back to the one that comes with handplay.",
		Args:  cobra.ExactArgs(1),
	}
	return onStore(cmd, func(store *models.Store, show modelPrinter, args []string) error {
		entry, err := modelstore.Use(store, args[0])
		if errors.Is(err, models.ErrNoModel) {
			if _, statErr := os.Stat(args[0]); statErr == nil {
				return fmt.Errorf("%s is not in the store: add it first with handplay models add", args[0])
			}
			return fmt.Errorf("%w (handplay models list shows the stored ones)", err)
		} else if err != nil {
			return fmt.Errorf("%w\nThe model in use has not changed", err)
		}
		return show.note(entry, "Now using "+entry.Name+".")
	})
}

func newModelsAdd() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add FILE [NAME]",
		Short: "Store a model of handplay's or of another program's",
		Long: `Store a model: one of handplay's, a landmark classifier from scikit-learn or PyTorch, a
picture classifier, or a YOLO detector. FILE is ONNX or floating-point TFLite, or a folder
or zip that holds one, such as Teachable Machine's download. Its kind is worked out.`,
		Args: cobra.RangeArgs(1, 2),
	}
	var hints modelstore.Hints
	flags := cmd.Flags()
	named := flags.String("name", "", "the name to store it under (default: the file's)")
	replace := flags.Bool("replace", false, "take a stored model's name; that model is kept as NAME.1")
	flags.StringVar(&hints.Labels, "labels", "", "a `FILE` of labels, one a line (default: those in the model, else labels.txt beside it)")
	flags.StringVar((*string)(&hints.Encoding), "encoding", "",
		fmt.Sprintf("how its input was prepared in training: %v for landmarks, %v for pixels", models.Landmarks.Encodings(), models.Picture.Encodings()))
	flags.BoolVar(&hints.Mirrored, "mirrored", false, "it was trained on mirrored frames, as a selfie view shows them")
	flags.IntVar(&hints.Side, "side", 0, "its picture's width and height in `PIXELS`, if the file leaves them open")

	return onStore(cmd, func(store *models.Store, show modelPrinter, args []string) error {
		base := filepath.Base(args[0])
		name := cmp.Or(cmp.Or(args[1:]...), *named, strings.TrimSuffix(base, filepath.Ext(base)))
		if err := models.CheckName(name); err != nil {
			return usagef("%w (set it with --name)", err)
		}
		if len(args) > 1 && *named != "" {
			return usagef("give the name once")
		}
		if known := slices.Concat(models.Landmarks.Encodings(), models.Picture.Encodings()); hints.Encoding != "" && !slices.Contains(known, hints.Encoding) {
			return usagef("--encoding is one of %v, not %q", known, hints.Encoding)
		}
		m, err := modelstore.LoadFile(args[0], hints)
		if err != nil {
			return err
		}
		defer m.Close()

		var kept string
		if *replace {
			kept, err = store.Save(name, m.File())
		} else if err = store.Add(name, m.File()); errors.Is(err, models.ErrExists) {
			err = fmt.Errorf("%w: choose another with --name, or pass --replace", err)
		}
		if err != nil {
			return err
		}
		if kept != "" {
			cmd.PrintErrf("The model that had this name is kept as %s.\n", kept)
		}
		entry := modelstore.Describe(store, name, m)
		if err := show.details(entry); err != nil {
			return err
		}
		if !entry.InUse {
			cmd.PrintErrf("Switch to it with: handplay models use %q\n", name)
		}
		return nil
	})
}

func newModelsRemove() *cobra.Command {
	cmd := &cobra.Command{Use: "remove NAME", Short: "Delete a stored model", Args: cobra.ExactArgs(1)}
	return onStore(cmd, func(store *models.Store, show modelPrinter, args []string) error {
		name := args[0]
		if name == models.BuiltinName {
			return errors.New("the built-in model cannot be removed")
		}
		if err := store.Remove(name); errors.Is(err, models.ErrInUse) {
			return fmt.Errorf("%w: first switch to another, as with handplay models use %s", err, models.BuiltinName)
		} else if err != nil {
			return err
		}
		return show.note(modelstore.Entry{Name: name}, "Removed "+escape.Text(name)+".")
	})
}
