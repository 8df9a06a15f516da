package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/cli/play"
	"github.com/handplay/handplay/internal/cli/terminal"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
)

// match is a play.Local or a play.Remote.
type match interface {
	Moves(context.Context, *play.List) error
	Video(context.Context, frame.Source, *vision.Recognizer) error
	Live(context.Context, play.Controls) error
}

// playInput is what the moves come from. With none of the three, it is the keys.
type playInput struct {
	list          *play.List
	video, camera frame.Source

	recognizer *vision.Recognizer
	noCamera   error // why the keys stand in for it
}

func (f *playFlags) open(cmd *cobra.Command, game *gameplay.Game) (*playInput, error) {
	var in playInput
	var err error
	switch {
	case f.keys:
	case f.moves == "-":
		in.list = play.NewList(game, "standard input", cmd.InOrStdin())
	case f.moves != "":
		in.list, err = play.LoadList(game, f.moves)
	case f.video != "":
		in.video, err = frame.OpenVideo(f.video)
	default:
		in.camera, err = frame.OpenCamera(f.camera)
		switch {
		case err == nil || cmd.Flags().Changed("camera"):
		case f.interactive(cmd) && !play.Streams(game):
			return &playInput{noCamera: err}, nil
		default:
			err = fmt.Errorf("%w\nWith no camera, try --video FILE, or see it work with 'handplay demo'", err)
		}
	}
	if err != nil {
		return nil, err
	}
	if in.video == nil && in.camera == nil || f.join != "" && play.Streams(game) {
		return &in, nil
	}
	if in.recognizer, err = openRecognizer(f.model); err != nil {
		in.close()
		return nil, err
	}
	return &in, nil
}

func (in *playInput) close() {
	for _, source := range []frame.Source{in.video, in.camera} {
		if source != nil {
			source.Close()
		}
	}
	if in.recognizer != nil {
		in.recognizer.Close()
	}
}

// show plays the input on the display that suits it.
func (f *playFlags) show(cmd *cobra.Command, game *gameplay.Game, in *playInput, on func(play.Display) match) error {
	ctx := cmd.Context()
	controls := play.Controls{Camera: in.camera, Recognizer: in.recognizer}
	lines := &terminal.Lines{Out: cmd.OutOrStdout(), Notes: cmd.ErrOrStderr(), JSON: f.json}
	switch {
	case in.list != nil:
		lines.Prompt = f.moves == "-" && terminal.Is(cmd.InOrStdin())
		return on(lines).Moves(ctx, in.list)
	case in.video != nil:
		return on(lines).Video(ctx, in.video, in.recognizer)
	case !f.interactive(cmd):
		lines.Prompt = true
		return on(lines).Live(ctx, controls)
	}
	return onScreen(cmd, game, func(screen *terminal.Screen) error {
		if in.noCamera != nil {
			screen.Note("Playing by keys: " + in.noCamera.Error())
		}
		controls.Keys = screen.Keys()
		return on(screen).Live(ctx, controls)
	})
}

// onScreen takes over the command's terminal while use runs.
func onScreen(cmd *cobra.Command, game *gameplay.Game, use func(*terminal.Screen) error) (err error) {
	screen, err := terminal.OpenScreen(cmd.InOrStdin().(*os.File), cmd.OutOrStdout().(*os.File), cmd.ErrOrStderr(), game)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, screen.Close()) }()
	return use(screen)
}
