package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/cli/bench"
	"github.com/handplay/handplay/internal/player"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
)

type benchFlags struct {
	game, model, video string
	frames             int
	everyFrame, json   bool
}

func newBench() *cobra.Command {
	var flags benchFlags
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure the speed and memory of each game's recognition, on one core",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return flags.run(cmd) },
	}
	cmd.Flags().StringVar(&flags.game, "game", "", "measure this `GAME` alone")
	cmd.Flags().StringVar(&flags.model, "model", "", modelUsage)
	cmd.Flags().StringVar(&flags.video, "video", "", "read this video `FILE` instead of the mannequin")
	cmd.Flags().IntVar(&flags.frames, "frames", 300, "how many frames of the mannequin to read")
	cmd.Flags().BoolVar(&flags.everyFrame, "every-frame", false, "read every change of a hand's look with the best network, as during a throw")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print a JSON object for each game")
	cmd.MarkFlagsMutuallyExclusive("video", "frames")
	return cmd
}

func (flags benchFlags) run(cmd *cobra.Command) error {
	if flags.frames < 2 {
		return usagef("--frames must be at least 2")
	}
	names := games.Names()
	if flags.game != "" {
		names = []string{flags.game}
	}
	r, err := openRecognizer(flags.model)
	if err != nil {
		return err
	}
	defer r.Close()

	for i, name := range names {
		query, err := player.QueryFor(games.All(), name)
		if err != nil {
			return usageError{err}
		}
		result, err := flags.measure(cmd, r, query)
		if err != nil {
			return err
		}
		if !flags.json {
			printBench(cmd.OutOrStdout(), name, result, i == 0)
		} else if err := json.NewEncoder(cmd.OutOrStdout()).Encode(struct {
			Game string `json:"game"`
			bench.Result
		}{name, result}); err != nil {
			return err
		}
	}
	return nil
}

func (flags benchFlags) measure(cmd *cobra.Command, r *vision.Recognizer, query vision.Query) (_ bench.Result, err error) {
	var source frame.Source
	if flags.video != "" {
		source, err = frame.OpenVideo(flags.video)
	} else {
		source, err = bench.Webcam(query, flags.frames)
	}
	if err != nil {
		return bench.Result{}, err
	}
	defer source.Close()
	return bench.Run(cmd.Context(), r, query, source, flags.everyFrame)
}

func printBench(w io.Writer, game string, r bench.Result, header bool) {
	if header {
		fmt.Fprintln(w, "game       frames/s  CPU ms  median ms  p99 ms  peak MB  ms by stage")
	}
	fmt.Fprintf(w, "%-9s  %8.0f  %6.2f  %9.2f  %6.2f  %7.0f", game, r.FPS, r.CPU, r.Median, r.P99, r.Memory)
	for _, stage := range slices.Sorted(maps.Keys(r.Stages)) {
		fmt.Fprintf(w, "  %s %.2f", stage, r.Stages[stage])
	}
	fmt.Fprintln(w)
}
