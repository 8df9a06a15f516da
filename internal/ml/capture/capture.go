// Package capture records examples of a gesture: it is offered frames from anywhere, and saves
// those that show something new in the layout that package dataset reads.
package capture

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/ml/label"
	"github.com/handplay/handplay/internal/userfile"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/motion"
)

const (
	// MaxPictures ends a take. More of one person in one place teach nothing further.
	MaxPictures = 1000

	// movementTime is enough for a few repetitions of a gesture that moves.
	movementTime = 6 * time.Second

	savedSide    = 1280
	savedQuality = 92
)

// A Verdict is what became of a frame.
type Verdict string

// The verdicts.
const (
	Waiting Verdict = "waiting" // the count-in is running
	Kept    Verdict = "kept"
	Same    Verdict = "same"   // too like a picture already kept
	Unseen  Verdict = "unseen" // no hand, or for the eyes' labels no face
	Over    Verdict = "over"   // the take has ended
)

// Options describe a take. Its times are the frames' own, from the first.
type Options struct {
	Label   string        // in any spelling
	Dir     string        // pictures go in a folder of the label's name inside it
	CountIn time.Duration // before the first picture
	Length  time.Duration // after the count-in; zero for as long as frames come
	// Enough, if set, ends the take once it has so many pictures, and has lasted long enough to show a movement.
	Enough int
}

// A Take is one recording of one gesture. It is for one goroutine at a time.
type Take struct {
	opts    Options
	stream  *vision.Stream
	began   time.Time
	first   time.Duration
	started bool
	kept    []fingerprint
	number  int // of the last file tried
	counts  map[Verdict]int
	timing  string // the file, once a picture has been kept
}

// A Status is how a take stands after a frame.
type Status struct {
	Verdict Verdict
	Reading vision.Reading
	Left    time.Duration // of the count-in while Waiting, and then of the take if it has a length
}

// Begin starts a take. Nothing is written until a frame is kept.
func Begin(r *vision.Recognizer, opts Options) (*Take, error) {
	var err error
	if opts.Label, err = label.Normalize(opts.Label); err != nil {
		return nil, err
	}
	stream := r.NewStream(vision.Query{Senses: gesture.Needs(opts.Label)})
	stream.SetFullRate(true)
	return &Take{opts: opts, stream: stream, began: time.Now(), counts: make(map[Verdict]int)}, nil
}

// Label returns the label in its normal spelling.
func (t *Take) Label() string { return t.opts.Label }

// Dir returns the folder that the pictures go in.
func (t *Take) Dir() string { return filepath.Join(t.opts.Dir, t.opts.Label) }

// Count returns how many frames have had a verdict.
func (t *Take) Count(v Verdict) int { return t.counts[v] }

// Subject returns what must be in view: "hand" or "face".
func (t *Take) Subject() string {
	if gesture.Needs(t.opts.Label) == gesture.Eyes {
		return "face"
	}
	return "hand"
}

// Offer judges the next frame, and saves it if it is kept.
func (t *Take) Offer(f *frame.Frame) (Status, error) {
	if !t.started {
		t.started, t.first = true, f.Time
	}
	elapsed := f.Time - t.first - t.opts.CountIn
	full := t.opts.Enough > 0 && len(t.kept) >= t.opts.Enough
	if t.opts.Length > 0 && elapsed >= t.opts.Length || len(t.kept) >= MaxPictures || full && elapsed >= movementTime {
		return Status{Verdict: Over}, nil
	}
	reading, err := t.stream.Read(f)
	if err != nil {
		return Status{}, err
	}
	s := Status{Reading: reading, Left: max(0, t.opts.Length-elapsed)}
	seen := fingerprintOf(f, reading)
	switch {
	case elapsed < 0:
		s.Verdict, s.Left = Waiting, -elapsed
	case !t.inView(reading):
		s.Verdict = Unseen
	case full || slices.ContainsFunc(t.kept, seen.resembles):
		s.Verdict = Same
	default:
		if err := t.save(f); err != nil {
			return Status{}, userfile.PlainError(err)
		}
		s.Verdict, t.kept = Kept, append(t.kept, seen)
	}
	t.counts[s.Verdict]++
	return s, userfile.PlainError(t.saveTiming(elapsed, reading))
}

// saveTiming notes where the hand is in a frame, if the label can be that of a gesture that moves.
func (t *Take) saveTiming(at time.Duration, r vision.Reading) error {
	if t.timing == "" || label.IsBuiltin(t.opts.Label) {
		return nil
	}
	s := motion.Sighting{Time: at}
	if len(r.Hands) > 0 {
		s.Hand = &r.Hands[0].Landmarks
	}
	return dataset.AppendTiming(t.timing, s)
}

func (t *Take) inView(r vision.Reading) bool {
	if t.Subject() == "face" {
		return r.Label != gesture.None
	}
	// An empty room is a fair example of none.
	return len(r.Hands) > 0 || r.Arms != nil || t.opts.Label == gesture.None
}

// save writes a picture under the first number that no file has.
func (t *Take) save(f *frame.Frame) error {
	data, err := f.Shrunk(savedSide).JPEG(savedQuality)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(t.Dir(), 0o777); err != nil {
		return err
	}
	for {
		t.number++
		path := filepath.Join(t.Dir(), dataset.TakeFile(t.began, t.number))
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return err
		}
		_, err = file.Write(data)
		if err = errors.Join(err, file.Close()); err != nil {
			_ = os.Remove(path) // half a picture is worse than none, and err says why
		} else if t.timing == "" {
			t.timing = dataset.TimingFile(path)
		}
		return err
	}
}
