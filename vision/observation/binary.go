package observation

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/posture"
)

// What the binary form can hold.
const (
	maxSide   = 1920
	maxHands  = 8
	maxPeople = 2
)

// A unit is how one kind of number is stored: as a whole number of steps, within a range.
type unit struct{ steps, low, high float32 }

var (
	share  = unit{1 << 14, 0, 1}
	pixels = unit{1 << 3, -4000, 4000}
	metres = unit{1 << 14, -1, 1}
	ratio  = unit{1 << 10, 0, 30}
	signed = unit{1 << 6, -500, 500} // degrees, levels and log odds
)

// A codec reads or writes big-endian int16 values, so that one function lists the fields for both.
type codec struct {
	data    []byte
	reading bool
	err     error
}

func (c *codec) number(v *float32, u unit) {
	switch {
	case !c.reading:
		steps := math.Round(float64(min(max(*v, u.low), u.high) * u.steps))
		c.data = binary.BigEndian.AppendUint16(c.data, uint16(int16(steps)))
	case len(c.data) < 2:
		c.err = cmp.Or(c.err, errors.New("it ends too soon"))
	case c.err == nil:
		*v, c.data = float32(int16(binary.BigEndian.Uint16(c.data)))/u.steps, c.data[2:]
		if *v < u.low || *v > u.high {
			*v, c.err = u.low, fmt.Errorf("it has %g where %g to %g belongs", *v, u.low, u.high)
		}
	}
}

func (c *codec) count(n, low, high int) int {
	v := float32(min(n, high))
	c.number(&v, unit{1, float32(low), float32(high)})
	return int(v)
}

func (c *codec) flag(on bool) bool {
	n := 0
	if on {
		n = 1
	}
	return c.count(n, 0, 1) == 1
}

func (c *codec) point(p *hand.Point, u unit) {
	c.number(&p.X, u)
	c.number(&p.Y, u)
	c.number(&p.Z, u)
}

func list[T any](c *codec, items *[]T, most int, each func(*T)) {
	n := c.count(len(*items), 0, most)
	if c.reading && n > 0 {
		*items = make([]T, n)
	}
	for i := range n {
		each(&(*items)[i])
	}
}

func (c *codec) observation(o *Observation) {
	o.Width, o.Height = c.count(o.Width, 1, maxSide), c.count(o.Height, 1, maxSide)
	c.number(&o.Brightness, signed)
	o.Repeated = c.flag(o.Repeated)
	list(c, &o.Hands, maxHands, c.hand)
	list(c, &o.Faces, maxPeople, c.face)
	list(c, &o.Arms, maxPeople, c.arms)
}

func (c *codec) hand(h *hand.Hand) {
	id, side := c.count((h.ID-1)%math.MaxInt16+1, 1, math.MaxInt16), hand.Left
	if c.flag(h.Side == hand.Right) {
		side = hand.Right
	}
	if c.reading {
		h.ID, h.Side = id, side
	}
	c.number(&h.Score, share)
	for i := range h.Shapes {
		c.number(&h.Shapes[i], share)
	}
	for i := range hand.Joints {
		c.point(&h.Landmarks[i], pixels)
		c.point(&h.World[i], metres)
	}
}

func (c *codec) face(f *Face) {
	c.number(&f.Yaw, signed)
	c.number(&f.Pitch, signed)
	for i := range f.Eyes {
		eye := &f.Eyes[i]
		c.point(&eye.Centre, pixels)
		c.number(&eye.Aspect, ratio)
		c.number(&eye.Light, ratio)
		c.number(&eye.Cover, signed)
	}
}

func (c *codec) arms(a *posture.Arms) {
	for i := range a {
		for _, joint := range []*posture.Joint{&a[i].Shoulder, &a[i].Elbow, &a[i].Wrist} {
			c.point(&joint.Point, pixels)
			c.number(&joint.Visibility, share)
		}
	}
}

// AppendBinary appends the short form in which a browser sends an observation: about 270 bytes a
// hand. It leaves out the time, and the scores of a model that reads pixels.
func (o Observation) AppendBinary(data []byte) ([]byte, error) {
	c := codec{data: data}
	c.observation(&o)
	return c.data, nil
}

// UnmarshalBinary reads that form. The data may come from anyone, so every number is checked.
func (o *Observation) UnmarshalBinary(data []byte) error {
	*o = Observation{}
	c := codec{data: data, reading: true}
	if c.observation(o); c.err != nil {
		return c.err
	}
	if len(c.data) > 0 {
		return fmt.Errorf("it has %d bytes too many", len(c.data))
	}
	for i := range o.Hands {
		if slices.ContainsFunc(o.Hands[:i], func(h hand.Hand) bool { return h.ID == o.Hands[i].ID }) {
			return fmt.Errorf("two of its hands have the id %d", o.Hands[i].ID)
		}
	}
	return nil
}
