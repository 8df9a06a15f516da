package face

import (
	"math"
	"time"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/internal/track"
	"github.com/handplay/handplay/vision/observation"
)

// A Face is a face that has been found.
type Face struct {
	observation.Face
	Region track.Region // where to look for it next

	readAt time.Duration // by the mesh
	rough  [2]roughEye   // at that time; their centres are moved with the face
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
	angle := m[rightEyeOuter].Heading(m[leftEyeOuter])
	centre, size := track.Bounds(m[:], angle)
	return &Face{
		Region: track.Region{Centre: centre, Side: max(size.X, size.Y) * regionScale, Angle: angle},
		Face:   observation.Face{Yaw: depthAngle(m[rightCheek], m[leftCheek]), Pitch: depthAngle(m[forehead], m[chin])},
	}
}

// depthAngle is the angle in degrees by which the line from a to b runs away from the lens.
func depthAngle(a, b hand.Point) float32 {
	return float32(math.Asin(float64(b.Sub(a).Unit().Z)) * 180 / math.Pi)
}
