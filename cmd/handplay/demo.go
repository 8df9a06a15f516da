package main

import (
	"github.com/spf13/cobra"

	"github.com/handplay/handplay/internal/cli/play"
	"github.com/handplay/handplay/internal/cli/terminal"
)

func newDemo() *cobra.Command {
	var f playFlags
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Watch the mannequin play Kool A.I., with no camera and no files",
		Long: "The mannequin throws each of the five weapons. Its pictures are drawn on the spot,\n" +
			"and read by the same networks that read a camera.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			recognizer, err := openRecognizer("")
			if err != nil {
				return err
			}
			defer recognizer.Close()
			if !f.interactive(cmd) {
				lines := &terminal.Lines{Out: cmd.OutOrStdout(), Notes: cmd.ErrOrStderr(), JSON: f.json}
				return play.Demo(cmd.Context(), recognizer, lines, nil)
			}
			err = onScreen(cmd, play.DemoGame, func(screen *terminal.Screen) error {
				return play.Demo(cmd.Context(), recognizer, screen, screen.Keys())
			})
			if err == nil {
				cmd.PrintErrln("\nYour turn: 'handplay serve' for the arcade, or 'handplay play rpsls' here.")
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&f.json, "json", false, "print one JSON object a round, and one for the end")
	return cmd
}
