package main

import "github.com/spf13/cobra"

func newModels() *cobra.Command {
	cmd := &cobra.Command{Use: "models", Short: "Manage gesture models"}
	cmd.AddCommand(newImport())
	return cmd
}
