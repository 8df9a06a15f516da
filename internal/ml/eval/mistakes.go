package eval

import (
	"time"

	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/ml/overlay"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
)

// The report shows every mistake. After the first largePictures, they get smaller ones, so that it stays a small file.
const (
	largeSide, smallSide = 260, 110
	largePictures        = 1000
	pictureQuality       = 70
)

// A mistake is a picture that the main trial or its rival misread, or a run of a video's frames that were misread alike.
type mistake struct {
	Prediction
	Frames  int    `json:"frames"`
	Picture []byte `json:"picture"` // a JPEG, with the skeleton drawn
	// Correction is the row of a corrections file that would change its label, in two parts: before and after the new label.
	Correction [2]string `json:"correction"`
}

func (m *measurement) addMistake(p Prediction, r vision.Reading, f *frame.Frame) {
	const sameRun = 0.5 // seconds
	for i := len(m.mistakes) - 1; i >= max(len(m.mistakes)-8, 0); i-- {
		if run := &m.mistakes[i]; run.Truth == p.Truth && run.Answer == p.Answer && run.Rival == p.Rival && p.Time-run.End < sameRun {
			run.End, run.Frames = p.Time, run.Frames+1
			return
		}
	}
	small := f.Shrunk(largeSide).Clone()
	overlay.Skeletons(small, r, float32(small.Width)/float32(f.Width))
	jpeg, _ := small.JPEG(pictureQuality) // without it, the mistake is still listed

	if m.digest == "" {
		m.digest = dataset.Digest(m.item.Path)
	}
	c := dataset.Correction{File: m.item.Name, Digest: m.digest}
	if m.item.IsVideo() {
		c.Time = new(r.Time.Round(time.Millisecond))
	} else if m.item.Box != (dataset.Box{}) {
		c.Was = m.item.Label
	}
	m.mistakes = append(m.mistakes, mistake{p, 1, jpeg, c.Row()})
}

// fitted returns the mistake as the nth of a report.
func (m mistake) fitted(n int) mistake {
	var f frame.Frame
	if n >= largePictures && f.Decode(m.Picture) == nil {
		m.Picture, _ = f.Shrunk(smallSide).JPEG(pictureQuality)
	}
	return m
}
