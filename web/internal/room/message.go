// Package room runs matches between whoever enters a room.
//
// A room is one goroutine. It knows its members only by name and speaks to them only in [Request]
// and [Notice] values, which can cross a network, and it can be rebuilt from its [Journal]. So the
// same code serves one machine and a cluster.
package room

import (
	"encoding/json"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
)

// A Kind says what a Request asks.
type Kind string

// The kinds of request. Each names the fields that it uses.
const (
	Enter    Kind = "enter"    // Join to Again, and On for the camera
	Drop     Kind = "drop"     // the member's socket is gone
	Leave    Kind = "leave"    // the member gives up the seat
	Ready    Kind = "ready"    // for a match, a rematch or to carry on
	Press    Kind = "press"    // Input: a move that the member names
	Show     Kind = "show"     // Input: what the recogniser saw
	Camera   Kind = "camera"   // On
	Video    Kind = "video"    // On
	Signal   Kind = "signal"   // Data
	Relay    Kind = "relay"    // Picture
	Skeleton Kind = "skeleton" // Hands
	Change   Kind = "change"   // the settings in Join
	Rename   Kind = "rename"   // Names
	Party    Kind = "party"    // Action, Names and Number

	evict Kind = "evict" // from the Manager: close if still unattended, to make way for another room
)

// A Request is a message from a member to a room.
type Request struct {
	Room   string `json:"room"`
	Member string `json:"member"`
	Kind   Kind   `json:"kind"`

	Join    protocol.Join        `json:"join,omitzero"`
	Client  string               `json:"client,omitempty"` // the same for all members at one address
	Key     string               `json:"key,omitempty"`    // a hash of the seat's token
	Return  bool                 `json:"return,omitempty"` // only the seat that has Key will do
	Since   int64                `json:"since,omitempty"`  // when the member asked to join, in Unix microseconds
	Again   bool                 `json:"again,omitempty"`  // the member is following its room, not joining again
	On      bool                 `json:"on,omitempty"`
	Input   gameplay.Input       `json:"input,omitzero"` // its Seat counts only at a shared screen
	Data    json.RawMessage      `json:"data,omitempty"`
	Picture []byte               `json:"picture,omitempty"`
	Hands   []protocol.Hand      `json:"hands,omitempty"`
	Names   []string             `json:"names,omitempty"`
	Action  protocol.PartyAction `json:"action,omitempty"`
	Number  int                  `json:"number,omitempty"`

	arrived time.Time
}

// A Notice is a message from a room to a member.
type Notice struct {
	Event   *protocol.Event   `json:"event,omitempty"`
	Prompts []gameplay.Prompt `json:"prompts,omitempty"` // with a view: what the camera is to watch for, from left to right
	Picture []byte            `json:"picture,omitempty"` // the other player's, as a whole binary message
	Out     bool              `json:"out,omitempty"`     // the member is no longer in the room
	Goto    string            `json:"goto,omitempty"`    // with Out: the room in which a stranger waits
	Moved   bool              `json:"moved,omitempty"`   // the room is no longer here, and must be entered again
}

// Refusal is the notice that puts a member out.
func Refusal(err *protocol.Error) Notice {
	return Notice{Event: &protocol.Event{Type: protocol.TypeError, Error: err}, Out: true}
}
