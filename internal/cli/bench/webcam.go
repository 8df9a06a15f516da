package bench

import (
	"errors"
	"io"
	"math/rand/v2"
	"time"

	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/mannequin"
)

const (
	fps         = 30
	jpegQuality = 80
	grain       = 4 // levels of sensor noise, either way
)

// A webcam plays JPEG frames round and round.
type webcam struct {
	pictures     [][]byte
	read, frames int
}

// Webcam returns a number of frames as a browser would send them: JPEG pictures, with sensor noise,
// of the mannequin acting out each of q's labels for a second.
func Webcam(q vision.Query, frames int) (frame.Source, error) {
	var steps []mannequin.Step
	for _, label := range q.Labels {
		steps = append(steps, mannequin.Step{Stance: label, For: time.Second})
	}
	if steps == nil {
		steps = []mannequin.Step{{Stance: string(mannequin.Pointing), For: 2 * time.Second}}
	}
	clip, err := mannequin.NewClip(fps, steps...)
	if err != nil {
		return nil, err
	}
	defer clip.Close()

	w, rng := &webcam{frames: frames}, rand.New(rand.NewPCG(1, 0))
	var f frame.Frame
	for len(w.pictures) < frames {
		if err := clip.Read(&f); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		for i, level := range f.Pix {
			f.Pix[i] = byte(min(max(int(level)+rng.IntN(2*grain+1)-grain, 0), 255))
		}
		picture, err := f.JPEG(jpegQuality)
		if err != nil {
			return nil, err
		}
		w.pictures = append(w.pictures, picture)
	}
	return w, nil
}

func (w *webcam) Read(into *frame.Frame) error {
	if w.read == w.frames {
		return io.EOF
	}
	err := into.Decode(w.pictures[w.read%len(w.pictures)])
	into.Time = time.Duration(w.read) * time.Second / fps
	w.read++
	return err
}

func (w *webcam) Close() error { return nil }
