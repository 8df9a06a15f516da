package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/records"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision/gesture"
)

// addCompletions tells shells what may follow the flags and commands under root. A flag means the
// same in every command that has it, unless it is listed with a command's name.
func addCompletions(root *cobra.Command) {
	levels := []string{string(gameplay.Easy), string(gameplay.Classic), string(gameplay.Hard)}
	flags := map[string]cobra.CompletionFunc{
		"--game":          oneOf(games.Names()...),
		"--model":         completeModel(cobra.ShellCompDirectiveDefault, models.BuiltinName),
		"--label":         oneOf(append(gesture.Moves(), gesture.None)...),
		"--level":         oneOf(append(levels, string(records.People))...),
		"--name":          cobra.NoFileCompletions,
		"--log-format":    oneOf("text", "json"),
		"--log-level":     oneOf("debug", "info", "warn", "error"),
		"play --level":    oneOf(levels...),
		"play --pace":     oneOf(string(gameplay.OnBeat), string(gameplay.ByThrow)),
		"play --format":   completeFormat,
		"export --format": oneOf("csv", "json"),
	}
	arguments := map[string]cobra.CompletionFunc{
		"handplay models info":   completeModel(cobra.ShellCompDirectiveDefault, models.BuiltinName),
		"handplay models use":    completeModel(cobra.ShellCompDirectiveNoFileComp, models.BuiltinName),
		"handplay models remove": completeModel(cobra.ShellCompDirectiveNoFileComp),
	}

	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		if complete, ok := arguments[cmd.CommandPath()]; ok {
			cmd.ValidArgsFunction = firstArgument(complete)
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			complete, ok := flags[cmd.Name()+" --"+flag.Name]
			if !ok {
				complete, ok = flags["--"+flag.Name]
			}
			if ok {
				_ = cmd.RegisterFlagCompletionFunc(flag.Name, complete) // a command's own comes first
			}
		})
		for _, child := range cmd.Commands() {
			visit(child)
		}
	}
	visit(root)
}

func oneOf(words ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
}

func firstArgument(complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return complete(cmd, args, typed)
	}
}

// completeModel offers the stored models and others. The directive says whether a file will do too.
func completeModel(directive cobra.ShellCompDirective, others ...string) cobra.CompletionFunc {
	return func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
		store, err := models.UserStore()
		if err != nil {
			return others, directive
		}
		names, _ := store.Names() // a prompt is no place for the error; the command will report it
		return append(names, others...), directive
	}
}

// completeFormat offers the formats of the game that has been named.
func completeFormat(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var formats []string
	if len(args) > 0 {
		if game, err := games.Find(args[0]); err == nil {
			formats = game.Formats
		}
	}
	return oneOf(formats...)(cmd, args, typed)
}
