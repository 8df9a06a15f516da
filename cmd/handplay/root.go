package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/handplay/handplay/internal/escape"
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
	addGroup(root, "Play", newServe(), newPlay(), newDemo(), newRecords())
	addGroup(root, "Recognise and teach", newRecognize(), newRecord(), newTrain(), newEval(), newLandmarks(), newModels())
	checks := addGroup(root, "Set up and check", newDoctor(), newBench(), newVersion())
	root.SetHelpCommandGroupID(checks)
	root.SetCompletionCommandGroupID(checks)
	addCompletions(root)
	return root
}

// addGroup adds commands under a heading of the help, and returns the group's ID.
func addGroup(root *cobra.Command, heading string, commands ...*cobra.Command) string {
	root.AddGroup(&cobra.Group{ID: heading, Title: heading + ":"})
	for _, cmd := range commands {
		cmd.GroupID = heading
	}
	root.AddCommand(commands...)
	return heading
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
		printError(cmd, errors.New("interrupted"))
		return exitFailed
	case !started || errors.As(err, new(usageError)):
		printError(cmd, err)
		cmd.PrintErrf("Run '%s --help' for usage.\n", cmd.CommandPath())
		return exitUsage
	}
	printError(cmd, err)
	return exitFailed
}

// printError prints an error on standard error.
func printError(cmd *cobra.Command, err error) {
	cmd.PrintErrln("handplay:", escape.Lines(err.Error()))
}
