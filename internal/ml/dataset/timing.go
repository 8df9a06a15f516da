package dataset

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/handplay/handplay/internal/userfile"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/motion"
)

// A take's pictures leave out the frames that are alike. So that a movement can be taught, a timing
// file beside them has a line for every frame.

const timingExtension = ".jsonl"

type timingLine struct {
	Time      float64                  `json:"time"` // in seconds
	Landmarks *[hand.Joints][3]float32 `json:"landmarks,omitempty"`
}

// TimingFile names the timing file of a take, after its first picture.
func TimingFile(picture string) string { return stem(picture) + timingExtension }

// TakeOf returns the name of the take that a picture belongs to, or "".
func TakeOf(picture string) string {
	if match := takeName.FindStringSubmatch(filepath.Base(picture)); match != nil {
		return match[1]
	}
	return ""
}

// TimingFiles returns those of a picture's take.
func TimingFiles(picture string) []string {
	take := TakeOf(picture)
	if take == "" {
		return nil
	}
	return filesIn(filepath.Dir(picture), func(name string) bool { return strings.HasPrefix(name, take) && hasExtension(name, timingExtension) })
}

// AppendTiming adds a frame to a timing file.
func AppendTiming(path string, s motion.Sighting) error {
	line := timingLine{Time: s.Time.Round(time.Millisecond).Seconds()}
	if s.Hand != nil {
		line.Landmarks = new([hand.Joints][3]float32)
		for j, p := range s.Hand {
			line.Landmarks[j] = [3]float32{p.X, p.Y, p.Z}
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(line), file.Close())
}

// ReadTiming returns the frames of a timing file.
func ReadTiming(path string) (track motion.Track, err error) {
	text, err := userfile.ReadText(path, maxText)
	if err != nil {
		return nil, err
	}
	for lines := json.NewDecoder(strings.NewReader(text)); lines.More(); {
		var line timingLine
		if err := lines.Decode(&line); err != nil {
			return track, fmt.Errorf("%s: frame %d is damaged: %w", path, len(track)+1, err)
		}
		s := motion.Sighting{Time: time.Duration(line.Time * float64(time.Second))}
		if line.Landmarks != nil {
			s.Hand = new(hand.Skeleton)
			for j, p := range line.Landmarks {
				s.Hand[j] = hand.Point{X: p[0], Y: p[1], Z: p[2]}
			}
		}
		track = append(track, s)
	}
	return track, nil
}
