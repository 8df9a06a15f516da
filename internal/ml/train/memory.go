package train

import (
	"encoding/json"
	"maps"
	"math"
	"slices"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/posture"
)

// The mannequin knows no gesture that a user made up. So a model carries a few skeletons of what
// it was taught, and they are rehearsed when it is taught more. They are part of the model format.

const rememberedEach = 40

// A storedHand is one hand's joints as x, y, z: its landmarks in pixels, then its world points in millimetres.
type storedHand [2 * hand.Joints][3]float64

// encodeMemory keeps examples spread evenly through each label's.
func encodeMemory(examples []example) (string, error) {
	memory, counts, met := map[string][]storedHand{}, count(examples), map[string]int{}
	for _, e := range examples {
		met[e.Label]++
		hands := e.Views[0].Hands
		if len(hands) == 0 || len(memory[e.Label])*counts[e.Label] >= met[e.Label]*rememberedEach {
			continue
		}
		var m storedHand
		for j := range hand.Joints {
			m[j], m[hand.Joints+j] = tenths(hands[0].Landmarks[j]), tenths(hands[0].World[j].Mul(1000))
		}
		memory[e.Label] = append(memory[e.Label], m)
	}
	text, err := json.Marshal(memory)
	return string(text), err
}

func tenths(p hand.Point) [3]float64 {
	round := func(v float32) float64 { return math.Round(float64(v)*10) / 10 }
	return [3]float64{round(p.X), round(p.Y), round(p.Z)}
}

// decodeMemory returns what encodeMemory kept, or nothing for a model without a memory.
func decodeMemory(text string) (examples []example) {
	var memory map[string][]storedHand
	if json.Unmarshal([]byte(text), &memory) != nil {
		return nil
	}
	point := func(v [3]float64) hand.Point { return hand.Point{X: float32(v[0]), Y: float32(v[1]), Z: float32(v[2])} }
	for _, label := range slices.Sorted(maps.Keys(memory)) {
		for _, m := range memory[label] {
			h := hand.Hand{Score: 1}
			for j := range hand.Joints {
				h.Landmarks[j], h.World[j] = point(m[j]), point(m[hand.Joints+j]).Mul(0.001)
			}
			examples = append(examples, example{Label: label, Views: []posture.Posture{{Hands: []hand.Hand{h}}}})
		}
	}
	return examples
}
