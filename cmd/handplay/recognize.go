package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/handplay/handplay/internal/cli/scan"
	"github.com/handplay/handplay/internal/cli/terminal"
	"github.com/handplay/handplay/internal/escape"
	"github.com/handplay/handplay/internal/ml/overlay"
	"github.com/handplay/handplay/internal/protocol/report"
	"github.com/handplay/handplay/vision/frame"
)

type recognizeFlags struct {
	queryFlags
	annotate        string
	camera, players int
	events, json    bool
}

func newRecognize() *cobra.Command {
	var f recognizeFlags
	cmd := &cobra.Command{
		Use:     "recognize PATH... | - | URL | --camera N",
		Aliases: []string{"recognise"},
		Short:   "Name the gestures in pictures, folders, videos and streams",
		Example: "  handplay recognize photos/ --game rps\n  handplay recognize clip.mp4 --events --annotate seen.mp4\n" +
			"  handplay recognize --camera 0 --events\n  handplay recognize rtsp://camera.local/live --events --json",
		RunE: f.run,
	}
	f.addFlags(cmd)
	cmd.Flags().IntVar(&f.players, "players", 1, "2 for two people side by side, who are reported from left to right")
	cmd.Flags().IntVar(&f.camera, "camera", 0, "read camera `N`, counted from 0, until Ctrl-C")
	cmd.Flags().BoolVar(&f.events, "events", false, "print steady gestures and blinks instead of frames")
	cmd.Flags().StringVar(&f.annotate, "annotate", "", "write copies with skeleton and label drawn on to `OUT`, a file or a folder")
	cmd.Flags().BoolVar(&f.json, "json", false, "print one JSON object a line")
	return cmd
}

func (f *recognizeFlags) run(cmd *cobra.Command, paths []string) error {
	query, err := f.query()
	if err != nil {
		return err
	}
	if err := checkPlayers(f.players); err != nil {
		return usageError{err}
	}
	query.Players = f.players
	jobs, err := f.plan(cmd, paths)
	if err != nil {
		return usageError{err}
	}
	if f.annotate != "" {
		if err := scan.PlanCopies(jobs, f.annotate); err != nil {
			return usageError{err}
		}
	}
	recognizer, err := openRecognizer(f.model)
	if err != nil {
		return err
	}
	defer recognizer.Close()

	scanner := scan.Scanner{Recognizer: recognizer, Query: query}
	if jobs[0].Open == nil {
		return f.readFiles(cmd, scanner, jobs)
	}
	return scanner.RunStream(cmd.Context(), jobs[0], func(job scan.Job, step scan.Step) error {
		if !f.shows(step) {
			return nil
		}
		return f.print(cmd.OutOrStdout(), job.Path, step)
	})
}

// plan returns the jobs for some files, or for one stream.
func (f *recognizeFlags) plan(cmd *cobra.Command, args []string) ([]scan.Job, error) {
	var streams []scan.Job
	var paths []string
	if cmd.Flags().Changed("camera") {
		streams = append(streams, scan.Stream(fmt.Sprint("camera ", f.camera), func(context.Context) (frame.Source, error) {
			return frame.OpenCamera(f.camera)
		}))
	}
	for _, arg := range args {
		switch u := frame.ParseURL(arg); {
		case arg == "-":
			streams = append(streams, scan.Stream(arg, func(ctx context.Context) (frame.Source, error) {
				return frame.OpenReader(ctx, "standard input", cmd.InOrStdin())
			}))
		case u != nil:
			streams = append(streams, scan.Stream(u.Redacted(), func(ctx context.Context) (frame.Source, error) {
				return frame.OpenURL(ctx, u, func(err error) { printError(cmd, fmt.Errorf("%w: reconnecting", err)) })
			}))
		default:
			paths = append(paths, arg)
		}
	}
	switch n := len(streams) + len(paths); {
	case n == 0:
		return nil, errors.New("name pictures, folders or videos, a URL, - for standard input, or --camera N")
	case n > 1 && len(streams) > 0:
		return nil, errors.New("a camera, a URL or standard input is read alone: run one command for each")
	}
	return append(streams, scan.Plan(paths)...), nil
}

func (f *recognizeFlags) shows(step scan.Step) bool {
	return f.events && step.Gesture != nil || !f.events && step.Reading != nil
}

func (f *recognizeFlags) readFiles(cmd *cobra.Command, scanner scan.Scanner, jobs []scan.Job) error {
	bar := terminal.NewProgress(cmd.ErrOrStderr(), "Reading", len(jobs))
	defer bar.Clear()
	sharesScreen := terminal.Is(cmd.OutOrStdout())
	var failure error
	err := scanner.Run(cmd.Context(), jobs, func(job scan.Job, step scan.Step) error {
		switch {
		case step.Err != nil:
			bar.Clear()
			printError(cmd, step.Err)
			failure = errReported
		case f.shows(step):
			if sharesScreen {
				bar.Clear()
			}
			if err := f.print(cmd.OutOrStdout(), job.Path, step); err != nil {
				return err
			}
		}
		if step.Done {
			bar.Add(1)
		} else if step.Video && step.Reading != nil {
			bar.Describe(fmt.Sprintf("%.24s at %.0f s", escape.Text(filepath.Base(job.Path)), step.Reading.Time.Seconds()))
		}
		return nil
	})
	return cmp.Or(err, failure)
}

func (f *recognizeFlags) print(w io.Writer, source string, step scan.Step) error {
	var line string
	switch {
	case f.json && f.events:
		return json.NewEncoder(w).Encode(report.NewEvent(source, *step.Gesture, step.Player, f.players))
	case f.json:
		return json.NewEncoder(w).Encode(report.NewFrame(source, *step.Reading))
	case f.events && step.Video:
		line = fmt.Sprintf("%6.2f to %5.2f s  %s", step.Gesture.Start.Seconds(), step.Gesture.End.Seconds(), step.Gesture.Label)
	case f.events:
		line = step.Gesture.Label
	case step.Video:
		line = fmt.Sprintf("%6.2f s  %s", step.Reading.Time.Seconds(), overlay.Caption(*step.Reading))
	default:
		line = overlay.Caption(*step.Reading)
	}
	if f.events && f.players == 2 {
		line += [...]string{"  left", "  right"}[step.Player]
	}
	_, err := fmt.Fprintln(w, escape.Text(source+"  "+line))
	return err
}
