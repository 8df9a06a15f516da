package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/handplay/handplay/internal/cli/doctor"
	"github.com/handplay/handplay/internal/escape"
	"github.com/handplay/handplay/models"
)

func newDoctor() *cobra.Command {
	var camera int
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the libraries, networks, camera and data folder",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (failed error) {
			for _, check := range doctor.Checks(camera, models.DataDir) {
				verdict := "ok"
				found, err := check.Run()
				if err != nil {
					verdict, found = "note", err.Error()
					if !check.Optional {
						verdict, failed = "FAIL", errReported
					}
				}
				fmt.Fprintf(cmd.OutOrStdout(), "%-4s  %-13s  %s\n", verdict, check.Name, escape.Text(found))
			}
			return failed
		},
	}
	cmd.Flags().IntVar(&camera, "camera", 0, "try camera `N`")
	return cmd
}
