package protocol

import (
	"cmp"
	"encoding/json"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Type says what kind of JSON message it is.
type Type string

// The types that a client sends.
const (
	TypeJoin     Type = "join"
	TypeLeave    Type = "leave"
	TypeReady    Type = "ready"
	TypeMove     Type = "move"
	TypeCamera   Type = "camera"
	TypeVideo    Type = "video"
	TypeSignal   Type = "signal" // the server sends it too
	TypePing     Type = "ping"
	TypeSettings Type = "settings"
	TypeRename   Type = "rename"
	TypeParty    Type = "party" // the server sends it too
)

// A Request is a JSON message from a client. Each field is for the types in its "in" tag.
type Request struct {
	Type     Type `json:"type"`
	Join     `in:"join"`
	Move     string          `json:"move,omitempty" in:"move"`
	Second   bool            `json:"second,omitempty" in:"move"`    // the move is by the second person at the screen
	Time     Millis          `json:"time,omitempty" in:"move ping"` // on the client's clock, as in a Frame
	On       bool            `json:"on,omitempty" in:"camera video"`
	Observes bool            `json:"observes,omitempty" in:"camera"` // the client will send observations, so it needs no place among the cameras
	Data     json.RawMessage `json:"data,omitempty" in:"signal"`
	Change   *Settings       `json:"settings,omitempty" in:"settings"` // for the room's next match
	Names    []string        `json:"names,omitempty" in:"rename party"`
	Action   PartyAction     `json:"action,omitempty" in:"party"`
	Number   int             `json:"number,omitempty" in:"party"`
}

// An Opponent is whom a player asks to play.
type Opponent string

// The opponents.
const (
	AI       Opponent = "ai"
	Friend   Opponent = "friend"
	Stranger Opponent = "stranger"
	Local    Opponent = "local" // a second person at the same screen
)

// Settings are what the maker of a room chooses. An empty field is the game's default.
type Settings struct {
	Game   string `json:"game,omitempty"`
	Level  string `json:"level,omitempty"`
	Format string `json:"format,omitempty"`
	Pace   string `json:"pace,omitempty"`
}

// Join asks for a seat.
type Join struct {
	Settings
	Opponent   Opponent `json:"opponent,omitempty"` // by default Friend with a Room, else AI
	Room       string   `json:"room,omitempty"`
	Token      string   `json:"token,omitempty"` // with Room, takes back a seat
	Name       string   `json:"name,omitempty"`
	SecondName string   `json:"second_name,omitempty"` // of the second person at the screen
	// IfAway, with a Token, takes the seat only if no other socket is in it.
	IfAway bool `json:"if_away,omitempty"`
	// Practice says that the moves come from a script or a recording, so no match sets a high score.
	Practice bool `json:"practice,omitempty"`
	// Party makes a new party, and its host of you. The opponent is Local for one camera, or Friend for phones.
	Party *NewParty `json:"party,omitempty"`
}

// ParseRequest reads and checks a client's JSON message. Its error is an *Error.
func ParseRequest(data []byte) (Request, error) {
	var r Request
	if err := json.Unmarshal(data, &r); err != nil {
		return r, Errorf(BadMessage, "not a JSON message of protocol %d: %v", Version, err)
	}
	if !r.Time.valid() {
		return r, Errorf(BadMessage, "%g is not a time in milliseconds", r.Time)
	}
	switch r.Type {
	case TypeJoin:
		err := r.normalize()
		return r, err
	case TypeRename, TypeParty:
		return r, normalizeNames(r.Names)
	case TypeSettings:
		r.Change = cmp.Or(r.Change, new(Settings))
		return r, nil
	case TypeLeave, TypeReady, TypeMove, TypeCamera, TypeVideo, TypeSignal, TypePing:
		return r, nil
	}
	return r, Errorf(BadMessage, "unknown message type %.32q", r.Type)
}

// normalizeNames removes needless spaces from the names, and checks them.
func normalizeNames(names []string) error {
	if len(names) > MaxGuests {
		return Errorf(RoomFull, "a party has at most %d guests", MaxGuests)
	}
	for i, name := range names {
		names[i] = strings.Join(strings.Fields(name), " ")
		if err := CheckName(names[i]); err != nil {
			return err
		}
	}
	return nil
}

// normalize fills in j's defaults and checks what needs no knowledge of the games.
func (j *Join) normalize() error {
	names := []string{j.Name, j.SecondName}
	if err := normalizeNames(names); err != nil {
		return err
	}
	switch j.Name, j.SecondName = names[0], names[1]; {
	case j.Party != nil && (j.Room != "" || j.Token != "" || j.Opponent != Local && j.Opponent != Friend):
		return Errorf(BadSettings, "a new party has no room yet, and its opponent is local or friend")
	case j.Party != nil:
		return normalizeNames(j.Party.Names)
	case j.Room != "":
		if j.Token == "" && j.Opponent != "" && j.Opponent != Friend {
			return Errorf(BadSettings, "a named room is for playing a friend, not %.32q", j.Opponent)
		}
		j.Opponent = Friend
		return CheckRoom(j.Room)
	case j.Token != "":
		return Errorf(BadRoom, "a token needs the name of its room")
	case j.Opponent == "":
		j.Opponent = AI
	case j.Opponent != AI && j.Opponent != Friend && j.Opponent != Stranger && j.Opponent != Local:
		return Errorf(BadSettings, "unknown opponent %.32q (choose ai, friend, stranger or local)", j.Opponent)
	}
	return nil
}

// CheckRoom says what is wrong with name as a room's name, if anything.
func CheckRoom(name string) error {
	odd := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !strings.ContainsRune("-_. ", r)
	}
	if name == "" || utf8.RuneCountInString(name) > MaxRoomLength || strings.ContainsFunc(name, odd) {
		return Errorf(BadRoom, "a room's name is 1 to %d letters, digits, spaces, dots, hyphens and underscores", MaxRoomLength)
	}
	return nil
}
