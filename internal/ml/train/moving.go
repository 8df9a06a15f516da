package train

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/mannequin"
	"github.com/handplay/handplay/vision/motion"
	"github.com/handplay/handplay/vision/tuning"
)

// maxTrackFrames of one label's videos are enough to learn a movement from.
const maxTrackFrames = 3000

// tracks returns the hand's movement in each take and video of a label, and what could not be read.
func (t Trainer) tracks(ctx context.Context, items []dataset.Item, label string) (tracks []motion.Track, unreadable []error) {
	done, frames := map[string]bool{}, 0
	for _, item := range items {
		if slices.ContainsFunc(item.Spans, func(s dataset.Span) bool { return s.Label == label }) && frames < maxTrackFrames {
			tracks = append(tracks, t.videoTrack(ctx, item, label))
			frames += len(tracks[len(tracks)-1])
		}
		if item.Label != label || done[item.Source] {
			continue
		}
		done[item.Source] = true
		for _, path := range dataset.TimingFiles(item.Path) {
			track, err := dataset.ReadTiming(path)
			if tracks = append(tracks, track); err != nil {
				unreadable = append(unreadable, err)
			}
		}
	}
	return tracks, unreadable
}

// videoTrack stops at an error, which finding the video's examples has reported.
func (t Trainer) videoTrack(ctx context.Context, video dataset.Item, label string) (track motion.Track) {
	stream := t.recognizer.NewStream(vision.Query{Senses: vision.Hand})
	for sample, err := range video.Samples() {
		if err != nil || ctx.Err() != nil || len(track) == maxTrackFrames {
			break
		}
		if sample.Label != label {
			continue
		}
		s := motion.Sighting{Time: sample.Frame.Time}
		if r, err := stream.Read(sample.Frame); err == nil && len(r.Hands) > 0 {
			s.Hand = &r.Hands[0].Landmarks
		}
		track = append(track, s)
	}
	return track
}

// learnMotion reports whether a lesson is of a movement. Any gesture is moved about as it is recorded,
// so one whose shape is new counts as a movement only if it is very brisk.
func (l lesson) learnMotion(tracks []motion.Track) (motion.Gesture, bool) {
	const knownShare, veryBrisk = 5, 2.5 // one in so many examples, and times the least speed
	limits := &tuning.Default().Motion
	g, ok := motion.Learn(tracks, limits)
	_, known := l.readAs(0, nil)
	return g, ok && (known*knownShare >= len(l.examples) || g.Speed >= veryBrisk*limits.BriskSpeed)
}

// clashOfMotion finds a movement that is made in play, or that another gesture is found in.
func (l lesson) clashOfMotion(tracks []motion.Track, all map[string]motion.Gesture, isKnown func(string) bool) Clashes {
	limits := &tuning.Default().Motion
	own := all[l.label].Count(tracks, limits)
	for _, other := range slices.Sorted(maps.Keys(all)) {
		if other != l.label && 2*all[other].Count(tracks, limits) > own {
			return Clashes{{l.label, other, isKnown(other), "the two have the same movement", filesOf(l.examples)}}
		}
	}
	if all[l.label].Count(playTracks(), limits) > 0 {
		return Clashes{{l.label, "the count-in", false, "players move like this when they count in and throw", filesOf(l.examples)}}
	}
	return nil
}

// playTracks returns the mannequin's hand in some matches.
func playTracks() (tracks []motion.Track) {
	const matches, frameTime = 12, time.Second / 20
	rng := rand.New(rand.NewPCG(1, 1))
	for range matches {
		play, track := mannequin.RandomPlay(rng, mannequin.Paper, mannequin.Rock, mannequin.Scissors, mannequin.Spock, mannequin.Lizard), motion.Track{}
		for now := time.Duration(0); now < play.Length; now += frameTime {
			joints, _ := play.Hand(now)
			track = append(track, motion.Sighting{Time: now, Hand: &joints})
		}
		tracks = append(tracks, track)
	}
	return tracks
}
