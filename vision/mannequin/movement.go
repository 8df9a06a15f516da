package mannequin

import (
	"image"
	"math"
	"math/rand/v2"
	"time"

	"github.com/handplay/handplay/vision/hand"
)

// A Motion is a gesture that moves.
type Motion string

// The motions, all with an open hand.
const (
	Wave   Motion = "wave"   // from side to side, with the wrist and the forearm
	Swipe  Motion = "swipe"  // quickly to the picture's right, and slowly back
	Beckon Motion = "beckon" // the fingers curl and straighten
)

// A Movement is the figure making a motion several times, with a rest before and after.
type Movement struct {
	Start, End, Length time.Duration

	figure  Figure
	motion  Motion
	period  time.Duration
	travel  vec     // of the wrist, in millimetres
	swing   float32 // of the hand, in degrees
	curled  handPose
	mirror  bool
	outward float32 // the share of a swipe's period that its quick stroke takes
}

// RandomMovement returns some person making a motion, with their own hand, speed, size and distance.
func RandomMovement(r *rand.Rand, motion Motion, times int) *Movement {
	const rest = 700 * time.Millisecond
	d := random{r}
	m := &Movement{Start: rest, figure: stances()["wave"], motion: motion, mirror: d.sometimes(0.5)}
	m.figure.Build = randomBuild(r)
	arm := &m.figure.right
	arm.Wrist, arm.Pose = d.wobble(xyz(-190, 60, d.in(-300, -130)), 20), Paper.pose(r)
	arm.View = View{d.wobble(xyz(0, -1, 0), 0.2), d.wobble(xyz(0, 0, -1), 0.3)}
	seconds := d.in(0.4, 1.1)
	switch motion {
	case Wave:
		share := d.in(0, 1)
		m.travel, m.swing = xyz(1, d.about(0.15), 0).Mul(40+110*share), 20+45*(1-share)
	case Swipe:
		m.travel, seconds = xyz(1, d.about(0.25), 0).Mul(d.in(150, 300)), d.in(1.8, 2.4)
		m.outward = d.in(0.22, 0.45) / seconds
		if m.mirror {
			m.travel.X = -m.travel.X
		}
	case Beckon:
		m.curled, arm.View.Palm = arm.Pose.blend(Rock.pose(r), d.in(0.7, 1)), d.wobble(xyz(0.7, 0, 0.3), 0.5)
	}
	m.period = time.Duration(seconds * float32(time.Second))
	m.End = m.Start + time.Duration(times)*m.period
	m.Length = m.End + rest
	return m
}

func (m *Movement) at(now time.Duration) Figure {
	var phase float32
	if now > m.Start && now < m.End {
		phase = float32((now-m.Start)%m.period) / float32(m.period)
	}
	if m.motion == Swipe {
		phase = min(phase/m.outward, 1+(phase-m.outward)/(1-m.outward)) / 2
	}
	f, out := m.figure, (1-float32(math.Cos(2*math.Pi*float64(phase))))/2
	arm := &f.right
	arm.Wrist = arm.Wrist.Add(m.travel.Mul(out - 0.5))
	arm.View.Fingers, _ = turn(arm.View.Fingers, xyz(1, 0, 0), m.swing*(out-0.5))
	if m.motion == Beckon {
		arm.Pose = arm.Pose.blend(m.curled, out)
	}
	if m.mirror {
		f.right, f.left = f.left, f.right
	}
	return f
}

// Hand returns where the moving hand's joints are in a clip's frame at a time. It draws nothing.
func (m *Movement) Hand(now time.Duration) hand.Skeleton {
	if m.mirror {
		return m.at(now).joints(hand.Left)
	}
	return m.at(now).joints(hand.Right)
}

// Photo draws a clip's frame at a time.
func (m *Movement) Photo(now time.Duration) *image.RGBA {
	return m.at(now).Photo(ClipWidth, ClipHeight)
}
