// Package protocol defines what the server and its clients say to each other. docs/protocol.md is
// the same for readers of other languages. After a change here, run scripts/generate.
//
// Within a version fields and message types may be added, so a client ignores what it does not know.
package protocol

import (
	"math"
	"time"
)

// Version is the number in the routes' /v1/ prefix.
const Version = 1

// The routes of the two websockets, and the prefix of a room's link.
const (
	PlayPath   = "/v1/play"
	StreamPath = "/v1/stream"
	RoomPrefix = "/r/"
)

// The limits that a client must keep to.
const (
	MaxTextBytes     = 32 << 10  // a JSON message; the largest is a WebRTC offer
	MaxFrameBytes    = 512 << 10 // a binary message
	MaxRelayBytes    = 24 << 10  // a picture for the other player
	MaxFrameRate     = 60        // camera frames a second
	MaxRelayRate     = 15        // relayed pictures a second
	MaxMessageRate   = 30        // JSON messages a second, sustained
	MaxNameLength    = 24        // characters in a player's name
	MaxRoomLength    = 64        // characters in a room's name
	MaxSpectators    = 16        // in one room
	ReconnectTimeout = 30 * time.Second
)

// A Place is where the arcade's frames are perceived.
type Place string

// The places.
const (
	Anywhere  Place = "auto" // in the browser if it is fast enough, else on the server
	InBrowser Place = "browser"
	OnServer  Place = "server"
)

// A Config is what a page needs to know of its server.
type Config struct {
	Protocol      int         `json:"protocol"`
	Version       string      `json:"version"`
	Strangers     bool        `json:"strangers"`
	ICEServers    []ICEServer `json:"ice_servers"` // those that need no credential
	Recognize     Place       `json:"recognize"`
	MaxNameLength int         `json:"max_name_length"`
	PublicURL     string      `json:"public_url,omitempty"`
}

// Millis is a time or a duration in milliseconds, the unit of a browser's clock.
type Millis float64

// ToMillis converts d.
func ToMillis(d time.Duration) Millis { return Millis(d.Microseconds()) / 1000 }

// Duration converts m back.
func (m Millis) Duration() time.Duration {
	return time.Duration(math.Round(float64(m)*1000)) * time.Microsecond
}

// maxMillis leaves room for a clock that counts from 1970, and keeps Duration from overflowing.
const maxMillis = 4e12

func (m Millis) valid() bool { return m >= 0 && m <= maxMillis }
