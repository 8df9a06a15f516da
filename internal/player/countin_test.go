package player

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/rps"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/mannequin"
	"github.com/handplay/handplay/vision/posture"
)

// The fingers are half open this long before a throw lands.
const opening = 60 * ms

var everyGesture = gameplay.Ask{Watch: gameplay.WatchGesture}

func randomPlay(rng *rand.Rand, rounds int) *mannequin.Play {
	shapes := make([]mannequin.Shape, rounds)
	for i := range shapes {
		shapes[i] = []mannequin.Shape{mannequin.Rock, mannequin.Paper, mannequin.Scissors}[rng.IntN(3)]
	}
	return mannequin.RandomPlay(rng, shapes...)
}

// poorReadings reads a play as a poor camera would, at 10 to 60 frames a second. Frames are lost,
// landmarks shake, and the faster the hand moves, the more often it is missed or misread.
func poorReadings(rng *rand.Rand, play *mannequin.Play) (readings []vision.Reading) {
	gap, blur := time.Second/time.Duration(10+rng.IntN(51)), rng.Float32()*0.1
	for now := time.Duration(0); now < play.Length; now += gap {
		joints, shape := play.Hand(now)
		before, _ := play.Hand(max(now-10*ms, 0))
		palm := posture.PalmSize(&joints)
		speed := joints.PalmCentre().ScreenDistance(before.PalmCentre()) / palm * 100 // palms a second
		shake := hand.Point{X: float32(rng.NormFloat64()), Y: float32(rng.NormFloat64())}.Mul(0.02 * palm)
		for j := range joints {
			joints[j] = joints[j].Add(shake)
		}
		reading := vision.Reading{Time: now, Label: string(shape), Hands: []hand.Hand{{Landmarks: joints}}}
		switch chance := rng.Float32(); {
		case rng.IntN(25) == 0:
			continue
		case chance < 0.1*blur*speed:
			reading.Label = []string{"paper", "scissors"}[rng.IntN(2)]
		case chance < blur*speed:
			reading.Label, reading.Hands = "none", nil
		}
		readings = append(readings, reading)
	}
	return readings
}

// checkMoves requires one move for each throw: the right one, after it was thrown and within a delay.
func checkMoves(play *mannequin.Play, inputs []gameplay.Input, delay time.Duration) error {
	if len(inputs) != len(play.Throws) {
		return fmt.Errorf("%d throws gave the moves %q", len(play.Throws), moves(inputs))
	}
	for i, throw := range play.Throws {
		if late := inputs[i].Captured - throw.Land; inputs[i].Move != string(throw.Shape) || late < -opening || late > delay {
			return fmt.Errorf("throw %d was %s, and %s was played %v after it", i+1, throw.Shape, inputs[i].Move, late)
		}
	}
	return nil
}

func TestEachCountInIsOneMoveInGeneratedMatches(t *testing.T) {
	fixture.Slow(t)
	t.Parallel()
	var wrong []error
	for seed := range uint64(500) {
		rng := rand.New(rand.NewPCG(seed, 0))
		play, c := randomPlay(rng, 5), newCamera().ask(everyGesture)
		for _, reading := range poorReadings(rng, play) {
			c.HandleReading(reading, zero.Add(reading.Time))
		}
		if err := checkMoves(play, c.take(), 700*ms); err != nil {
			wrong = append(wrong, fmt.Errorf("match %d: %w", seed, err))
		}
	}
	// The worst cameras show so few fists that a count-in can pass unseen.
	if t.Logf("%d of 500 matches have a wrong move: %v", len(wrong), wrong); len(wrong) > 2 {
		t.Error("want at most 2")
	}
}

func TestOnTheBeatACountInMayLandEarlyOrLate(t *testing.T) {
	for seed := range uint64(500) {
		rng := rand.New(rand.NewPCG(seed, 1))
		play, late := randomPlay(rng, 1), time.Duration(rng.IntN(550)-250)*ms
		throw := play.Throws[0]
		play.Length = throw.Land + 2*time.Second
		from := gameplay.Instant(throw.Land - late)
		c := newCamera().ask(gameplay.Ask{Watch: gameplay.WatchWindow, From: from, To: from + gameplay.Instant(500*ms)})
		for _, reading := range poorReadings(rng, play) {
			c.HandleReading(reading, zero.Add(reading.Time))
		}
		if got := moves(c.take()); got != string(throw.Shape) {
			t.Errorf("round %d: %s landed %v after the count, and %q was played", seed, throw.Shape, late, got)
		}
	}
}

func TestAFistThatKeepsPumpingThroughTheWindowIsNoThrow(t *testing.T) {
	played := map[string]int{}
	for seed := range uint64(100) {
		rng := rand.New(rand.NewPCG(seed, 2))
		play := mannequin.RandomPlay(rng, mannequin.Rock)
		c := newCamera().ask(gameplay.Ask{Watch: gameplay.WatchWindow, From: 0, To: gameplay.Instant(500 * ms)})
		for _, reading := range poorReadings(rng, play) {
			c.HandleReading(reading, zero.Add(reading.Time))
		}
		played[moves(c.take())]++
	}
	if played["rock"] > 0 || played["none"] < 98 { // the others are blurred frames, misread alike
		t.Errorf("played %v", played)
	}
}

func TestAShapeThatIsSimplyShownIsPlayedWithin400Milliseconds(t *testing.T) {
	for _, label := range []string{"rock", "paper", "scissors"} {
		for _, fps := range []time.Duration{10, 15, 24, 30, 60} {
			c := newCamera().ask(everyGesture)
			shownAt := 1010 * ms
			for now := time.Duration(0); now <= shownAt+400*ms; now += time.Second / fps {
				reading := vision.Reading{Time: now, Label: "none"}
				if now >= shownAt {
					reading.Label, reading.Hands = label, make([]hand.Hand, 1)
				}
				c.HandleReading(reading, zero.Add(now))
			}
			if got := moves(c.take()); got != label {
				t.Errorf("%s at %d frames a second: got %q", label, fps, got)
			}
		}
	}
}

// film is a video of a play, with motion blur.
type film struct {
	*mannequin.Play
	now, gap time.Duration
}

func (f *film) Read(into *frame.Frame) error {
	if f.now >= f.Length {
		return io.EOF
	}
	*into = *frame.FromImage(f.Photo(f.now, 25*ms))
	into.Time, f.now = f.now, f.now+f.gap
	return nil
}

func (*film) Close() error { return nil }

func openRecognizer(t *testing.T) *vision.Recognizer {
	t.Helper()
	recognizer, err := vision.Open(vision.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { recognizer.Close() })
	return recognizer
}

func playVideo(t *testing.T, video frame.Source) []gameplay.Input {
	t.Helper()
	c, recognizer := newCamera(), openRecognizer(t)
	c.SetPrompts(time.Time{}, gameplay.Prompt{Phase: gameplay.Playing, Ask: everyGesture})
	err := c.PlayVideo(context.Background(), video, recognizer.NewStream(Query(rps.Game)), func(time.Duration, *Feedback) error { return nil })
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	return c.take()
}

func TestTheNetworksFollowTheMannequinsCountIn(t *testing.T) {
	fixture.Slow(t)
	for seed, shape := range []mannequin.Shape{mannequin.Rock, mannequin.Paper, mannequin.Scissors} {
		play := mannequin.RandomPlay(rand.New(rand.NewPCG(uint64(seed), 3)), shape)
		if err := checkMoves(play, playVideo(t, &film{Play: play, gap: time.Second / 12}), 700*ms); err != nil {
			t.Error(err)
		}
	}
}

func TestEachRealCountInIsOneMove(t *testing.T) {
	for name, want := range map[string]struct {
		move  string
		after time.Duration // the end of the count-in
	}{
		"count-in-1": {"paper", 1200 * ms}, "count-in-2": {"paper", 1400 * ms}, "count-in-3": {"paper", 1300 * ms},
		"count-in-4": {"rock", 1300 * ms}, "count-in-5": {"rock", 2000 * ms},
	} {
		video, err := frame.OpenVideo(fixture.Shared(t, "check/count-in/"+name+".mp4"))
		if err != nil {
			t.Fatal(err)
		}
		got := playVideo(t, video)
		if video.Close(); moves(got) != want.move || got[0].Captured < want.after {
			t.Errorf("%s: got %+v, want %s after %v", name, got, want.move, want.after)
		}
	}
}

func TestABystandersFistIsNotPlayedWhenThePlayersHandLeaves(t *testing.T) {
	video, err := frame.OpenVideo(fixture.Shared(t, "faults/bystander-fist.mp4"))
	if err != nil {
		t.Fatal(err)
	}
	defer video.Close()
	if got := playVideo(t, video); moves(got) != "scissors" {
		t.Errorf("got %q", moves(got))
	}
}
