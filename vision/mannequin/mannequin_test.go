package mannequin

import (
	"bytes"
	"errors"
	"image"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/hand"
)

func seeded(n uint64) *rand.Rand { return rand.New(rand.NewPCG(n, 0)) }

func anyShape() *rapid.Generator[Shape] {
	return rapid.SampledFrom(append(Others(), Rock, Paper, Scissors, Lizard, Spock, Pointing, Gun))
}

func apart(s hand.Skeleton, a, b hand.Joint) float32 { return s[a].Sub(s[b]).Len() }

func TestBonesKeepTheirLengthInEveryPoseAndView(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := seeded(rapid.Uint64().Draw(t, "seed"))
		h := RandomHand(r, anyShape().Draw(t, "from"))
		h.pose = h.pose.blend(anyShape().Draw(t, "to").pose(r), r.Float32())
		posed, flat := h.World(), Hand{Build: h.Build}.World()
		for _, b := range hand.Bones() {
			if got, want := apart(posed, b[0], b[1]), apart(flat, b[0], b[1]); !(abs(got-want) < 1e-5) {
				t.Fatalf("bone %v is %v m long, and %v m when flat", b, got, want)
			}
		}
	})
}

func TestEachShapeHoldsOutItsOwnFingers(t *testing.T) {
	for shape, want := range map[Shape]string{
		Rock: "....", ThumbsUp: "....", Paper: "||||", Spock: "||||", Scissors: "||..",
		Pointing: "|...", Three: "|||.", Horns: "|..|", CallMe: "...|",
	} {
		for seed := range uint64(50) {
			s, got := RandomHand(seeded(seed), shape).World(), []byte("....")
			for i := range got {
				if j := base(i + 1); apart(s, hand.Wrist, j+3) > apart(s, hand.Wrist, j+1) {
					got[i] = '|'
				}
			}
			if string(got) != want {
				t.Errorf("%s with seed %d holds out %s, want %s", shape, seed, got, want)
			}
		}
	}
}

func TestSpockIsPartedInTheMiddleAndPaperIsNot(t *testing.T) {
	for seed := range uint64(200) {
		for _, shape := range []Shape{Spock, Paper} {
			s := RandomHand(seeded(seed), shape).World()
			others := max(apart(s, hand.IndexPIP, hand.MiddlePIP), apart(s, hand.RingPIP, hand.LittlePIP))
			if parted := apart(s, hand.MiddlePIP, hand.RingPIP) > 1.1*others; parted != (shape == Spock) {
				t.Errorf("%s with seed %d: parted is %v", shape, seed, parted)
			}
		}
	}
}

func TestJointsStopAtTheirLimits(t *testing.T) {
	var far, further Hand
	far.pose.Fingers[index].Middle, further.pose.Fingers[index].Middle = -45, -90
	if far.World() != further.World() {
		t.Error("a finger bends backwards without limit")
	}
}

func TestALeftHandIsTheMirrorImageOfARight(t *testing.T) {
	right := Canonical(Gun)
	left := right
	left.side = hand.Left
	for j, p := range right.World() {
		if q := left.World()[j]; q != xyz(-p.X, p.Y, p.Z) {
			t.Errorf("joint %d is at %v on the right and %v on the left", j, p, q)
		}
	}
}

func TestAGunPointsWhereItIsAimed(t *testing.T) {
	for aim, fits := range map[Aim]func(vec) bool{
		Up:       func(v vec) bool { return v.Y < -0.5 },
		Down:     func(v vec) bool { return v.Y > 0.5 },
		Sideways: func(v vec) bool { return abs(v.X) > 0.5 },
		AtLens:   func(v vec) bool { return v.Z < -0.5 },
	} {
		for seed := range uint64(50) {
			s := Hand{pose: Gun.pose(nil), View: aim.Holding(seeded(seed))}.World()
			if barrel := s[hand.IndexTip].Sub(s[hand.IndexMCP]).Unit(); !fits(barrel) {
				t.Errorf("aim %d with seed %d points along %v", aim, seed, barrel)
			}
		}
	}
}

func TestASeedAlwaysGivesTheSamePhotoWithTheJointsInIt(t *testing.T) {
	photo := func(seed uint64) (*image.RGBA, hand.Skeleton) {
		r := seeded(seed)
		return RandomHand(r, Paper).Photo(r, 64)
	}
	for seed := range uint64(10) {
		first, joints := photo(seed)
		other, _ := photo(seed + 1)
		again, _ := photo(seed)
		if !bytes.Equal(first.Pix, again.Pix) || bytes.Equal(first.Pix, other.Pix) {
			t.Errorf("seed %d does not decide the picture", seed)
		}
		for j, p := range joints {
			if !image.Pt(int(p.X), int(p.Y)).In(first.Rect) {
				t.Errorf("seed %d: joint %d is outside, at %v", seed, j, p)
			}
		}
	}
}

func TestACutoutIsWholeOnATransparentGround(t *testing.T) {
	const side = 96
	for shape := range shapes {
		img := Canonical(shape).Cutout(side)
		solid := 0
		for i := range side * side {
			x, y := i%side, i/side
			alpha := img.RGBAAt(x, y).A
			if alpha > 0 && (x == 0 || y == 0 || x == side-1 || y == side-1) {
				t.Fatalf("%s is cut off at %d,%d", shape, x, y)
			}
			solid += int(alpha / 255)
		}
		if solid < side*side/8 {
			t.Errorf("%s covers only %d pixels", shape, solid)
		}
	}
}

func TestAClipLastsAsLongAsItsScript(t *testing.T) {
	clip, err := NewClip(10, Step{"rock", 200 * time.Millisecond}, Step{"paper", 300 * time.Millisecond})
	if err != nil {
		t.Fatal(err)
	}
	defer clip.Close()
	var f, first frame.Frame
	for n := range 5 {
		if err := clip.Read(&f); err != nil || f.Time != time.Duration(n)*100*time.Millisecond {
			t.Fatalf("frame %d is at %v, with error %v", n, f.Time, err)
		}
		if n == 0 {
			first = *f.Clone()
		}
	}
	if bytes.Equal(first.Pix, f.Pix) {
		t.Error("the figure never moved")
	}
	if err := clip.Read(&f); !errors.Is(err, io.EOF) {
		t.Errorf("after the end: %v", err)
	}
}

func TestABadScriptIsRefusedWithTheCause(t *testing.T) {
	for want, step := range map[string]Step{"scissors": {"sissors", time.Second}, "give it a length": {"rock", 0}} {
		if _, err := NewClip(30, step); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want a mention of %q", step, err, want)
		}
	}
}

func BenchmarkPhoto(b *testing.B) {
	r := seeded(1)
	for b.Loop() {
		RandomHand(r, Lizard).Photo(r, 256)
	}
}
