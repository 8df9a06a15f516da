// Package report holds the JSON objects in which the command line and the HTTP API give out what
// was recognised. Fields may be added to them, but none may change.
package report

import (
	"math"
	"time"

	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/classify"
	"github.com/handplay/handplay/vision/hand"
)

// A Frame is what one picture, or one frame of a video, shows.
type Frame struct {
	Source string          `json:"source"`
	Time   float64         `json:"time"` // in seconds
	Label  string          `json:"label"`
	Score  float64         `json:"score"`
	Reason classify.Reason `json:"reason,omitempty"`
	Hands  []Hand          `json:"hands"`
	// Players, if there are two, are from left to right in the picture. The label above is the first one's.
	Players []protocol.PlayerReading `json:"players,omitempty"`
}

// A Hand is a hand in a Frame.
type Hand struct {
	ID        int                     `json:"id"` // stays with the hand while it is tracked
	Label     string                  `json:"label"`
	Side      hand.Side               `json:"side"`
	Score     float64                 `json:"score"`
	Landmarks [hand.Joints][3]float64 `json:"landmarks"` // x, y and z in pixels
}

// An Event is a steady gesture or a blink.
type Event struct {
	Source string  `json:"source"`
	Label  string  `json:"label"`
	Start  float64 `json:"start"` // in seconds
	End    float64 `json:"end"`
	Player *int    `json:"player,omitempty"` // of two, 0 for the left one
}

// NewFrame describes a reading.
func NewFrame(source string, r vision.Reading) Frame {
	f := Frame{source, seconds(r.Time), r.Label, round(r.Score, 4), r.Reason, make([]Hand, len(r.Hands)), players(r)}
	for i, h := range r.Hands {
		f.Hands[i] = Hand{h.ID, h.Label, h.Side, round(h.Score, 4), [hand.Joints][3]float64(pixels(&h))}
	}
	return f
}

func pixels(h *hand.Hand) [][3]float64 {
	joints := make([][3]float64, hand.Joints)
	for joint, p := range h.Landmarks {
		joints[joint] = [3]float64{round(p.X, 2), round(p.Y, 2), round(p.Z, 2)}
	}
	return joints
}

// A Detail says which forms of the landmarks a websocket's reading has.
type Detail int

// Each detail includes those before it.
const (
	NoLandmarks Detail = iota
	Shares             // of the frame's sides; four decimals are finer than a pixel
	Pixels
)

// NewReading describes a reading as the websockets do.
func NewReading(r vision.Reading, detail Detail) protocol.Reading {
	share := func(v float32, of int) float32 { return float32(round(v/float32(of), 4)) }
	hands := make([]protocol.Hand, len(r.Hands))
	for i, h := range r.Hands {
		hands[i] = protocol.Hand{ID: h.ID, Label: h.Label, Side: string(h.Side), Landmarks: [][2]float32{}}
		if detail >= Shares {
			for _, p := range h.Landmarks {
				hands[i].Landmarks = append(hands[i].Landmarks, [2]float32{share(p.X, r.Width), share(p.Y, r.Height)})
			}
		}
		if detail >= Pixels {
			hands[i].Pixels = pixels(&r.Hands[i])
		}
	}
	return protocol.Reading{Label: r.Label, Score: r.Score, Reason: string(r.Reason), Hands: hands, Width: r.Width, Height: r.Height, Players: players(r)}
}

func players(r vision.Reading) (all []protocol.PlayerReading) {
	for _, each := range r.Players {
		p := protocol.PlayerReading{Label: each.Label, Score: round(each.Score, 4), Reason: string(each.Reason)}
		if len(each.Hands) > 0 {
			p.Hand = each.Hands[0].ID
		}
		all = append(all, p)
	}
	return all
}

// NewEvent describes a gesture, by one of a number of players.
func NewEvent(source string, g vision.Gesture, player, players int) Event {
	e := Event{Source: source, Label: g.Label, Start: seconds(g.Start), End: seconds(g.End)}
	if players > 1 {
		e.Player = &player
	}
	return e
}

func seconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1e6 }

// round drops the digits that are only noise.
func round(x float32, places int) float64 {
	scale := math.Pow10(places)
	return math.Round(float64(x)*scale) / scale
}
