package protocol

import "time"

// PartyPrefix starts a party's link.
const PartyPrefix = "/p/"

// MaxGuests is the most people in a party.
const MaxGuests = 64

// NoGuest stands where a guest's number is wanted and there is none: for a bye, or a draw's winner.
// Undecided is for the winner of a match that is still to be played.
const (
	NoGuest   = -1
	Undecided = -2
)

// A PartyMode says who plays whom.
type PartyMode string

// The modes.
const (
	KnockOut    PartyMode = "knockout"
	RoundRobin  PartyMode = "round_robin"
	WinnerStays PartyMode = "winner_stays"
)

// A NewParty is what a host chooses besides the game.
type NewParty struct {
	Mode  PartyMode `json:"mode"`
	Names []string  `json:"names,omitempty"`
}

// A PartyAction changes a party. All but claim, and remove of oneself, are for the host.
type PartyAction string

// The actions.
const (
	AddGuests   PartyAction = "add"    // names; one who has left comes back
	ClaimGuest  PartyAction = "claim"  // this socket plays as the one in names, who is added if need be
	RemoveGuest PartyAction = "remove" // number is the guest's
	StartParty  PartyAction = "start"
	AwardMatch  PartyAction = "award" // the current match, to the guest of that number
	UndoResult  PartyAction = "undo"  // number is the result's id
	ExportParty PartyAction = "export"
	DeleteParty PartyAction = "delete"
)

// A Party is a room's tournament. Guests are numbered from 0, in the order of the list.
type Party struct {
	Mode    PartyMode `json:"mode"`
	Started bool      `json:"started"`
	Guests  []Guest   `json:"guests"`
	// Matches are the current one and the next few, if they are known. None are left at the end.
	Matches [][2]int `json:"matches"`
	// Bracket has a knock-out's rounds.
	Bracket [][]Pairing `json:"bracket,omitempty"`
	// Table has every guest, the best first.
	Table []Standing `json:"table"`
	// Champions are those who have won, once no match is left.
	Champions []int `json:"champions,omitempty"`

	Host    bool          `json:"host,omitempty"`    // this socket is the host's
	You     int           `json:"you"`               // this socket's guest, or -1
	Results []PartyResult `json:"results,omitempty"` // for the host, oldest first
}

// A Guest is someone on a party's list.
type Guest struct {
	Name    string `json:"name"`
	Left    bool   `json:"left,omitempty"`
	Claimed bool   `json:"claimed,omitempty"` // by a phone
}

// A Pairing is one place in a bracket. -1 is a bye, and -2 is not yet known.
type Pairing struct {
	Guests [2]int `json:"guests"`
	Winner int    `json:"winner"`
}

// A Standing counts one guest's matches.
type Standing struct {
	Guest  int `json:"guest"`
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
	Best   int `json:"best"` // the most points in one match
}

// A PartyResult is a finished match. Rounds and points are in the order of the guests.
type PartyResult struct {
	ID       int       `json:"id"`
	Guests   [2]int    `json:"guests"`
	Winner   int       `json:"winner"` // a guest, or -1 for a draw
	Rounds   [2]int    `json:"rounds"`
	Points   [2]int    `json:"points"`
	Game     string    `json:"game,omitempty"`
	Ending   string    `json:"ending"` // as a match's, or awarded, or walkover
	Finished time.Time `json:"finished"`
}
