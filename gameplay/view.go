package gameplay

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"math"
	"strconv"
	"time"
)

// View is all that one player, or a spectator, may know of a match. "You" is the viewer; a
// spectator looks over the shoulder of the [First] seat but is shown no secrets.
type View struct {
	Game  string       `json:"game"`
	Seat  Seat         `json:"seat"`
	Names Pair[string] `json:"names"`
	Phase Phase        `json:"phase"`
	// Count is 1 or 2 while [Counting].
	Count int `json:"count,omitempty"`
	// Round is the round in play, or the one being revealed. Rounds is the most there can be, or 0.
	Round  int `json:"round"`
	Rounds int `json:"rounds,omitempty"`
	// FirstTo is how many rounds win a match in which ties are played again, or 0.
	FirstTo int   `json:"first_to,omitempty"`
	Score   Score `json:"score"`
	// Health is set in a match that is lost by running out of it.
	Health *Pair[int] `json:"health,omitempty"`
	// Locked says who has made a secret move this round.
	Locked Pair[bool] `json:"locked,omitzero"`
	// Message says what is happening. Hint says why the viewer's last move did not count.
	Message string `json:"message,omitempty"`
	Hint    string `json:"hint,omitempty"`
	// Text, HintText and HabitText are Message, Hint and Habit as codes, if the game gives any.
	Text      Text `json:"text,omitempty"`
	HintText  Text `json:"hint_text,omitempty"`
	HabitText Text `json:"habit_text,omitempty"`
	// Commitment is the hash of the move that Kool A.I. has made for this round; see [Seal].
	Commitment string `json:"commitment,omitempty"`
	// Last is the latest finished round.
	Last *Round `json:"last,omitempty"`

	// Result, Ending, the points and Habit are set once the match is [Over].
	Result         Result `json:"result,omitempty"`
	Ending         Ending `json:"ending,omitempty"`
	Points         int    `json:"points,omitempty"`
	OpponentPoints int    `json:"opponent_points,omitempty"`
	Habit          string `json:"habit,omitempty"`

	Now Instant `json:"now"`
	// Deadline is when the phase runs out, if it does.
	Deadline Instant `json:"deadline,omitempty"`
	Ask      Ask     `json:"ask"`

	// Detail is what only this game has, as a value to encode in JSON. Sketch is the same in lines of text.
	Detail any    `json:"detail,omitempty"`
	Sketch string `json:"sketch,omitempty"`
}

// Prompt is the part of a view that tells a camera what to watch for.
type Prompt struct {
	Game  string `json:"game"`
	Seat  Seat   `json:"seat"`
	Phase Phase  `json:"phase"`
	Ask   Ask    `json:"ask"`
}

// Prompt returns what the view asks of its seat.
func (v View) Prompt() Prompt { return Prompt{v.Game, v.Seat, v.Phase, v.Ask} }

// Phase is the part of a round that a match is in.
type Phase string

// The phases.
const (
	Counting  Phase = "count"
	Playing   Phase = "play"
	Revealing Phase = "reveal" // of View.Last
	Retrying  Phase = "retry"  // a throw was unseen or late, and the round will be counted again
	Idle      Phase = "idle"   // paused for want of a player: Resume wakes it, and so does a move, which is played
	Paused    Phase = "paused" // by the owner
	Over      Phase = "over"
)

// Ask tells a seat what the match wants of it now.
type Ask struct {
	// Turn changes whenever the question is a new one.
	Turn  int   `json:"turn"`
	Watch Watch `json:"watch,omitempty"`
	// From and To are the window of [WatchWindow], in capture time.
	From Instant `json:"from,omitempty"`
	To   Instant `json:"to,omitempty"`
	// Move is what [WatchFling] sends.
	Move string `json:"move,omitempty"`
	// Grid is the number of cells along a side for [WatchPoint].
	Grid int `json:"grid,omitempty"`
	// Buttons are the moves that are legal now. They must not be modified.
	Buttons []string `json:"buttons,omitempty"`
	// Conceal says that this player's video and skeleton would give a move away.
	Conceal bool `json:"conceal,omitempty"`
}

// Watch is what to look for in a player's camera. The zero value is nothing.
type Watch string

// What a camera can be watched for.
const (
	// WatchWindow wants one [Move] once Ask.To has passed: the steady gesture of the window, or
	// [None] with a hint. It is announced from the start of the count.
	WatchWindow Watch = "window"
	// WatchGesture wants the next new steady gesture as a [Move].
	WatchGesture Watch = "gesture"
	// WatchEyes wants an [Eyes] input for every frame.
	WatchEyes Watch = "eyes"
	// WatchFling wants Ask.Move whenever a fist is flung open.
	WatchFling Watch = "fling"
	// WatchPoint wants the cell that is pointed at and held, from "1" at the top left, row by row.
	WatchPoint Watch = "point"
)

// Result is how a round or a match went for the viewer.
type Result string

// The results.
const (
	Win  Result = "win"
	Loss Result = "loss"
	Tie  Result = "tie"
)

// Ending is why a match is over.
type Ending string

// The endings.
const (
	PlayedOut Ending = "played"
	Forfeited Ending = "forfeit"
	Stopped   Ending = "stopped"
)

// Score counts the viewer's rounds.
type Score struct {
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Ties   int `json:"ties"`
}

// Round is a finished round as one seat saw it.
type Round struct {
	Number   int    `json:"round"`
	You      string `json:"you"`
	Opponent string `json:"opponent"`
	Result   Result `json:"result"`
	Message  string `json:"message,omitempty"`
	Text     Text   `json:"text,omitempty"` // the message as codes
	// Seal opens the commitment that Kool A.I. made for this round.
	Seal   *Seal `json:"seal,omitempty"`
	Detail any   `json:"detail,omitempty"`
}

// Seal proves that a move was chosen before the count.
type Seal struct {
	Move  string `json:"move"`
	Nonce string `json:"nonce"`
}

// Hash returns the commitment: the SHA-256 of "MOVE:NONCE", in lower-case hexadecimal.
func (s Seal) Hash() string {
	sum := sha256.Sum256([]byte(s.Move + ":" + s.Nonce))
	return hex.EncodeToString(sum[:])
}

// Pair is something that both players have, from the viewer's side.
type Pair[T any] struct {
	You      T `json:"you"`
	Opponent T `json:"opponent"`
}

// PairFor turns values that are indexed by seat to face a viewer.
func PairFor[T any](viewer Seat, bySeat [2]T) Pair[T] {
	you := viewer.side()
	return Pair[T]{bySeat[you], bySeat[you.Other()]}
}

// Side is one of the players, from the viewer's side. The zero value is neither.
type Side string

// The sides.
const (
	You      Side = "you"
	Opponent Side = "opponent"
)

// SideFor returns what a viewer calls a seat.
func SideFor(viewer, seat Seat) Side {
	switch seat {
	case Nobody:
		return ""
	case viewer.side():
		return You
	}
	return Opponent
}

// side returns the seat that a viewer calls "you".
func (s Seat) side() Seat { return max(s, First) }

func resultFor(viewer, winner Seat) Result {
	switch winner {
	case Nobody:
		return Tie
	case viewer.side():
		return Win
	}
	return Loss
}

// Instant is a time on the match's clock. In JSON it is a number of milliseconds.
type Instant time.Duration

// Duration returns the time since the match began.
func (i Instant) Duration() time.Duration { return time.Duration(i) }

// MarshalJSON implements [json.Marshaler].
func (i Instant) MarshalJSON() ([]byte, error) {
	return strconv.AppendInt(nil, i.Duration().Milliseconds(), 10), nil
}

// UnmarshalJSON implements [json.Unmarshaler].
func (i *Instant) UnmarshalJSON(data []byte) error {
	var ms float64
	if err := json.Unmarshal(data, &ms); err != nil {
		return err
	}
	*i = Instant(math.Round(ms * float64(time.Millisecond)))
	return nil
}
