package face

import (
	"math"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/internal/track"
)

// A Face is what the mesh makes of one.
type Face struct {
	Region track.Region // where to look for it next
	Eyes   [2]Eye       // right and left
	// Yaw and Pitch are in degrees from facing the lens: to the picture's right, and down.
	Yaw, Pitch float32
}

// Points of the mesh.
const (
	rightEyeOuter, leftEyeOuter = 33, 263
	rightCheek, leftCheek       = 234, 454
	forehead, chin              = 10, 152
)

// A mesh is a face's points, in the frame's pixels.
type mesh [468]hand.Point

func (m *mesh) measure() *Face {
	angle := track.Heading(m[rightEyeOuter], m[leftEyeOuter])
	centre, size := track.Bounds(m[:], angle)
	return &Face{
		Region: track.Region{Centre: centre, Side: max(size.X, size.Y) * regionScale, Angle: angle},
		Yaw:    recession(m[rightCheek], m[leftCheek]),
		Pitch:  recession(m[forehead], m[chin]),
	}
}

// recession is the angle in degrees by which the line from a to b runs away from the lens.
func recession(a, b hand.Point) float32 {
	return float32(math.Asin(float64(b.Sub(a).Unit().Z)) * 180 / math.Pi)
}
