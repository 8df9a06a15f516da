package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/spf13/cobra"

	"github.com/handplay/handplay/internal/escape"
	"github.com/handplay/handplay/internal/ml/capture"
	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/ml/label"
	"github.com/handplay/handplay/internal/ml/train"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
)

const (
	cameraCountIn = 3
	cameraSeconds = 6
	// outOfViewFor is how long a hand may be lost before the user is told.
	outOfViewFor = 500 * time.Millisecond
)

type recordFlags struct {
	label, out, video string
	camera            int
	countIn, seconds  float64
}

func newRecord() *cobra.Command {
	var f recordFlags
	cmd := &cobra.Command{
		Use:     "record --label LABEL --out DIR",
		Short:   "Record examples of a gesture, for train and eval",
		Example: "  handplay record --label \"thumbs up\" --out my-gestures",
		Args:    cobra.NoArgs,
		RunE:    f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.label, "label", "", "the gesture's `NAME`")
	flags.StringVar(&f.out, "out", "", "the pictures go in a folder of the label's name inside `DIR`")
	flags.IntVar(&f.camera, "camera", 0, "record from camera `N`")
	flags.StringVar(&f.video, "video", "", "record from a video `FILE`")
	flags.Float64Var(&f.countIn, "count-in", 0, fmt.Sprintf("`SECONDS` before the first picture (default %d for a camera, 0 for a video)", cameraCountIn))
	flags.Float64Var(&f.seconds, "seconds", 0, fmt.Sprintf("how long to record; 0 is to the end (default %d for a camera, 0 for a video)", cameraSeconds))
	cmd.MarkFlagsMutuallyExclusive("camera", "video")
	return cmd
}

func (f *recordFlags) options(cmd *cobra.Command) (capture.Options, error) {
	if f.label == "" || f.out == "" {
		return capture.Options{}, usagef("say what to record and where, with --label and --out")
	}
	if _, err := label.Normalize(f.label); err != nil {
		return capture.Options{}, usageError{err}
	}
	if f.video == "" && !cmd.Flags().Changed("count-in") {
		f.countIn = cameraCountIn
	}
	if f.video == "" && !cmd.Flags().Changed("seconds") {
		f.seconds = cameraSeconds
	}
	const day = 86400
	if !(min(f.countIn, f.seconds) >= 0 && max(f.countIn, f.seconds) <= day) {
		return capture.Options{}, usagef("--count-in and --seconds run from 0 to %d", day)
	}
	duration := func(seconds float64) time.Duration { return time.Duration(seconds * float64(time.Second)) }
	return capture.Options{Label: f.label, Dir: f.out, CountIn: duration(f.countIn), Length: duration(f.seconds)}, nil
}

func (f *recordFlags) open() (frame.Source, error) {
	if f.video != "" {
		return frame.OpenVideo(f.video)
	}
	return frame.OpenCamera(f.camera)
}

func (f *recordFlags) run(cmd *cobra.Command, _ []string) error {
	opts, err := f.options(cmd)
	if err != nil {
		return err
	}
	source, err := f.open()
	if err != nil {
		return err
	}
	defer source.Close()
	// Only landmarks matter here, so the model in use, which may be damaged, is not loaded.
	recognizer, err := vision.Open(vision.Options{})
	if err != nil {
		return err
	}
	defer recognizer.Close()
	take, err := capture.Begin(recognizer, opts)
	if err != nil {
		return err
	}

	err = recordTake(cmd, take, source)
	if kept := take.Count(capture.Kept); kept > 0 {
		fmt.Fprintf(cmd.OutOrStdout(), "%s: kept %d in %s; left out %d too alike and %d with no %s\n",
			take.Label(), kept, escape.Text(take.Dir()), take.Count(capture.Same), take.Count(capture.Unseen), take.Subject())
		reviewTake(cmd, take)
	} else if err == nil && take.Count(capture.Unseen) == 0 {
		err = errors.New("nothing was recorded: the video ended during the count-in")
	} else if err == nil {
		err = fmt.Errorf("no %s was seen, so nothing was recorded (keep all of it in view, in good light)", take.Subject())
	}
	return err
}

// recordTake feeds a take until it is over, and talks the user through it.
func recordTake(cmd *cobra.Command, take *capture.Take, source frame.Source) error {
	var (
		f        frame.Frame
		said     string
		lastSeen time.Duration
	)
	for cmd.Context().Err() == nil {
		if err := source.Read(&f); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		status, err := take.Offer(&f)
		if err != nil {
			return err
		}
		news := said
		switch {
		case status.Verdict == capture.Over:
			if take.Count(capture.Kept) == capture.MaxPictures {
				cmd.PrintErrf("Stopped at %d pictures, the most in one take.\n", capture.MaxPictures)
			}
			return nil
		case status.Verdict == capture.Waiting:
			news, lastSeen = fmt.Sprintf("Show %s in %.0f...", take.Label(), math.Ceil(status.Left.Seconds())), f.Time
		case status.Verdict != capture.Unseen:
			news, lastSeen = "Recording: turn a shape a little, or repeat a movement briskly.", f.Time
		case f.Time-lastSeen >= outOfViewFor:
			news = fmt.Sprintf("No %s seen: bring it into view.", take.Subject())
		}
		if news != said {
			said = news
			cmd.PrintErrln(news)
		}
	}
	return cmd.Context().Err()
}

// reviewTake says at once what train will make of a label's examples. What else is wrong with them, train reports.
func reviewTake(cmd *cobra.Command, take *capture.Take) {
	dir, _ := models.DataDir()
	set, err := dataset.Open(cmd.Context(), []string{take.Dir()})
	if err != nil || dir == "" {
		return
	}
	defer set.Close()
	review, _ := train.Trainer{Models: models.StoreIn(dir), DataDir: dir}.Check(cmd.Context(), set.Items, "")
	if len(review.Moving) > 0 {
		cmd.PrintErrln("It will be taught as a movement.")
	}
	for _, c := range review.Clashes {
		cmd.PrintErrf("train will refuse %s, which clashes with %s: %s.\n", c.Label, c.With, c.Why)
	}
}
