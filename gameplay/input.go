package gameplay

import (
	"errors"
	"time"
)

// None is the move of a player who made none, and the state of eyes that cannot be seen.
const None = "none"

// Hold is the most network delay that the server corrects for, and so how long a race is kept open
// for the input of a player on a slower link. A client that fakes its clock gains no more than that.
const Hold = 300 * time.Millisecond

// MaxLag is how long before an input reaches its match it can have been captured: the network's
// delay, and a tenth of a second more for recognising the frame.
const MaxLag = Hold + 100*time.Millisecond

// Why an input is refused. A refused input changes nothing and is not logged.
var (
	// ErrOver refuses anything after the end.
	ErrOver = errors.New("the match is over")
	// ErrNotNow refuses an input that is early, late or repeated, as is normal in live play.
	ErrNotNow = errors.New("not now")
	// ErrIllegal refuses what the rules do not allow, such as an unknown move or a taken square.
	ErrIllegal = errors.New("not allowed")
)

// Kind says what an [Input] is.
type Kind string

// What players send.
const (
	// Move is a gesture or a button.
	Move Kind = "move"
	// Eyes reports one frame's eyes in Input.Move: "open", "blink" or [None]. It must come from
	// the recogniser, never from a player's own word.
	Eyes Kind = "eyes"
)

// What the owner of a match sends.
const (
	// Pause stops play and voids the round in flight.
	Pause Kind = "pause"
	// Resume starts that round again.
	Resume Kind = "resume"
	// Forfeit loses the match for Input.Seat.
	Forfeit Kind = "forfeit"
	// Stop ends the match with the score as it stands, as when a recording runs out.
	Stop Kind = "stop"
	// CameraOn and CameraOff change Options.Cameras for Input.Seat. If that changes the pace, the
	// round in flight starts again.
	CameraOn  Kind = "camera_on"
	CameraOff Kind = "camera_off"
)

// What a match and its host log for themselves.
const (
	shuffle Kind = "shuffle"
	tick    Kind = "tick" // the clock alone changed the match
)

// Input is one thing that happens to a match.
type Input struct {
	Kind Kind   `json:"kind"`
	Seat Seat   `json:"seat,omitempty"`
	Move string `json:"move,omitempty"`
	// At is when the input arrived. A time in the match's past is taken as now.
	At time.Duration `json:"at_ns"`
	// Captured is when the player acted, at most [MaxLag] earlier. Zero means At.
	Captured time.Duration `json:"captured_ns,omitempty"`
	// Hint is a sentence for the player on why the move is [None], and HintCode is its code.
	Hint     string `json:"hint,omitempty"`
	HintCode string `json:"hint_code,omitempty"`
	// Late says that a player at a shared camera made or changed a throw after the other's was shown.
	Late bool `json:"late,omitempty"`
	// Nonce seals a move of Kool A.I.
	Nonce string `json:"nonce,omitempty"`
	// Order is the outcome of a shuffle.
	Order []byte `json:"order,omitempty"`
}

// bounded returns the input as it counts when it arrives at now.
func (in Input) bounded(now time.Duration) Input {
	in.At = now
	switch {
	case in.Kind != Move && in.Kind != Eyes:
		in.Captured = 0
	case in.Captured == 0:
		in.Captured = now
	default:
		in.Captured = min(max(in.Captured, now-MaxLag, 1), now)
	}
	return in
}
