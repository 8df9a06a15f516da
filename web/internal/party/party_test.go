package party

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/handplay/handplay/internal/protocol"
)

var noon = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

func start(mode protocol.PartyMode, names ...string) *Party {
	p, _ := New(protocol.NewParty{Mode: mode, Names: names}, "host")
	p.Started = true
	p.CallNext(noon)
	return p
}

func numbered(n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprint("Guest ", i))
	}
	return names
}

// win ends the current match in favour of one of its sides, and returns the match in names.
func (p *Party) win(side int) string {
	match := p.Guests[p.Current[0]].Name + "-" + p.Guests[p.Current[1]].Name
	_ = p.Award(p.Current[side], noon)
	p.CallNext(noon)
	return match
}

func TestAKnockOutOfAnySizeHasOneMatchFewerThanGuests(t *testing.T) {
	for n := 2; n <= protocol.MaxGuests; n++ {
		p := start(protocol.KnockOut, numbered(n)...)
		for p.Current != nil {
			p.win(len(p.Results) % 2)
		}
		d := p.Describe()
		unbeaten := slices.DeleteFunc(d.Table, func(s protocol.Standing) bool { return s.Losses == 1 })
		if len(p.Results) != n-1 || len(unbeaten) != 1 || !slices.Equal(d.Champions, []int{unbeaten[0].Guest}) {
			t.Fatalf("%d guests played %d matches; %v are unbeaten, and %v champion", n, len(p.Results), unbeaten, d.Champions)
		}
	}
}

func TestInARoundRobinEveryPairMeetsOnceAndNobodyPlaysTwiceRunning(t *testing.T) {
	p, met := start(protocol.RoundRobin, numbered(8)...), map[string]bool{}
	for last := [2]int{-1, -1}; p.Current != nil; {
		if len(met) < 20 && (slices.Contains(last[:], p.Current[0]) || slices.Contains(last[:], p.Current[1])) {
			t.Errorf("%v follows %v", *p.Current, last)
		}
		last = *p.Current
		met[p.win(0)] = true
	}
	if len(met) != 28 || len(p.Results) != 28 || !slices.Equal(p.Describe().Champions, []int{0}) {
		t.Errorf("%d pairs met in %d matches, and %v won", len(met), len(p.Results), p.Describe().Champions)
	}
}

func TestTheWinnerStaysOnAndALateArrivalJoinsTheQueue(t *testing.T) {
	p := start(protocol.WinnerStays, "Ada", "Bo", "Cy")
	played := []string{p.win(1)}
	_ = p.Add("Di")
	played = append(played, p.win(0), p.win(1), p.win(0), p.win(0))
	if got, want := strings.Join(played, " "), "Ada-Bo Bo-Cy Bo-Ada Ada-Di Ada-Cy"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestInAKnockOutALateArrivalTakesAByeAndOneWhoLeavesGivesAWalkover(t *testing.T) {
	p := start(protocol.KnockOut, "Ada", "Bo", "Cy", "Di", "Ed", "Flo")
	played := []string{p.win(0)}
	_ = p.Add("Gus")
	_ = p.Remove(0)
	for p.CallNext(noon); p.Current != nil; {
		played = append(played, p.win(1))
	}
	if got, want := strings.Join(played, " "), "Ada-Bo Cy-Di Ed-Gus Gus-Flo Di-Flo"; got != want || !strings.Contains(p.CSV(), "walkover,Ada,Di,Di") {
		t.Errorf("got %s, want %s, in\n%s", got, want, p.CSV())
	}
}

func TestUndoingAKnockOutResultUndoesOnlyWhatFollowedFromIt(t *testing.T) {
	p := start(protocol.KnockOut, "Ada", "Bo", "Cy", "Di")
	for p.Current != nil {
		p.win(0)
	}
	_ = p.Undo(p.Results[0].ID)
	if got := p.win(1) + " " + p.win(0); got != "Ada-Bo Bo-Cy" || len(p.Results) != 3 || p.Current != nil {
		t.Errorf("played %s, and has %v", got, p.Results)
	}
}

func TestTwoGuestsOfOneNameAreToldApartAndANameIsTextInTheCSV(t *testing.T) {
	p := start(protocol.RoundRobin, "=Ada", "=ada")
	if p.win(1); !strings.Contains(p.CSV(), ",'=Ada,'=ada 2,'=ada 2,") {
		t.Errorf("got\n%s", p.CSV())
	}
}

func TestAPartyStaysPlayableWhateverItsHostDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		mode := rapid.SampledFrom([]protocol.PartyMode{protocol.KnockOut, protocol.RoundRobin, protocol.WinnerStays}).Draw(t, "mode")
		p := start(mode, numbered(rapid.IntRange(0, 9).Draw(t, "guests"))...)
		t.Repeat(map[string]func(*rapid.T){
			"add":    func(t *rapid.T) { _ = p.Add(rapid.SampledFrom(numbered(12)).Draw(t, "name")) },
			"remove": func(t *rapid.T) { _ = p.Remove(rapid.IntRange(-1, 12).Draw(t, "guest")) },
			"undo":   func(t *rapid.T) { _ = p.Undo(rapid.IntRange(0, p.LastID).Draw(t, "result")) },
			"play": func(t *rapid.T) {
				if p.Current != nil {
					p.Record(protocol.PartyResult{Winner: rapid.SampledFrom(append(p.Current[:], protocol.NoGuest)).Draw(t, "winner")})
				}
			},
			"": func(t *rapid.T) {
				p.CallNext(noon)
				if c := p.Current; c != nil && (c[0] == c[1] || p.Guests[c[0]].Left || p.Guests[c[1]].Left || p.Describe().Matches[0] != *c) {
					t.Fatalf("called %v of %v", *c, p.Guests)
				}
				stored, _ := json.Marshal(p)
				if p = new(Party); json.Unmarshal(stored, p) != nil {
					t.Fatalf("cannot read %s", stored)
				}
			},
		})
		if mode == protocol.WinnerStays {
			return
		}
		for p.Current != nil && len(p.Results) < maxResults/2 {
			p.win(0)
		}
		d := p.Describe()
		if len(d.Matches) > 0 || slices.ContainsFunc(d.Champions, func(guest int) bool { return guest < 0 }) {
			t.Fatalf("it did not end well: %+v", d)
		}
		for _, row := range d.Table {
			if mode == protocol.KnockOut && len(p.Guests) > 1 && (row.Losses > 1 || row.Losses == 0 && row.Guest != d.Champions[0]) {
				t.Fatalf("%+v, though %v won", row, d.Champions)
			}
		}
	})
}
