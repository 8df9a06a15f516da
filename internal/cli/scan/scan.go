// Package scan runs the recogniser over pictures, folders and videos, and writes annotated copies.
package scan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/handplay/handplay/internal/ml/overlay"
	"github.com/handplay/handplay/internal/parallel"
	"github.com/handplay/handplay/internal/userfile"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/detect"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/gesture"
)

// A Step is one thing that happened in a job: a frame was read, a gesture ended, or the job did.
type Step struct {
	Reading *vision.Reading
	Gesture *vision.Gesture // a picture's lasts no time
	Player  int             // whose gesture it is, from the left
	Video   bool

	Done bool
	Err  error // why the job ended early; it names the file
}

// A Scanner reads files with one recogniser and one query.
type Scanner struct {
	Recognizer *vision.Recognizer
	Query      vision.Query
}

// Run calls use with the steps of each job in order, while later jobs run on the other cores. It
// stops at the first error of use or of the recogniser.
func (s Scanner) Run(ctx context.Context, jobs []Job, use func(Job, Step) error) error {
	return parallel.Run(ctx, jobs, func(ctx context.Context, job Job, emit func(Step)) error {
		err := job.err
		if err == nil {
			err = s.read(job, func(step Step) bool { emit(step); return ctx.Err() == nil })
		}
		if errors.Is(err, errRecognizer) {
			return err
		}
		emit(Step{Done: true, Err: err})
		return nil
	}, use)
}

// RunStream is Run for one stream. The end of ctx is its ordinary end, and the gesture in progress is still reported.
func (s Scanner) RunStream(ctx context.Context, job Job, use func(Job, Step) error) error {
	source, err := job.Open(ctx)
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	var useErr error
	err = s.frames(job, source, func(step Step) bool {
		if useErr == nil {
			useErr = use(job, step)
		}
		return useErr == nil && ctx.Err() == nil
	})
	return cmp.Or(useErr, err)
}

// read goes by a file's content where its name misleads or says nothing.
func (s Scanner) read(job Job, emit func(Step) bool) error {
	first, second := s.picture, s.video
	if frame.IsVideo(job.Path) {
		first, second = second, first
	}
	err := first(job, emit)
	if errors.Is(err, frame.ErrUnsupported) && !errors.Is(err, errCopy) && !frame.IsPicture(job.Path) {
		if other := second(job, emit); !errors.Is(other, frame.ErrUnsupported) {
			return other
		}
	}
	return err
}

func (s Scanner) picture(job Job, emit func(Step) bool) error {
	f, err := frame.Load(job.Path)
	if err != nil {
		return err
	}
	reading, err := s.Recognizer.Recognize(f, s.Query)
	if err != nil {
		return failed(job, err)
	}
	emit(Step{Reading: &reading})
	for player, each := range reading.Each() {
		if gesture.IsDeliberate(each.Label) {
			emit(Step{Gesture: &vision.Gesture{Label: each.Label}, Player: player})
		}
	}
	if job.Copy == "" {
		return nil
	}
	draw(f, reading)
	if err := makeParent(job.Copy); err != nil {
		return copyFailed(err)
	}
	return copyFailed(f.Save(job.Copy))
}

func (s Scanner) video(job Job, emit func(Step) bool) error {
	video, err := frame.OpenVideo(job.Path)
	if err != nil {
		return err
	}
	return s.frames(job, video, emit)
}

// frames reads a source to its end, and closes it.
func (s Scanner) frames(job Job, video frame.Source, emit func(Step) bool) (err error) {
	defer video.Close()
	var annotated *annotatedVideo
	if job.Copy != "" {
		if annotated, err = newAnnotatedVideo(job); err != nil {
			return copyFailed(err)
		}
		defer func() { err = errors.Join(err, copyFailed(annotated.Close())) }()
	}

	timeline := detect.NewTimeline(s.Query)
	defer func() { emitEnded(timeline.Flush(), emit) }()
	stream, f := s.Recognizer.NewStream(s.Query), new(frame.Frame)
	for {
		if err := video.Read(f); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		reading, err := stream.Read(f)
		if err != nil {
			return failed(job, err)
		}
		emitEnded(timeline.Push(reading), emit)
		if !emit(Step{Reading: &reading, Video: true}) {
			return nil
		}
		if annotated != nil {
			draw(f, reading)
			if err := annotated.add(f); err != nil {
				return copyFailed(err)
			}
		}
	}
}

func emitEnded(changes []detect.Change, emit func(Step) bool) {
	for _, change := range changes {
		if change.Ended {
			emit(Step{Gesture: &change.Gesture, Player: change.Player, Video: true})
		}
	}
}

func draw(f *frame.Frame, r vision.Reading) {
	overlay.Skeletons(f, r, 1)
	overlay.Label(f, r)
}

func makeParent(path string) error {
	return userfile.PlainError(os.MkdirAll(filepath.Dir(path), 0o777))
}

// errRecognizer marks a failure that is no fault of the file, and would happen with the rest too.
var errRecognizer = errors.New("cannot recognise")

func failed(job Job, err error) error { return fmt.Errorf("%w %s: %w", errRecognizer, job.Path, err) }

var errCopy = errors.New("cannot annotate")

func copyFailed(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", errCopy, err)
}
