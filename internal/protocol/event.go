package protocol

import "encoding/json"

// The types that only the server sends.
const (
	TypeJoined   Type = "joined"
	TypeSeeking  Type = "seeking"
	TypeLeft     Type = "left"
	TypeRoom     Type = "room"
	TypeView     Type = "view"
	TypeReading  Type = "reading"
	TypeGesture  Type = "gesture"
	TypeSkeleton Type = "skeleton"
	TypeExport   Type = "export"
	TypePong     Type = "pong"
	TypeError    Type = "error"
)

// An Event is a JSON message from the server. Each field is for the types in its "in" tag.
type Event struct {
	Type     Type            `json:"type"`
	Joined   *Joined         `json:"joined,omitempty" in:"joined"`
	Room     *Room           `json:"room,omitempty" in:"room"`
	View     json.RawMessage `json:"view,omitempty" in:"view" holds:"gameplay.View"` // the game's view for this seat
	Reading  *Reading        `json:"reading,omitempty" in:"reading"`
	Gesture  *Gesture        `json:"gesture,omitempty" in:"gesture"`
	Skeleton *Skeleton       `json:"skeleton,omitempty" in:"skeleton"`
	Error    *Error          `json:"error,omitempty" in:"error"`
	Party    *Party          `json:"party,omitempty" in:"party"`
	CSV      string          `json:"csv,omitempty" in:"export"` // a party's results

	Now  Millis          `json:"now,omitempty" in:"view"`    // the match's clock when it was sent
	Veil bool            `json:"veil,omitempty" in:"view"`   // video must be withheld until a view without it
	Time Millis          `json:"time,omitempty" in:"pong"`   // the ping's
	Data json.RawMessage `json:"data,omitempty" in:"signal"` // the other player's
}

// Spectator is the seat of someone who only watches.
const Spectator = -1

// Joined gives a client its place in a room.
type Joined struct {
	Room  string `json:"room"`
	Seat  int    `json:"seat"`            // 0, 1 or Spectator
	Token string `json:"token,omitempty"` // the secret that takes the seat back
	// Party says that the seat changes, each time with a new joined, and that everyone has a token.
	Party bool `json:"party,omitempty"`
}

// A Phase is what a room is doing.
type Phase string

// The phases of a room.
const (
	Waiting Phase = "waiting" // for a second player, or for both to be ready
	Playing Phase = "playing"
	Paused  Phase = "paused" // a player or the cluster is away
	Over    Phase = "over"   // a rematch starts when both are ready
)

// A Room is everything about a room but its match. It is sent whole whenever it changes.
type Room struct {
	Name string `json:"name"`
	Settings
	Opponent   Opponent   `json:"opponent"`
	Phase      Phase      `json:"phase"`
	Party      bool       `json:"party,omitempty"` // the room is a party's, and chooses who sits
	Match      int        `json:"match"`           // how many matches have begun here
	Players    [2]*Player `json:"players"`         // nil for an empty seat
	Spectators int        `json:"spectators"`
	Video      bool       `json:"video"`                // the players may see each other
	Link       int        `json:"link"`                 // changes when the WebRTC link must be made again
	ForfeitIn  Millis     `json:"forfeit_in,omitempty"` // while a player is away
	// ICEServers are sent to the two players alone, while Video is true.
	ICEServers []ICEServer `json:"ice_servers,omitempty"`
}

// An ICEServer is a STUN or TURN server, in the form that a browser's RTCPeerConnection takes.
type ICEServer struct {
	URL        string `json:"urls"`
	Username   string `json:"username,omitempty"`
	Credential string `json:"credential,omitempty"`
}

// A Player is whoever holds a seat.
type Player struct {
	Name    string `json:"name"`
	AI      bool   `json:"ai,omitempty"`
	Present bool   `json:"present"`
	Ready   bool   `json:"ready"`
	Camera  bool   `json:"camera"`
	Video   bool   `json:"video"` // agrees to video
}

// A Reading is what the server saw in one frame.
type Reading struct {
	Time     Millis  `json:"time"` // the frame's capture time, as the client gave it
	Label    string  `json:"label"`
	Score    float32 `json:"score"`
	Reason   string  `json:"reason,omitempty"`   // why the label is none
	Gesture  string  `json:"gesture,omitempty"`  // the steady gesture being held
	Hands    []Hand  `json:"hands"`              // the player's first
	Pointing bool    `json:"pointing,omitempty"` // the player's index finger alone is out
	Cursor   *Cursor `json:"cursor,omitempty"`
	Width    int     `json:"width"` // of the frame, in pixels
	Height   int     `json:"height"`
	FPS      int     `json:"fps"` // how many frames a second are worth sending now
	// Players, if two share the camera, are from left to right in the unmirrored frame.
	Players []PlayerReading `json:"players,omitempty"`
}

// A PlayerReading is what one of two people at a camera shows.
type PlayerReading struct {
	Label    string  `json:"label"`
	Score    float64 `json:"score"`
	Reason   string  `json:"reason,omitempty"`
	Hand     int     `json:"hand,omitempty"` // the id of the playing hand
	Gesture  string  `json:"gesture,omitempty"`
	Pointing bool    `json:"pointing,omitempty"`
}

// A Gesture is the start or the end of a steady gesture, a blink or a slap. Its times are on the client's clock.
type Gesture struct {
	Label  string  `json:"label"`
	Start  Millis  `json:"start"`
	End    *Millis `json:"end,omitempty"`    // only once it has ended
	Player *int    `json:"player,omitempty"` // of two, 0 for the left one
}

// A Hand is 21 joints as x and y from 0 to 1 across the unmirrored frame.
type Hand struct {
	ID        int          `json:"id"`              // stays with the hand while it is tracked
	Label     string       `json:"label,omitempty"` // left out of a skeleton
	Side      string       `json:"side"`
	Landmarks [][2]float32 `json:"landmarks"` // empty in the reading of an observation
	// Pixels, on the stream, are the joints as HTTP and the command line give them: x, y and z in pixels.
	Pixels [][3]float64 `json:"pixels,omitempty"`
}

// A Cursor is where a player points, from 0 to 1 across the board as the player sees it.
type Cursor struct {
	X      float32 `json:"x"`
	Y      float32 `json:"y"`
	Target string  `json:"target,omitempty"` // the move that holding still here makes
	Hold   float32 `json:"hold"`             // how much of the hold is done, from 0 to 1
}

// A Skeleton is the other player's hands.
type Skeleton struct {
	Hands []Hand `json:"hands"`
}
