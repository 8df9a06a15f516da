package protocol

import "fmt"

// A Code names a kind of refusal, for programs. The message beside it is for people.
type Code string

// The codes.
const (
	BadMessage    Code = "bad_message"
	BadName       Code = "bad_name"
	BadRoom       Code = "bad_room"
	BadSettings   Code = "bad_settings"
	BadFrame      Code = "bad_frame"
	BadMove       Code = "bad_move"
	BadModel      Code = "bad_model"
	NameTaken     Code = "name_taken"
	NotNow        Code = "not_now"
	NoRoom        Code = "no_room"
	WrongGame     Code = "wrong_game"
	NoSeat        Code = "no_seat"
	SeatLost      Code = "seat_lost"
	Replaced      Code = "replaced"
	RoomFull      Code = "room_full"
	ServerFull    Code = "server_full"
	CameraFull    Code = "camera_full"
	CameraNeeded  Code = "camera_needed"
	FramesNeeded  Code = "frames_needed"
	FramesRefused Code = "frames_refused"
	NoStrangers   Code = "no_strangers"
	TooLarge      Code = "too_large"
	TooFast       Code = "too_fast"
	Forbidden     Code = "forbidden"
	Unauthorized  Code = "unauthorized"
	NotFound      Code = "not_found"
	Unavailable   Code = "unavailable"
)

// An Error is a refusal, on a websocket or over HTTP.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
}

// Errorf makes an Error.
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string { return e.Message }
