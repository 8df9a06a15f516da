package eye

import (
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/hand"
)

// frameObject is a reading as `recognize --json` prints it.
type frameObject struct {
	Source string        `json:"source"`
	Time   float64       `json:"time"`
	Label  string        `json:"label"`
	Score  float32       `json:"score"`
	Reason vision.Reason `json:"reason,omitempty"`
	Hands  []handObject  `json:"hands"`
}

type handObject struct {
	Side      hand.Side               `json:"side"`
	Score     float32                 `json:"score"`
	Landmarks [hand.Joints][3]float32 `json:"landmarks"`
}

func newFrameObject(r vision.Reading) frameObject {
	object := frameObject{Source: "upload", Label: r.Label, Score: r.Score, Reason: r.Reason, Hands: make([]handObject, len(r.Hands))}
	for i, h := range r.Hands {
		object.Hands[i] = handObject{Side: h.Side, Score: h.Score}
		for joint, p := range h.Landmarks {
			object.Hands[i].Landmarks[joint] = [3]float32{p.X, p.Y, p.Z}
		}
	}
	return object
}
