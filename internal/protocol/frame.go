package protocol

import (
	"encoding/binary"
	"math"
)

// A Kind says what a binary message holds.
type Kind byte

// The kinds of binary message.
const (
	Camera   Kind = 1 // a JPEG to be recognised
	Relay    Kind = 2 // a JPEG to be shown to the other player
	Observed Kind = 3 // what the client's own networks found in a frame
)

const headerBytes = 1 + 8

// A Frame is a binary message: a kind, a big-endian float64 capture time, and a body.
type Frame struct {
	Kind Kind
	Time Millis // on any steady clock of the sender's
	Body []byte
}

// Bytes encodes f.
func (f Frame) Bytes() []byte {
	data := append(make([]byte, 0, headerBytes+len(f.Body)), byte(f.Kind))
	data = binary.BigEndian.AppendUint64(data, math.Float64bits(float64(f.Time)))
	return append(data, f.Body...)
}

// ParseFrame reads a binary message. The body shares data's memory. The error is an *Error.
func ParseFrame(data []byte) (Frame, error) {
	if len(data) <= headerBytes {
		return Frame{}, Errorf(BadFrame, "a frame is a kind byte, an 8-byte time and a JPEG, but this has %d bytes", len(data))
	}
	f := Frame{
		Kind: Kind(data[0]),
		Time: Millis(math.Float64frombits(binary.BigEndian.Uint64(data[1:]))),
		Body: data[headerBytes:],
	}
	switch {
	case f.Kind < Camera || f.Kind > Observed:
		return Frame{}, Errorf(BadFrame, "a frame starts with the byte 1, 2 or 3, not %d", f.Kind)
	case !f.Time.valid():
		return Frame{}, Errorf(BadFrame, "%g is no capture time (send milliseconds as a big-endian float64)", f.Time)
	case f.Kind == Relay && len(f.Body) > MaxRelayBytes:
		return Frame{}, Errorf(TooLarge, "a relayed picture has at most %d bytes", MaxRelayBytes)
	}
	return f, nil
}
