package vision

import (
	"errors"
	"slices"

	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/internal/feed"
	"github.com/handplay/handplay/vision/posture"
)

// minDetection is the least score at which a detector's box counts. It is Roboflow's default.
const minDetection = 0.4

// ErrNeedsFrame is Classify's error under another program's model, which reads more than a posture.
var ErrNeedsFrame = errors.New("this model reads frames, not postures")

// classifyForeign names the move in a frame with a model that another program made. One that reads
// pixels is asked even when no hand was found, since it may see what the landmark networks miss.
func classifyForeign(m *models.Classifier, f *frame.Frame, p posture.Posture, q Query) (label string, score float32, err error) {
	info := m.Info()
	switch {
	case f == nil:
		return "", 0, ErrNeedsFrame
	case info.Input == models.Landmarks && len(p.Hands) == 0:
		return None, 1, nil
	}
	if info.Mirrored && info.Input != models.Landmarks {
		f = f.Mirrored()
	}
	scores, err := m.Fill(func(input []float32) error {
		switch info.Input {
		case models.Picture:
			return feed.Middle(input, f, m.Raster(), info.Encoding)
		case models.Detector:
			return feed.Letterbox(input, f, m.Raster(), info.Encoding)
		}
		h := p.Hands[0]
		if info.Mirrored {
			for j := range h.Landmarks {
				h.Landmarks[j].X, h.World[j].X = float32(f.Width)-h.Landmarks[j].X, -h.World[j].X
			}
		}
		feed.Landmarks(input, &h, info.Encoding, f.Width, f.Height)
		return nil
	})
	if err != nil {
		return "", 0, err
	}
	if info.Input == models.Detector {
		label, score = bestBox(info.Labels, scores, q)
	} else {
		label, score = decide(info.Labels, scores, q)
	}
	return label, score, nil
}

// bestBox picks the surest detection that the query allows. Detections do not compete as a
// classifier's labels do: a frame may hold several things, or none.
func bestBox(labels []string, scores []float32, q Query) (string, float32) {
	var best float32
	move := None
	for i, label := range labels {
		if scores[i] > best && label != None && (len(q.Labels) == 0 || slices.Contains(q.Labels, label)) {
			move, best = label, scores[i]
		}
	}
	if best < minDetection {
		return None, 1 - best
	}
	return move, best
}
