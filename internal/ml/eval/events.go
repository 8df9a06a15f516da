package eval

import (
	"slices"
	"time"

	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/gesture"
)

// slack allows for spans whose edges are a frame or two out.
const slack = 70 * time.Millisecond

// Events scores the steady gestures and blinks of videos against their labelled spans.
type Events struct {
	Clips         int
	Found, Missed int // spans
	False         int // gestures that no span accounts for, such as a second one within a span
	MaxDelay      time.Duration

	delays time.Duration
}

// MeanDelay returns the mean time from the start of a span to the frame on which it was reported.
func (e Events) MeanDelay() time.Duration { return e.delays / time.Duration(max(e.Found, 1)) }

func (e *Events) merge(o Events) {
	*e = Events{e.Clips + o.Clips, e.Found + o.Found, e.Missed + o.Missed, e.False + o.False, max(e.MaxDelay, o.MaxDelay), e.delays + o.delays}
}

// A reportedGesture is a gesture, and when a game would have been told of it.
type reportedGesture struct {
	vision.Gesture
	reported time.Duration
}

func (s reportedGesture) touches(span dataset.Span) bool {
	return s.Start-slack < span.End && s.End+slack >= span.Start
}

// scoreEvents gives each span the first gesture of its label that touches it.
func scoreEvents(spans []dataset.Span, seen []reportedGesture) Events {
	// Of what comes before the first span or after the last, nothing is known.
	labelled := dataset.Span{Start: spans[0].Start, End: spans[len(spans)-1].End}
	seen = slices.DeleteFunc(slices.Clone(seen), func(s reportedGesture) bool { return !s.touches(labelled) })

	e := Events{Clips: 1}
	for _, span := range gestureSpans(spans) {
		i := slices.IndexFunc(seen, func(s reportedGesture) bool { return s.Label == span.Label && s.touches(span) })
		if i < 0 {
			e.Missed++
			continue
		}
		delay := max(0, seen[i].reported-span.Start)
		e.merge(Events{Found: 1, MaxDelay: delay, delays: delay})
		seen = slices.Delete(seen, i, i+1)
	}
	e.False = len(seen)
	return e
}

// gestureSpans drops the spans in which nothing happens, and joins those that carry on one gesture.
func gestureSpans(spans []dataset.Span) []dataset.Span {
	var joined []dataset.Span
	for _, span := range spans {
		switch last := len(joined) - 1; {
		case !gesture.IsDeliberate(span.Label):
		case last >= 0 && joined[last].Label == span.Label && joined[last].End == span.Start:
			joined[last].End = span.End
		default:
			joined = append(joined, span)
		}
	}
	return joined
}
