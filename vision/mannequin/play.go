package mannequin

import (
	"image"
	"math"
	"math/rand/v2"
	"time"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/mannequin/internal/clay"
)

// A Play is the figure playing as people do. For each throw it pumps a fist, opens it on the last
// downstroke, and holds the shape.
type Play struct {
	Throws []Throw
	Length time.Duration

	figure Figure // with the fist at the bottom of a stroke
	stroke vec    // from there to the top, in millimetres
	beat   time.Duration
	pause  float32 // the share of a beat that the fist stays at the bottom
}

// A Throw is one round of a Play.
type Throw struct {
	Shape       Shape
	Start, Land time.Duration // of the first upstroke, and of the last downstroke's end
	pose        handPose
}

// openTime is how long the fingers take to open or to close.
const openTime = 120 * time.Millisecond

// RandomPlay returns some person throwing the shapes in turn, with their own tempo, reach and viewpoint.
func RandomPlay(r *rand.Rand, shapes ...Shape) *Play {
	d := random{r}
	seconds := func(low, high float32) time.Duration { return time.Duration(d.in(low, high) * float32(time.Second)) }
	p := &Play{
		figure: stances()[string(Rock)], beat: seconds(0.3, 0.75), pause: d.in(0, 0.2),
		stroke: xyz(d.about(0.4), -1, d.in(0, 0.4)).Unit().Mul(d.in(70, 200)),
	}
	p.figure.Build = randomBuild(r)
	arm := &p.figure.right
	arm.Wrist, arm.Pose = d.wobble(xyz(-140, 140, -250), 25), Rock.pose(r)
	arm.View = View{d.wobble(xyz(0.8, -0.4, -0.4), 0.35), d.wobble(xyz(0, 0.4, 0.8), 0.5)}
	for _, shape := range shapes {
		land := p.Length + time.Duration(3+d.pick(2))*p.beat - time.Duration(p.pause*float32(p.beat))
		p.Throws = append(p.Throws, Throw{shape, p.Length, land, shape.pose(r)})
		p.Length = land + seconds(0.8, 1.3)
	}
	return p
}

// at returns the figure at a time, and the shape that its hand is nearest to.
func (p *Play) at(now time.Duration) (Figure, Shape) {
	f, shape, fist := p.figure, Rock, p.figure.right.Pose
	last := Throw{Shape: Rock, pose: fist}
	for _, throw := range p.Throws {
		if now < throw.Start {
			break
		}
		shown, open := last, clay.Ramp(float32(openTime), 0, float32(now-throw.Start))
		if open == 0 {
			shown, open = throw, clay.Ramp(-float32(openTime), 0, float32(now-throw.Land))
		}
		var height float32
		if phase := float32((now-throw.Start)%p.beat) / float32(p.beat) / (1 - p.pause); now < throw.Land && phase < 1 {
			height = (1 - float32(math.Cos(2*math.Pi*float64(phase)))) / 2
		}
		f.right.Wrist, f.right.Pose = p.figure.right.Wrist.Add(p.stroke.Mul(height)), fist.blend(shown.pose, open)
		if shape, last = Rock, throw; open > 0.5 {
			shape = shown.Shape
		}
	}
	return f, shape
}

// Hand returns where the playing hand's joints are in a clip's frame at a time, and its shape. It draws nothing.
func (p *Play) Hand(now time.Duration) (hand.Skeleton, Shape) {
	f, shape := p.at(now)
	return f.joints(hand.Right), shape
}

// Photo draws a clip's frame at a time. What moves while the shutter is open is blurred.
func (p *Play) Photo(now, shutter time.Duration) *image.RGBA {
	const exposures = 3
	last, _ := p.at(now)
	img := last.Photo(ClipWidth, ClipHeight)
	for n := 1; n < exposures; n++ {
		if f, _ := p.at(max(now-shutter*time.Duration(n)/(exposures-1), 0)); f != last {
			for i, level := range f.Photo(ClipWidth, ClipHeight).Pix {
				img.Pix[i] = byte((n*int(img.Pix[i]) + int(level)) / (n + 1))
			}
		}
	}
	return img
}
