package vision_test

import (
	"image"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/classify"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/internal/face"
	"github.com/handplay/handplay/vision/internal/face/occlusion"
	"github.com/handplay/handplay/vision/internal/track"
	"github.com/handplay/handplay/vision/mannequin"
	"github.com/handplay/handplay/vision/networks"
	"github.com/handplay/handplay/vision/tuning"
)

// faceFinder says where to put a cover.
func faceFinder(t *testing.T) *face.Finder {
	set := given(networks.Open("", true))(t)
	t.Cleanup(func() { set.Close() })
	return given(face.NewFinder(set.Load, tuning.Default()))(t)
}

func sharedPictures(t *testing.T, folder, pattern string) (pictures []*frame.Frame) {
	for _, path := range given(filepath.Glob(filepath.Join(fixture.Shared(t, folder), pattern)))(t) {
		pictures = append(pictures, given(frame.Load(path))(t))
	}
	return pictures
}

// lastReading is what a new stream makes of the last of some frames.
func lastReading(t *testing.T, r *vision.Recognizer, frames ...*frame.Frame) (reading vision.Reading) {
	stream := r.NewStream(eyesOnly)
	for n, f := range frames {
		f.Time = time.Duration(n) * time.Second / 15
		reading = given(stream.Read(f))(t)
	}
	return reading
}

func TestTheMannequinCannotStareFromBehindDarkGlassesOrAHand(t *testing.T) {
	t.Parallel()
	r, rng, open := recognizer(t, vision.Options{}), rand.New(rand.NewPCG(1, 0)), fixture.Picture(t, "open")
	wearer := given(faceFinder(t).Find((*track.Frame)(open)))(t)
	for name, c := range map[string]struct {
		cover occlusion.Cover
		want  classify.Reason
	}{
		"spectacles":   {occlusion.Spectacles(rng, open), ""},
		"dark glasses": {occlusion.DarkGlasses(rng, open), classify.EyesHidden},
		"a hand":       {occlusion.Hand(rng, mannequin.Canonical(mannequin.Rock).Cutout(256)), classify.EyesHidden},
	} {
		worn, _ := c.cover.On(open, wearer)
		if got := lastReading(t, r, open, worn, worn); got.Reason != c.want {
			t.Errorf("%s: got %s (%q), want the reason %q", name, got.Label, got.Reason, c.want)
		}
	}
}

func TestCoveredEyesInRealPhotographs(t *testing.T) {
	t.Parallel()
	r, finder, rng := recognizer(t, vision.Options{}), faceFinder(t), rand.New(rand.NewPCG(1, 0))
	scenes := sharedPictures(t, "check/throws/subhih", "none/*.jpg")
	scene := func() *frame.Frame { return scenes[rng.IntN(len(scenes))] }
	var hands []*image.RGBA
	for _, photo := range sharedPictures(t, "train/drgfreeman-green", "paper/*.jpg") {
		hands = append(hands, occlusion.CutFromGreen(photo))
	}
	kinds := []struct {
		name        string
		cover       func() occlusion.Cover
		hides       bool
		open, tried int
	}{
		{name: "a hand", hides: true, cover: func() occlusion.Cover { return occlusion.Hand(rng, hands[rng.IntN(len(hands))]) }},
		{name: "cloth", hides: true, cover: func() occlusion.Cover { return occlusion.Cloth(rng, scene()) }},
		{name: "dark glasses", hides: true, cover: func() occlusion.Cover { return occlusion.DarkGlasses(rng, scene()) }},
		{name: "spectacles", cover: func() occlusion.Cover { return occlusion.Spectacles(rng, scene()) }},
		{name: "nothing"},
	}
	for _, photo := range sharedPictures(t, "check/eyes", "*/open/*.jpg") {
		photo = occlusion.Portrait(photo, given(finder.Find((*track.Frame)(photo)))(t)).Shrunk(240)
		wearer := given(finder.Find((*track.Frame)(photo)))(t)
		for i, kind := range kinds {
			worn := photo
			for again := kind.cover != nil; again; {
				var hidden [2]float32
				worn, hidden = kind.cover().On(photo, wearer)
				again = kind.hides && min(hidden[0], hidden[1]) < 0.9
			}
			worn = given(occlusion.Webcam(rng, worn))(t)
			if kinds[i].tried++; lastReading(t, r, photo, worn, worn).Label == gesture.EyesOpen {
				kinds[i].open++
			}
		}
	}
	for _, kind := range kinds {
		t.Logf("behind %s, %d of %d pairs of eyes are read as open", kind.name, kind.open, kind.tried)
		if share := float64(kind.open) / float64(kind.tried); kind.hides && !(share <= 0.05) || !kind.hides && !(share >= 0.95) {
			t.Error("want at most 1 in 20 wrong")
		}
	}
}

func TestLookingDownIsToldFromShutEyesInRealPhotographs(t *testing.T) {
	t.Parallel()
	r := recognizer(t, vision.Options{})
	// blinks counts the pictures whose eyelids are lowered or shut, and those of them that are read as a blink.
	blinks := func(pictures []*frame.Frame) (lowered, asStill, inStream int) {
		for _, f := range pictures {
			faces := given(r.NewStream(eyesOnly).Observe(f))(t).Faces
			if len(faces) == 0 || faces[0].Eyes[0].Aspect+faces[0].Eyes[1].Aspect > 2*0.17 {
				continue
			}
			if lowered++; given(r.Recognize(f, eyesOnly))(t).Label == gesture.Blink {
				asStill++
			}
			if lastReading(t, r, f).Label == gesture.Blink {
				inStream++
			}
		}
		t.Logf("of %d, %d are a blink as a still and %d in a stream", lowered, asStill, inStream)
		return lowered, asStill, inStream
	}
	// These three people often look down at a screen.
	all, asStill, inStream := blinks(append(sharedPictures(t, "train/emre-drone", "*/*.jpg"), sharedPictures(t, "train/webcam-amina", "*/*.jpg")...))
	if all == 0 || 3*asStill > all || 4*inStream > all {
		t.Error("looking down: want at most a third taken for a blink as a still, and a quarter in a stream")
	}
	if all, asStill, inStream = blinks(sharedPictures(t, "check/eyes", "*/blink/*.jpg")); all == 0 || asStill < all || 4*inStream < 3*all {
		t.Error("shut: want all taken for a blink as a still, and three quarters at once in a stream")
	}
}
