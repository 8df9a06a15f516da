package hands

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/internal/track"
	"github.com/handplay/handplay/vision/mannequin"
	"github.com/handplay/handplay/vision/posture"
	"github.com/handplay/handplay/vision/tuning"
)

var throws = []mannequin.Shape{mannequin.Rock, mannequin.Paper, mannequin.Scissors, mannequin.Lizard, mannequin.Spock}

// photograph draws a person's hand before a shaded wall that does not move with it, and adds a webcam's noise.
func photograph(person uint64, shape mannequin.Shape, shift image.Point) (*track.Frame, hand.Skeleton) {
	const side, margin = 256, 16
	r := rand.New(rand.NewPCG(person, 1))
	view, build, wall := mannequin.Anywhere.View(r), mannequin.Build{Skin: 2*r.Float32() - 1}, 40+r.IntN(140)
	h := mannequin.Canonical(shape)
	h.View, h.Build = view, build
	drawn := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range drawn.Pix {
		drawn.Pix[i] = byte(wall + (i/4%side+shift.X)/8)
		if i%4 == 3 {
			drawn.Pix[i] = 255
		}
	}
	joints := h.Draw(r, drawn)
	corner := image.Pt(margin, margin).Sub(shift)
	f := frame.FromImage(drawn.SubImage(image.Rect(0, 0, side-2*margin, side-2*margin).Add(corner)))
	noise := rand.New(rand.NewPCG(person, uint64(100+shift.X)))
	for i, level := range f.Pix {
		f.Pix[i] = byte(min(max(int(level)+noise.IntN(9)-4, 0), 255))
	}
	for j := range joints {
		joints[j] = joints[j].Sub(hand.Point{X: float32(corner.X), Y: float32(corner.Y)})
	}
	return (*track.Frame)(f), joints
}

func TestATemplateFollowsAHandThatMovesAndNeverOneThatChangesItsShape(t *testing.T) {
	const people = 40
	limit, followed := tuning.Default().Hands.SameLook, 0
	for person := range uint64(people) {
		shape, other := throws[person%5], throws[(person+1+person/5%4)%5]
		shift := image.Pt(int(person%7)-3, 2)
		before, joints := photograph(person, shape, image.Point{})
		template := newTemplate(before, &joints)

		after, want := photograph(person, shape, shift)
		if move, mismatch := template.align(after); mismatch <= limit {
			followed++
			for j := range joints {
				if off := move.apply(joints[j]).ScreenDistance(want[j]) / posture.PalmSize(&want); off > 0.07 {
					t.Errorf("person %d: joint %d is %.2f palms out", person, j, off)
				}
			}
		}
		after, _ = photograph(person, other, shift)
		if _, mismatch := template.align(after); mismatch <= limit {
			t.Errorf("person %d: %s fits the template of %s, with a mismatch of %.2f", person, other, shape, mismatch)
		}
	}
	if followed < people*3/4 {
		t.Errorf("%d of %d hands were followed", followed, people)
	}
}
