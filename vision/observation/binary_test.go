package observation

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/posture"
)

func example() Observation {
	h := hand.Hand{ID: 7, Side: hand.Right, Score: 0.75, Shapes: [hand.ShapeCount]float32{hand.Vee: 1}}
	h.Landmarks[hand.IndexTip], h.World[hand.IndexTip] = hand.Point{X: 320.125, Y: -4, Z: 9}, hand.Point{X: -0.0625}
	return Observation{
		Width: 640, Height: 480, Brightness: 99.5, Repeated: true, Hands: []hand.Hand{h},
		Faces: []Face{{Yaw: -12, Eyes: [2]Eye{{Aspect: 0.25, Light: 1, Cover: -7}}}},
		Arms:  []posture.Arms{{1: {Wrist: posture.Joint{Point: hand.Point{X: 5}, Visibility: 0.5}}}},
	}
}

func TestTheBinaryFormKeepsEveryField(t *testing.T) {
	data, _ := example().AppendBinary(nil)
	var got Observation
	if err := got.UnmarshalBinary(data); err != nil || !reflect.DeepEqual(got, example()) {
		t.Errorf("got %+v and %v", got, err)
	}
}

func TestABadBinaryFormIsRefused(t *testing.T) {
	good, _ := example().AppendBinary(nil)
	twins := example()
	twins.Hands = append(twins.Hands, twins.Hands[0])
	twice, _ := twins.AppendBinary(nil)
	for name, data := range map[string][]byte{
		"empty": nil, "short": good[:len(good)-1], "long": append(bytes.Clone(good), 0), "one id twice": twice,
		"no width":   append([]byte{0, 0}, good[2:]...),
		"many hands": append(append(bytes.Clone(good[:8]), 0x7f, 0xff), good[10:]...),
	} {
		if new(Observation).UnmarshalBinary(data) == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func FuzzWhatIsAcceptedIsWrittenBackTheSame(f *testing.F) {
	data, _ := example().AppendBinary(nil)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		var o Observation
		if o.UnmarshalBinary(data) != nil {
			return
		}
		if again, _ := o.AppendBinary(nil); !bytes.Equal(again, data) {
			t.Errorf("%x became %x", data, again)
		}
	})
}
