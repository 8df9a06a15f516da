package scan

import (
	"time"

	"github.com/handplay/handplay/vision/frame"
)

// An annotatedVideo is an annotated video. Its rate is steady, so frames of an uneven source are repeated or
// left out to keep time; those of a steady source are each written once.
type annotatedVideo struct {
	*frame.Writer
	interval time.Duration
	next     time.Duration // the source's time at the next frame to be written
	last     *frame.Frame
}

// longestPause bounds what is written for a jump in a source's clock.
const longestPause = 10 * time.Second

func newAnnotatedVideo(job Job) (*annotatedVideo, error) {
	if err := makeParent(job.Copy); err != nil {
		return nil, err
	}
	interval := meanInterval(job.Path)
	w, err := frame.CreateVideo(job.Copy, 1/interval.Seconds())
	return &annotatedVideo{Writer: w, interval: interval}, err
}

// meanInterval measures a video's first frames, since the rate that it states may be anything.
func meanInterval(path string) time.Duration {
	const enough, usual, shortest, longest = 30, time.Second / 30, time.Second / 240, time.Second
	video, err := frame.OpenVideo(path)
	if err != nil {
		return usual
	}
	defer video.Close()
	var f frame.Frame
	var times []time.Duration
	for len(times) <= enough && video.Read(&f) == nil {
		times = append(times, f.Time)
	}
	if len(times) < 2 {
		return usual
	}
	return min(max((times[len(times)-1]-times[0])/time.Duration(len(times)-1), shortest), longest)
}

func (m *annotatedVideo) add(f *frame.Frame) error {
	if m.last == nil {
		m.last, m.next = new(frame.Frame), f.Time
	}
	for m.next = max(m.next, f.Time-longestPause); m.next+m.interval <= f.Time; m.next += m.interval {
		if err := m.Write(m.last); err != nil {
			return err
		}
	}
	*m.last, *f = *f, *m.last // the caller reads its next frame into the older pixels
	if m.next-m.interval >= m.last.Time {
		return nil
	}
	m.next += m.interval
	return m.Write(m.last)
}
