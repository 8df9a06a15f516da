package vision_test

import (
	"encoding/csv"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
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
)

var eyesOnly = vision.Query{Senses: vision.Eyes}

// given returns a check that passes a result on, and ends the test on its error.
func given[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func TestAStillShowsOpenEyesShutEyesOrNoFace(t *testing.T) {
	t.Parallel()
	r := recognizer(t, vision.Options{})
	for stance, want := range map[string]string{"open": "open", "wink": "open", "paper": "open", "blink": "blink", "away": "none", "gone": "none"} {
		got := given(r.Recognize(fixture.Picture(t, stance), eyesOnly))(t)
		if got.Label != want || (got.Reason == classify.NoFace) != (want == "none") {
			t.Errorf("%s: got %s (%q), want %s", stance, got.Label, got.Reason, want)
		}
	}
	if got := given(r.Recognize(frame.New(64, 48), eyesOnly))(t); got.Reason != classify.TooDark {
		t.Errorf("a black picture: got %+v", got)
	}
}

func TestWithoutAGameAMoveComesBeforeABlink(t *testing.T) {
	t.Parallel()
	r := recognizer(t, vision.Options{})
	for stance, want := range map[string]string{"none": "blink", "paper": "paper"} {
		figure := given(mannequin.Stance(stance))(t)
		figure.Face = mannequin.Face{RightLid: 1, LeftLid: 1}
		f := frame.FromImage(figure.Photo(640, 480))
		if got := given(r.Recognize(f, vision.Query{}))(t); got.Label != want {
			t.Errorf("%s with shut eyes: got %s, want %s", stance, got.Label, want)
		}
	}
	if got := given(r.Recognize(fixture.Picture(t, "open"), vision.Query{}))(t); got.Label != gesture.None {
		t.Errorf("open eyes: got %s, want none", got.Label)
	}
}

// eyesThrough returns a stream's labels for pictures shown a fifth of a second each, without repeats.
func eyesThrough(t *testing.T, pictures ...*frame.Frame) (labels []string) {
	stream := recognizer(t, vision.Options{}).NewStream(eyesOnly)
	for n := range 3 * len(pictures) {
		f := pictures[n/3]
		f.Time = time.Duration(n) * time.Second / 15
		labels = append(labels, given(stream.Read(f))(t).Label)
	}
	return slices.Compact(labels)
}

func TestAStreamLosesEyesThatHideAndFindsThemAgain(t *testing.T) {
	t.Parallel()
	open := fixture.Picture(t, "open")
	blindfold := open.Image()
	draw.Draw(blindfold, image.Rect(270, 90, 370, 148), image.NewUniform(color.RGBA{200, 150, 120, 255}), image.Point{}, draw.Src)
	bystander := fixture.Picture(t, "gone").Image()
	draw.Draw(bystander, image.Rect(180, 60, 460, 270), open.Shrunk(280).Image(), image.Point{}, draw.Src)
	if got := eyesThrough(t, frame.FromImage(bystander)); !slices.Equal(got, []string{"open"}) {
		t.Fatalf("the bystander alone: got %v", got)
	}

	for name, hidden := range map[string]*frame.Frame{
		"turned away":          fixture.Picture(t, "away"),
		"blindfolded":          frame.FromImage(blindfold),
		"leaving someone else": frame.FromImage(bystander),
	} {
		got := eyesThrough(t, open, hidden, open, fixture.Picture(t, "wink"), fixture.Picture(t, "blink"))
		if want := []string{"open", "none", "open", "blink"}; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestEyesAreFollowedWithoutTheMeshUntilTheyShutOrOpen(t *testing.T) {
	t.Parallel()
	r, open := recognizer(t, vision.Options{}), fixture.Picture(t, "open")
	stream, runs, start := r.NewStream(eyesOnly), 0, float32(0)
	for i := range 20 {
		f := open.Columns(2*i, 560)
		f.Time = time.Duration(i) * time.Second / 30
		before := r.Networks().Spent()["mesh"]
		o := given(stream.Observe(f))(t)
		if got := given(stream.Interpret(o))(t); got.Label != gesture.EyesOpen {
			t.Fatalf("frame %d is %s", i, got.Label)
		}
		if at := o.Faces[0].Eyes[0].Centre.X + float32(2*i); i == 0 {
			start = at
		} else if max(at-start, start-at) > 3 {
			t.Errorf("in frame %d the eye is %v pixels out", i, at-start)
		}
		if r.Networks().Spent()["mesh"] > before {
			runs++
		}
	}
	if runs > 5 {
		t.Errorf("the mesh ran on %d of 20 frames", runs)
	}
	for i, step := range []struct {
		label    string
		runsMesh bool
	}{{gesture.Blink, true}, {gesture.Blink, false}, {gesture.EyesOpen, true}} {
		f, before := fixture.Picture(t, step.label).Columns(40, 560), r.Networks().Spent()["mesh"]
		f.Time = time.Duration(20+i) * time.Second / 30
		got := given(stream.Read(f))(t)
		if ranMesh := r.Networks().Spent()["mesh"] > before; got.Label != step.label || ranMesh != step.runsMesh {
			t.Errorf("frame %d is %s, and the mesh ran: %v; want %+v", 20+i, got.Label, ranMesh, step)
		}
	}
}

func TestEyesInRealPhotographs(t *testing.T) {
	t.Parallel()
	r := recognizer(t, vision.Options{})
	right, truly, said := map[string]float64{}, map[string]float64{}, map[string]float64{}
	for _, path := range given(filepath.Glob(filepath.Join(fixture.Shared(t, "check/eyes"), "*", "*", "*.jpg")))(t) {
		want := filepath.Base(filepath.Dir(path))
		got := given(r.Recognize(given(frame.Load(path))(t), eyesOnly))(t).Label
		truly[want]++
		said[got]++
		if got == want {
			right[want]++
		}
	}
	f1 := func(label string) float64 { return 2 * right[label] / (truly[label] + said[label]) }
	macro := (f1(gesture.Blink) + f1(gesture.EyesOpen)) / 2
	t.Logf("macro F1 %.3f: %v right of %v", macro, right, truly)
	if !(macro >= 0.97) {
		t.Error("want a macro F1 of at least 0.97")
	}
}

// labelledBlinks reads the blinks in a clip's labels.
func labelledBlinks(t *testing.T, clip string) (blinks []vision.Gesture) {
	data := given(os.ReadFile(strings.TrimSuffix(clip, filepath.Ext(clip)) + ".labels.csv"))(t)
	for _, row := range given(csv.NewReader(strings.NewReader(string(data))).ReadAll())(t) {
		if row[2] == gesture.Blink {
			start, end := given(time.ParseDuration(row[0]+"s"))(t), given(time.ParseDuration(row[1]+"s"))(t)
			blinks = append(blinks, vision.Gesture{Label: gesture.Blink, Start: start, End: end})
		}
	}
	return blinks
}

// blinksIn returns when each blink in a clip begins. A frame is read as seen makes it, unless that is nil.
func blinksIn(t *testing.T, r *vision.Recognizer, clip string, seen func(*frame.Frame) *frame.Frame) (starts []time.Duration) {
	var steadier vision.Steadier
	stream := r.NewStream(eyesOnly)
	fixture.Each(t, given(frame.OpenVideo(clip))(t), func(f *frame.Frame) {
		at := f.Time
		if f = seen(f); f == nil {
			return
		}
		f.Time = at
		reading := given(stream.Read(f))(t)
		if reading.Label == gesture.None {
			t.Errorf("the eyes are lost at %v: %s", at, reading.Reason)
		}
		if began, _ := steadier.Push(reading); began != nil {
			starts = append(starts, began.Start)
		}
	})
	return starts
}

// poorLink sends 15 frames a second, starting at some time, at JPEG quality 60.
func poorLink(t *testing.T, next time.Duration) func(*frame.Frame) *frame.Frame {
	return func(f *frame.Frame) *frame.Frame {
		if f.Time+time.Millisecond < next {
			return nil
		}
		next += time.Second / 15
		return given(f, f.Decode(given(f.JPEG(60))(t)))(t)
	}
}

// spectacled puts glasses on the player after a few frames.
func spectacled(t *testing.T) func(*frame.Frame) *frame.Frame {
	tracker := face.Tracker{Finder: faceFinder(t)}
	glasses := occlusion.Spectacles(rand.New(rand.NewPCG(1, 0)), fixture.Picture(t, "open"))
	return func(f *frame.Frame) *frame.Frame {
		if f.Time > 300*time.Millisecond {
			f, _ = glasses.On(f, given(tracker.Track((*track.Frame)(f)))(t))
		}
		return f
	}
}

// winking keeps one half of the face as it first was, so that each blink becomes a wink.
func winking(t *testing.T) func(*frame.Frame) *frame.Frame {
	var first *frame.Frame
	var nose int
	return func(f *frame.Frame) *frame.Frame {
		if first == nil {
			eyes := given(faceFinder(t).Find((*track.Frame)(f)))(t).Eyes
			first, nose = f.Clone(), int(eyes[0].Centre.X+eyes[1].Centre.X)/2
		}
		for row := 0; row < len(f.Pix); row += 3 * f.Width {
			copy(f.Pix[row:][:3*nose], first.Pix[row:])
		}
		return f
	}
}

func TestAWinkMadeOfARealClipIsNoBlink(t *testing.T) {
	t.Parallel()
	r := recognizer(t, vision.Options{})
	for _, name := range []string{"closeup", "grid-bbaf2n", "grid-brbk7n", "grid-lbax4n"} {
		if got := blinksIn(t, r, fixture.Shared(t, "check/video/blink-"+name+".mp4"), winking(t)); got != nil {
			t.Errorf("%s: blinks begin at %v", name, got)
		}
	}
}

func TestEveryBlinkInRealClipsIsFoundOnce(t *testing.T) {
	t.Parallel()
	const slack = 50 * time.Millisecond // the labels' edges are good to about a frame
	r := recognizer(t, vision.Options{})
	for _, name := range []string{
		"blink-closeup.mp4", "blink-grid-bbaf2n.mp4", "blink-grid-brbk7n.mp4", "blink-grid-lbax4n.mp4",
		"blink-liveportrait-d9.mp4", "stare-grid-lbbc2a.mp4", "format-iphone-rotated.mov",
	} {
		t.Run(name, func(t *testing.T) {
			clip := fixture.Shared(t, "check/video/"+name)
			want := labelledBlinks(t, clip)
			for how, got := range map[string][]time.Duration{
				"as recorded":         blinksIn(t, r, clip, func(f *frame.Frame) *frame.Frame { return f }),
				"slow":                blinksIn(t, r, clip, poorLink(t, 0)),
				"slow, a frame later": blinksIn(t, r, clip, poorLink(t, time.Second/30)),
				"in new glasses":      blinksIn(t, r, clip, spectacled(t)),
			} {
				within := func(at time.Duration, g vision.Gesture) bool { return at >= g.Start-slack && at < g.End+slack }
				if !slices.EqualFunc(got, want, within) {
					t.Errorf("%s: blinks begin at %v, want %v", how, got, want)
				}
			}
		})
	}
}
