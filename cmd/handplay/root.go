package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/handplay/handplay/internal/plain"
)

const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

// errReported fails a command that has already said what went wrong.
var errReported = errors.New("failed")

// usageError is a mistake on the command line that only the command itself can find.
type usageError struct{ error }

func usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:           "handplay",
		Short:         "Play games with your hands, and teach it gestures of your own",
		Version:       version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(newModels())
	root.AddCommand(newRecords())
	root.AddCommand(newPlay(), newDemo())
	root.AddCommand(newServe())
	root.AddCommand(newRecognize(), newRecord(), newEval())
	root.AddCommand(newTrain(), newBench(), newDoctor(), newVersion())
	addCompletions(root)
	return root
}

// run carries out one command line and returns its exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRoot()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	// Whatever fails before a command starts is wrong usage.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		started = err == nil
		return err
	}

	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errReported):
		return exitFailed
	case errors.Is(err, context.Canceled):
		complain(cmd, errors.New("interrupted"))
		return exitFailed
	case !started || errors.As(err, new(usageError)):
		complain(cmd, err)
		cmd.PrintErrf("Run '%s --help' for usage.\n", cmd.CommandPath())
		return exitUsage
	}
	complain(cmd, err)
	return exitFailed
}

// complain prints an error on standard error.
func complain(cmd *cobra.Command, err error) {
	cmd.PrintErrln("handplay:", plain.Lines(err.Error()))
}
