package mannequin

// A fingerPose is how one finger is held, in degrees.
type fingerPose struct {
	Spread  float32 // sideways, toward the thumb
	Knuckle float32 // toward the palm, at each of the three joints
	Middle  float32
	End     float32
}

// A thumbPose is how the thumb is held, in degrees.
type thumbPose struct {
	Swing   float32 // away from the index finger, in the plane of the palm
	Lift    float32 // out of that plane, on the palm's side
	Twist   float32 // about itself: at 0 it bends across the palm
	Knuckle float32
	End     float32
}

// A handPose is the angle of every joint. The zero value is a flat hand. An angle
// past what a joint can do is taken as the joint's limit.
type handPose struct {
	Fingers [4]fingerPose // from index to little
	Thumb   thumbPose
	Bend    float32 // of the wrist, toward the palm
	Tilt    float32 // of the wrist, toward the thumb
}

// A hinge is one angle of a pose and its limits.
type hinge struct {
	angle     *float32
	low, high float32
}

func (t *thumbPose) hinges() []hinge {
	return []hinge{{&t.Swing, -20, 75}, {&t.Lift, -5, 65}, {&t.Twist, -50, 50}, {&t.Knuckle, -15, 70}, {&t.End, -30, 85}}
}

func (p *handPose) hinges() []hinge {
	all := append(p.Thumb.hinges(), hinge{&p.Bend, -70, 80}, hinge{&p.Tilt, -40, 25})
	for i := range p.Fingers {
		f := &p.Fingers[i]
		all = append(all, hinge{&f.Spread, -35, 30}, hinge{&f.Knuckle, -20, 95}, hinge{&f.Middle, -8, 110}, hinge{&f.End, -10, 80})
	}
	return all
}

func (h hinge) set(angle float32) { *h.angle = min(max(angle, h.low), h.high) }

// limited returns the nearest pose that a hand can take.
func (p handPose) limited() handPose {
	for _, h := range p.hinges() {
		h.set(*h.angle)
	}
	return p
}

// blend returns the pose the share t of the way from p to q.
func (p handPose) blend(q handPose, t float32) handPose {
	to := q.hinges()
	for i, h := range p.hinges() {
		h.set(*h.angle + (*to[i].angle-*h.angle)*t)
	}
	return p
}
