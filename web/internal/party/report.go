package party

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/handplay/handplay/internal/escape"
	"github.com/handplay/handplay/internal/protocol"
)

// shownMatches is how many of the matches to come are announced, with the current one.
const shownMatches = 4

// Describe returns what everyone may know of the party.
func (p *Party) Describe() protocol.Party {
	d := protocol.Party{Mode: p.Mode, Started: p.Started, Guests: []protocol.Guest{}, Matches: append([][2]int{}, p.upcoming(shownMatches)...), Table: p.table()}
	for _, g := range p.Guests {
		d.Guests = append(d.Guests, protocol.Guest{Name: g.Name, Left: g.Left, Claimed: g.Key != ""})
	}
	if p.Mode == protocol.KnockOut {
		d.Bracket = slices.DeleteFunc(p.bracket(), func(round []protocol.Pairing) bool {
			return !slices.ContainsFunc(round, func(b protocol.Pairing) bool { return b.Guests[1] != protocol.NoGuest })
		})
	}
	switch {
	case len(d.Matches) > 0 || len(p.Results) == 0:
	case len(d.Bracket) > 0:
		d.Champions = []int{d.Bracket[len(d.Bracket)-1][0].Winner}
	default:
		for _, row := range d.Table {
			if score(row) == score(d.Table[0]) {
				d.Champions = append(d.Champions, row.Guest)
			}
		}
	}
	return d
}

func score(s protocol.Standing) int { return 2*s.Wins + s.Draws }

func (p *Party) table() []protocol.Standing {
	table := make([]protocol.Standing, len(p.Guests))
	for i := range table {
		table[i].Guest = i
	}
	for _, r := range p.Results {
		for side, guest := range r.Guests {
			row := &table[guest]
			switch row.Best = max(row.Best, r.Points[side]); r.Winner {
			case guest:
				row.Wins++
			case protocol.NoGuest:
				row.Draws++
			default:
				row.Losses++
			}
		}
	}
	slices.SortStableFunc(table, func(a, b protocol.Standing) int { return cmp.Or(score(b)-score(a), a.Losses-b.Losses, b.Best-a.Best) })
	return table
}

// CSV returns a row for each result, oldest first.
func (p *Party) CSV() string {
	var csv strings.Builder
	csv.WriteString(escape.CSVRow("finished", "game", "ending", "player", "opponent", "winner", "wins", "losses", "points", "opponent_points"))
	for _, r := range p.Results {
		var winner string
		if r.Winner != protocol.NoGuest {
			winner = p.Guests[r.Winner].Name
		}
		csv.WriteString(escape.CSVRow(
			r.Finished.UTC().Format(time.RFC3339), r.Game, r.Ending, p.Guests[r.Guests[0]].Name, p.Guests[r.Guests[1]].Name, winner,
			strconv.Itoa(r.Rounds[0]), strconv.Itoa(r.Rounds[1]), strconv.Itoa(r.Points[0]), strconv.Itoa(r.Points[1]),
		))
	}
	return csv.String()
}
