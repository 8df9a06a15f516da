package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/models"

	"github.com/handplay/handplay/internal/records"
)

func newRecords() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "records",
		Short: "List, export and delete finished matches",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newRecordsList(), newRecordsExport(), newRecordsDelete())
	return cmd
}

func newRecordsList() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List matches, newest first, or win counts or high scores"}
	flags := cmd.Flags()
	wins := flags.Bool("wins", false, "list each person's wins, losses and ties instead")
	scores := flags.Bool("scores", false, "list the high scores instead")
	limit := flags.Int("limit", 0, "list at most `N` (of high scores, for each game and level)")
	asJSON := flags.Bool("json", false, "print one JSON object a line")
	cmd.MarkFlagsMutuallyExclusive("wins", "scores")

	return onRecords(cmd, func(store *records.Store, filter records.Filter) error {
		if filter.Limit = *limit; *limit < 0 {
			return usagef("--limit cannot be negative")
		}
		switch {
		case *wins:
			return standingsTable.list(cmd, store.Standings, filter, *asJSON)
		case *scores:
			return highScoresTable.list(cmd, store.HighScores, filter, *asJSON)
		}
		return matchesTable.list(cmd, store.List, filter, *asJSON)
	})
}

func newRecordsExport() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "export",
		Short:   "Write matches to standard output as CSV, or as JSON with their inputs",
		Example: "  handplay records export > matches.csv\n  handplay records export --format json --name ada > ada.json",
	}
	format := cmd.Flags().String("format", "csv", "csv or json")
	return onRecords(cmd, func(store *records.Store, filter records.Filter) error {
		switch strings.ToLower(*format) {
		case "csv":
			return store.WriteCSV(cmd.Context(), cmd.OutOrStdout(), filter)
		case "json":
			return store.WriteJSON(cmd.Context(), cmd.OutOrStdout(), filter)
		}
		return usagef("--format is csv or json, not %q", *format)
	})
}

func newRecordsDelete() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "delete",
		Short: "Erase matches for good",
		Long: "Erase the matches that pass every filter, with their wins and high scores, the other player's too.\n" +
			"To see first which they are, give the same filters to handplay records list.",
		Example: "  handplay records delete --name ada\n  handplay records delete --older-than 30d",
	}
	all := cmd.Flags().Bool("all", false, "erase every match")
	return onRecords(cmd, func(store *records.Store, filter records.Filter) error {
		if *all != (filter == records.Filter{}) {
			return usagef("say which matches to delete: either a filter such as --name or --older-than, or --all")
		}
		n, err := store.Delete(cmd.Context(), filter)
		if err != nil {
			return err
		}
		noun := "matches"
		if n == 1 {
			noun = "match"
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "Deleted %d %s.\n", n, noun)
		return err
	})
}

// onRecords completes a command that works on the matches which its filter flags pick.
func onRecords(cmd *cobra.Command, run func(*records.Store, records.Filter) error) *cobra.Command {
	var filter records.Filter
	flags := cmd.Flags()
	flags.Func("name", "only the matches of the person with this `NAME`, in any case", func(name string) error {
		// An empty shell variable must not widen a deletion.
		if filter.Name = strings.TrimSpace(name); filter.Name == "" {
			return errors.New("the name is empty")
		}
		return nil
	})
	flags.Func("game", "only this `GAME`", func(name string) error {
		g, err := games.Find(name)
		if err == nil {
			filter.Game = g.Name
		}
		return err
	})
	flags.Func("level", "only this `LEVEL`: easy, classic or hard, or people for matches between two", func(level string) error {
		filter.Level = gameplay.Level(level)
		if !slices.Contains([]gameplay.Level{gameplay.Easy, gameplay.Classic, gameplay.Hard, records.People}, filter.Level) {
			return errors.New("choose easy, classic, hard or people")
		}
		return nil
	})
	flags.Func("older-than", "only matches older than an `AGE` such as 12h, 30d, 6w or 1y", func(text string) error {
		age, err := parseAge(text)
		filter.Before = time.Now().Add(-age)
		return err
	})

	cmd.Args = cobra.NoArgs
	cmd.RunE = func(*cobra.Command, []string) error {
		dir, err := models.DataDir()
		if err != nil {
			return err
		}
		store := records.Open(dir)
		return cmp.Or(run(store, filter), store.Close())
	}
	return cmd
}

var (
	agePattern = regexp.MustCompile(`^(\d+(?:\.\d+)?) ?([a-z]+)$`)
	// There is no "m", which to some is minutes and to others months: a slip would erase too much.
	ageUnits = map[string]time.Duration{
		"s": time.Second, "min": time.Minute, "h": time.Hour,
		"d": 24 * time.Hour, "w": 7 * 24 * time.Hour, "y": 365 * 24 * time.Hour,
	}
)

func parseAge(text string) (time.Duration, error) {
	parts := agePattern.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if parts == nil || ageUnits[parts[2]] == 0 {
		return 0, errors.New("an age is a number and one of s, min, h, d, w or y, such as 30d")
	}
	n, err := strconv.ParseFloat(parts[1], 64)
	if age := n * float64(ageUnits[parts[2]]); err == nil && age < math.MaxInt64 {
		return time.Duration(age), nil
	}
	return 0, errors.New("an age is at most 290y")
}
