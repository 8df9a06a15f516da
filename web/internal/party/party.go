// Package party decides who plays whom in a tournament. The matches to come follow from the list of
// guests and the results alone, so any result can be undone.
package party

import (
	"fmt"
	"slices"
	"time"

	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/records"
)

// maxResults is more than the longest round robin has. It ends a party of winner-stays-on.
const maxResults = 2500

// The endings of a match that was not played.
const (
	awarded  = "awarded"
	walkover = "walkover"
)

// A Party is plain data that can be stored as JSON.
type Party struct {
	Mode    protocol.PartyMode     `json:"mode"`
	Host    string                 `json:"host"` // the key of the host's token
	Started bool                   `json:"started,omitempty"`
	Guests  []Guest                `json:"guests"`
	Results []protocol.PartyResult `json:"results"`
	// Current is the match that has been called. A late arrival does not change it.
	Current *[2]int   `json:"current,omitempty"`
	LastID  int       `json:"last_id,omitempty"` // of a result
	Changed time.Time `json:"changed"`
}

// A Guest is someone on the list.
type Guest struct {
	Name string `json:"name"`
	Key  string `json:"key,omitempty"` // of their phone's token
	Left bool   `json:"left,omitempty"`
	// Late is set for a guest who came after the first result: it is the party's LastID then, and
	// Round is the round of a knock-out that was being played.
	Late  int `json:"late,omitempty"`
	Round int `json:"round,omitempty"`
}

// New returns a party that has not started.
func New(choice protocol.NewParty, host string) (*Party, *protocol.Error) {
	if !slices.Contains([]protocol.PartyMode{protocol.KnockOut, protocol.RoundRobin, protocol.WinnerStays}, choice.Mode) {
		return nil, protocol.Errorf(protocol.BadSettings, "there is no party mode %.32q: choose knockout, round_robin or winner_stays", choice.Mode)
	}
	p := &Party{Mode: choice.Mode, Host: host}
	return p, p.Add(choice.Names...)
}

// Clone returns a copy that can be changed.
func (p *Party) Clone() *Party {
	clone := *p
	clone.Guests, clone.Results = slices.Clone(p.Guests), slices.Clone(p.Results)
	return &clone
}

func (p *Party) find(name string) int {
	return slices.IndexFunc(p.Guests, func(g Guest) bool { return records.NameKey(g.Name) == records.NameKey(name) })
}

// GuestWith returns the guest whose phone has a key, or protocol.NoGuest.
func (p *Party) GuestWith(key string) int {
	return slices.IndexFunc(p.Guests, func(g Guest) bool { return g.Key == key && key != "" })
}

// Add puts names on the list. One who has left comes back, and a second person of one name gets a number.
func (p *Party) Add(names ...string) *protocol.Error {
	for _, name := range names {
		switch i := p.find(name); {
		case name == "":
		case i >= 0 && p.Guests[i].Left:
			p.Guests[i].Left = false
		case len(p.Guests) == protocol.MaxGuests:
			return protocol.Errorf(protocol.RoomFull, "a party has at most %d guests", protocol.MaxGuests)
		default:
			guest := Guest{Name: name}
			for n := 2; p.find(guest.Name) >= 0; n++ {
				guest.Name = fmt.Sprintf("%.*s %d", protocol.MaxNameLength-3, name, n)
			}
			p.enter(guest)
		}
	}
	return nil
}

// enter adds a guest. In a knock-out that is in the first round where they disturb no match that has been called.
func (p *Party) enter(guest Guest) {
	if len(p.Results) > 0 {
		guest.Late, guest.Round = p.LastID, currentRound(p.bracket())
	}
	p.Guests = append(p.Guests, guest)
	for added := &p.Guests[len(p.Guests)-1]; p.Mode == protocol.KnockOut && !p.keepsCalledMatches() && added.Round < protocol.MaxGuests; added.Round++ {
		added.Late = max(p.LastID, 1)
	}
}

func (p *Party) keepsCalledMatches() bool {
	pairings := slices.Concat(p.bracket()...)
	lost := slices.ContainsFunc(p.Results, func(r protocol.PartyResult) bool { return !hasMatch(pairings, r.Guests) })
	return !lost && (p.Current == nil || hasMatch(pairings, *p.Current))
}

func hasMatch(pairings []protocol.Pairing, guests [2]int) bool {
	return slices.ContainsFunc(pairings, func(b protocol.Pairing) bool { return b.Guests == guests })
}

// Claim gives a name to the phone that has a key.
func (p *Party) Claim(name, key string) *protocol.Error {
	switch i := p.find(name); {
	case name == "":
		return protocol.Errorf(protocol.BadName, "a guest needs a name")
	case p.GuestWith(key) >= 0:
		return protocol.Errorf(protocol.NotNow, "you are in the party already")
	case i >= 0 && p.Guests[i].Key != "":
		return protocol.Errorf(protocol.NameTaken, "someone else has that name: choose another, or ask the host to remove them")
	case i < 0 || p.Guests[i].Left:
		if err := p.Add(name); err != nil {
			return err
		}
	}
	p.Guests[p.find(name)].Key = key
	return nil
}

// Remove takes a guest out of the matches to come. Their results stand.
func (p *Party) Remove(guest int) *protocol.Error {
	if guest < 0 || guest >= len(p.Guests) {
		return protocol.Errorf(protocol.NotFound, "there is no guest %d", guest)
	}
	p.Guests[guest].Left, p.Guests[guest].Key = true, ""
	if p.Current != nil && slices.Contains(p.Current[:], guest) {
		p.Current = nil
	}
	if len(p.Results) == 0 && (p.Current == nil || guest > max(p.Current[0], p.Current[1])) {
		p.Guests = slices.Delete(p.Guests, guest, guest+1) // nothing refers to this number or a higher one
	}
	return nil
}

// Record adds the result of the current match.
func (p *Party) Record(r protocol.PartyResult) {
	p.LastID++
	r.ID, r.Guests = p.LastID, *p.Current
	p.Results, p.Current = append(p.Results, r), nil
}

// Award gives the current match to one of its guests.
func (p *Party) Award(guest int, now time.Time) *protocol.Error {
	if p.Current == nil || !slices.Contains(p.Current[:], guest) {
		return protocol.Errorf(protocol.NotNow, "that guest is not in the current match")
	}
	p.Record(protocol.PartyResult{Winner: guest, Ending: awarded, Finished: now})
	return nil
}

// Undo removes a result, and calls that match again. In a knock-out the results that followed from it go too.
func (p *Party) Undo(id int) *protocol.Error {
	i := slices.IndexFunc(p.Results, func(r protocol.PartyResult) bool { return r.ID == id })
	if i < 0 {
		return protocol.Errorf(protocol.NotFound, "there is no result %d", id)
	}
	guests := p.Results[i].Guests
	p.Results, p.Current = slices.Delete(p.Results, i, i+1), nil
	if p.Mode == protocol.KnockOut {
		pairings := slices.Concat(p.bracket()...)
		p.Results = slices.DeleteFunc(p.Results, func(r protocol.PartyResult) bool { return !hasMatch(pairings, r.Guests) })
	}
	if !p.Guests[guests[0]].Left && !p.Guests[guests[1]].Left && (p.Mode != protocol.KnockOut || slices.Contains(p.openPairings(), guests)) {
		p.Current = &guests
	}
	return nil
}

// CallNext sets Current, if it is not set and a match is left. It must follow every change.
func (p *Party) CallNext(now time.Time) {
	for p.Changed = now; p.Started && p.Current == nil; {
		next := p.upcoming(1)
		if len(next) == 0 {
			return
		}
		p.Current = &next[0]
		if gone := slices.IndexFunc(next[0][:], func(guest int) bool { return p.Guests[guest].Left }); gone >= 0 {
			p.Record(protocol.PartyResult{Winner: next[0][1-gone], Ending: walkover, Finished: now})
		}
	}
}
