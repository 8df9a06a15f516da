package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/cli/play"
	"github.com/handplay/handplay/internal/cli/remote"
	"github.com/handplay/handplay/internal/cli/terminal"
	"github.com/handplay/handplay/models"

	"github.com/handplay/handplay/internal/protocol"
)

// playFlags is the command line of play.
type playFlags struct {
	camera, players     int
	video, moves        string
	keys                bool
	join                string
	insecure            bool
	level, format, pace string
	name, second        string
	model               string
	seed                int64
	json                bool
}

func newPlay() *cobra.Command {
	var f playFlags
	cmd := &cobra.Command{
		Use:   "play GAME",
		Short: "Play in the terminal, from a camera, the keys, a video or a list of moves",
		Long: "Play Kool A.I., a friend in a server's room, or someone at the same camera or keyboard.\n\n" +
			"GAME is one of " + strings.Join(games.Names(), ", ") + ".",
		Example: `  handplay play rpsls
  handplay play rps --video throws.mp4 --seed 7 --json
  handplay play rps --players 2 --video match.mp4
  handplay play slapjack --name ada --second bob
  handplay play 007 --join http://127.0.0.1:8080/r/den`,
		ValidArgs: games.Names(),
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("name one game: %s", strings.Join(games.Names(), ", "))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.IntVar(&f.camera, "camera", 0, "play with camera `N`, counted from 0; the default is to play with the first")
	flags.StringVar(&f.video, "video", "", "play the gestures in a video `FILE`")
	flags.StringVar(&f.moves, "moves", "", "play the moves in `FILE`, one a line; - is standard input")
	flags.BoolVar(&f.keys, "keys", false, "play with the keys alone")
	flags.StringVar(&f.join, "join", "", "play whoever else opens `ROOM-URL`, a link such as http://HOST:8080/r/NAME")
	flags.BoolVar(&f.insecure, "insecure", false, "with --join, accept any certificate, such as the one that serve --lan makes")
	flags.StringVar(&f.level, "level", "", "how well Kool A.I. plays: easy, classic (the default) or hard")
	flags.StringVar(&f.format, "format", "", "how a match ends: rounds:N, rounds:random, best-of:N or health:N; in slapjack, normal or wild")
	flags.StringVar(&f.pace, "pace", "", "beat, to throw on a count (the default with a camera), or throw, for a round with each move")
	flags.StringVar(&f.name, "name", "", "your `NAME`")
	flags.StringVar(&f.second, "second", "", "play a second person, called `NAME`: at this keyboard, or with --players 2 at this camera")
	flags.IntVar(&f.players, "players", 1, "2 for two people side by side in the picture; you are the left one")
	flags.StringVar(&f.model, "model", "", modelUsage)
	flags.Int64Var(&f.seed, "seed", 0, "fix all chance by the number `N`, so that the same moves give the same match")
	flags.BoolVar(&f.json, "json", false, "print one JSON object a round, and one for the end")
	cmd.MarkFlagsMutuallyExclusive("camera", "video", "moves", "keys")
	for _, other := range []string{"join", "level"} {
		cmd.MarkFlagsMutuallyExclusive("second", other)
	}
	return cmd
}

func (f *playFlags) run(cmd *cobra.Command, name string) error {
	game, err := games.Find(name)
	if err != nil {
		return usageError{err}
	}
	if err := f.check(cmd, game); err != nil {
		return usageError{err}
	}
	var room *play.Remote
	if f.join != "" {
		server, name, err := remote.ParseLink(f.join)
		if err != nil {
			return usageError{err}
		}
		server.Insecure = f.insecure
		room = &play.Remote{Game: game, Server: server, Join: protocol.Join{Room: name}}
	}

	input, err := f.open(cmd, game)
	if err != nil {
		return err
	}
	defer input.close()
	options := f.options(cmd, input.camera != nil)
	scripted := f.moves != "" || f.video != ""

	if room != nil {
		room.Join.Practice = scripted
		if f.level != "" || cmd.Flags().Changed("seed") {
			cmd.PrintErrln("--level and --seed do nothing in a room.")
		}
		room.Join.Name, room.Join.Format, room.Join.Pace = options.Names[0], options.Format, string(options.Pace)
		return f.show(cmd, game, input, func(d play.Display) match { room.Display = d; return room })
	}
	dir, err := models.DataDir()
	if err != nil {
		cmd.PrintErrln("This match will not be recorded:", err)
	}
	local := play.Local{Game: game, Options: options, RecordsDir: dir, Practice: scripted || cmd.Flags().Changed("seed")}
	if cmd.Flags().Changed("seed") {
		local.Chance = gameplay.Seeded(uint64(f.seed))
	}
	return f.show(cmd, game, input, func(d play.Display) match { local.Display = d; return local })
}

// check finds the mistakes in a command line before any device or file is opened.
func (f *playFlags) check(cmd *cobra.Command, game *gameplay.Game) error {
	for _, flag := range []string{"video", "moves", "join"} {
		if given := cmd.Flag(flag); given.Changed && given.Value.String() == "" {
			return fmt.Errorf("--%s is empty", flag)
		}
	}
	for _, name := range []string{f.name, f.second} {
		if err := protocol.CheckName(name); err != nil {
			return err
		}
	}
	if err := checkPlayers(f.players); err != nil {
		return err
	}
	if f.players == 2 && (f.join != "" || f.level != "") {
		return errors.New("with --players 2 both seats are taken: leave out --join and --level")
	}
	if f.players == 1 && cmd.Flags().Changed("second") {
		if f.video != "" || cmd.Flags().Changed("camera") {
			return errors.New("for a second person at the camera or in the video, add --players 2")
		}
		f.keys = f.moves == ""
	}
	if _, err := game.Resolve(f.options(cmd, false)); err != nil {
		return err
	}
	switch {
	case f.camera < 0:
		return fmt.Errorf("there is no camera %d: the first is 0", f.camera)
	case play.Streams(game) && (f.keys || f.moves != ""):
		return fmt.Errorf("%s is played by camera only: use --camera or --video", game.Name)
	case f.keys && !f.interactive(cmd):
		return errors.New("playing by keys needs a terminal, and no --json: to play from a pipe, use --moves -")
	}
	return nil
}

func (f *playFlags) options(cmd *cobra.Command, camera bool) gameplay.Options {
	title := cases.Title(language.Und, cases.NoLower)
	pace := gameplay.ByThrow
	if camera {
		pace = gameplay.OnBeat
	}
	filmed := camera || f.video != ""
	o := gameplay.Options{
		Format:     f.format,
		Pace:       cmp.Or(gameplay.Pace(strings.ToLower(f.pace)), pace),
		Names:      [2]string{title.String(strings.TrimSpace(f.name)), title.String(strings.TrimSpace(f.second))},
		Cameras:    [2]bool{filmed, filmed && f.players == 2},
		SameScreen: f.players == 2 || cmd.Flags().Changed("second"),
	}
	if !o.SameScreen {
		o.Level = cmp.Or(gameplay.Level(strings.ToLower(f.level)), gameplay.Classic)
	}
	return o
}

// interactive reports whether someone is at a terminal, to see a screen and press keys.
func (f *playFlags) interactive(cmd *cobra.Command) bool {
	return !f.json && terminal.Is(cmd.InOrStdin()) && terminal.Is(cmd.OutOrStdout())
}
