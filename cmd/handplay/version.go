package main

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"
	"gocv.io/x/gocv"

	"github.com/handplay/handplay/models"
)

func newVersion() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Name this build and its libraries",
		Args:  cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			onnx, err := models.Runtime()
			if err != nil {
				onnx = "not loaded (handplay doctor says why)"
			}
			fmt.Fprintf(cmd.OutOrStdout(), "handplay %s\n%s %s/%s\nOpenCV %s\nONNX Runtime %s\n",
				version, runtime.Version(), runtime.GOOS, runtime.GOARCH, gocv.OpenCVVersion(), onnx)
		},
	}
}
