package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/escape"
	"github.com/handplay/handplay/internal/records"
)

// recordsTable is how one kind of record is laid out, with tabs between its columns.
type recordsTable[T any] struct {
	header string
	row    func(T) string
}

var matchesTable = recordsTable[records.Match]{
	"FINISHED\tGAME\tLEVEL\tPLAYER\tOPPONENT\tRESULT\tW-L-T",
	func(m records.Match) string {
		you, result := m.Players[0], string(m.Players[0].Result)
		if m.Ending != gameplay.PlayedOut {
			result += " (" + string(m.Ending) + ")"
		}
		return fmt.Sprintf("%s\t%s\t%s\t%s\t%s\t%s\t%d-%d-%d", recordedTime(m.Finished), m.Game, cmp.Or(m.Level, records.People),
			recordedName(you.Name), recordedName(m.Players[1].Name), result, you.Wins, you.Losses, you.Ties)
	},
}

var standingsTable = recordsTable[records.Standing]{
	"GAME\tPLAYER\tWINS\tLOSSES\tTIES",
	func(s records.Standing) string {
		return fmt.Sprintf("%s\t%s\t%d\t%d\t%d", s.Game, recordedName(s.Name), s.Wins, s.Losses, s.Ties)
	},
}

var highScoresTable = recordsTable[records.HighScore]{
	"GAME\tLEVEL\tPLAYER\tPOINTS\tFINISHED",
	func(h records.HighScore) string {
		return fmt.Sprintf("%s\t%s\t%s\t%d\t%s", h.Game, cmp.Or(h.Level, records.People), recordedName(h.Name), h.Points, recordedTime(h.Finished))
	},
}

func recordedName(name string) string { return cmp.Or(escape.Text(name), "-") }

func recordedTime(t time.Time) string { return t.Local().Format("2006-01-02 15:04") }

// list prints what a query finds.
func (t recordsTable[T]) list(cmd *cobra.Command, query func(context.Context, records.Filter) ([]T, error), filter records.Filter, asJSON bool) error {
	found, err := query(cmd.Context(), filter)
	switch {
	case err != nil:
		return err
	case len(found) == 0:
		cmd.PrintErrln("No records found.")
		return nil
	case asJSON:
		out := json.NewEncoder(cmd.OutOrStdout())
		for _, record := range found {
			if err := out.Encode(record); err != nil {
				return err
			}
		}
		return nil
	}
	out := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(out, t.header)
	for _, record := range found {
		fmt.Fprintln(out, t.row(record))
	}
	return out.Flush()
}
