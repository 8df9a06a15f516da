// Package feed turns hands and frames into the input of gesture models that other programs made.
package feed

import (
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision/hand"
)

// Landmarks fills input with two or three numbers for each joint of a hand in a frame of the given size.
func Landmarks(input []float32, h hand.Hand, info models.Info, width, height int) {
	if info.Mirrored {
		for j := range h.Landmarks {
			h.Landmarks[j].X, h.World[j].X = float32(width)-h.Landmarks[j].X, -h.World[j].X
		}
	}
	axes := len(input) / hand.Joints
	points := h.Landmarks
	switch info.Encoding {
	case models.InMetres:
		points = h.World
	case models.FromWrist:
		fromWrist(&points, axes)
	case models.InFrame:
		inFrame(&points, width, height)
	case models.FromCorner:
		inFrame(&points, width, height)
		fromCorner(&points)
	}
	for i, p := range points {
		copy(input[i*axes:][:axes], []float32{p.X, p.Y, p.Z})
	}
}

func fromWrist(s *hand.Skeleton, axes int) {
	wrist, reach := s[hand.Wrist], float32(1e-6)
	for _, p := range s {
		p = p.Sub(wrist)
		reach = max(reach, p.X, -p.X, p.Y, -p.Y)
		if axes == 3 {
			reach = max(reach, p.Z, -p.Z)
		}
	}
	for i, p := range s {
		s[i] = p.Sub(wrist).Mul(1 / reach)
	}
}

// inFrame scales depth by the width, as MediaPipe does.
func inFrame(s *hand.Skeleton, width, height int) {
	for i, p := range s {
		s[i] = hand.Point{X: p.X / float32(width), Y: p.Y / float32(height), Z: p.Z / float32(width)}
	}
}

func fromCorner(s *hand.Skeleton) {
	corner := hand.Point{X: s[0].X, Y: s[0].Y}
	for _, p := range s {
		corner.X, corner.Y = min(corner.X, p.X), min(corner.Y, p.Y)
	}
	for i, p := range s {
		s[i] = p.Sub(corner)
	}
}
