// Package posture describes how a player holds their hands and arms, and turns that into the input
// of a gesture model.
package posture

import "github.com/handplay/handplay/vision/hand"

// A Posture is what the landmark networks made of one frame.
type Posture struct {
	Hands []hand.Hand // the playing hand first
	Arms  *Arms       // nil when they were not asked for or not found
}

// Arms are a person's left and right arm, in the frame's pixels.
type Arms [2]Arm

// An Arm is three joints.
type Arm struct {
	Shoulder Joint `json:"shoulder"`
	Elbow    Joint `json:"elbow"`
	Wrist    Joint `json:"wrist"`
}

// A Joint is a place on the body, which the network guesses even where it cannot see.
type Joint struct {
	hand.Point
	Visibility float32 `json:"visibility"` // from 0 to 1
}
