package eval

import (
	"cmp"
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
	score    float32
}

func (s reportedGesture) touches(span dataset.Span) bool {
	return s.Start-slack < span.End && s.End+slack >= span.Start
}

// scoreEvents gives each span the first gesture of its label that touches it. It returns a prediction
// for each span, and for each gesture that is left over, in order of time.
func scoreEvents(spans []dataset.Span, gestures []reportedGesture) (e Events, predictions []Prediction) {
	// Of what comes before the first span or after the last, nothing is known.
	labelled := dataset.Span{Start: spans[0].Start, End: spans[len(spans)-1].End}
	gestures = slices.DeleteFunc(slices.Clone(gestures), func(g reportedGesture) bool { return !g.touches(labelled) })

	e.Clips = 1
	for _, span := range gestureSpans(spans) {
		p := Prediction{Kind: event, Time: seconds(span.Start), End: seconds(span.End), Truth: span.Label, Answer: gesture.None, Reason: "missed"}
		if i := slices.IndexFunc(gestures, func(g reportedGesture) bool { return g.Label == span.Label && g.touches(span) }); i < 0 {
			e.Missed++
		} else {
			delay := max(0, gestures[i].reported-span.Start)
			e.merge(Events{Found: 1, MaxDelay: delay, delays: delay})
			p.Answer, p.Score, p.Reason = span.Label, rounded(gestures[i].score), ""
			gestures = slices.Delete(gestures, i, i+1)
		}
		predictions = append(predictions, p)
	}
	e.False = len(gestures)
	for _, g := range gestures {
		predictions = append(predictions, Prediction{
			Kind: event, Time: seconds(g.Start), End: seconds(g.End), Truth: gesture.None, Answer: g.Label, Score: rounded(g.score), Reason: "false",
		})
	}
	return e, inOrder(predictions)
}

// pairEvents adds a rival's answers to the events of a video. A false event of the rival's alone gets a row too.
func pairEvents(own, rivals []Prediction) []Prediction {
	for i, p := range own {
		own[i].Rival = gesture.None
		if j := slices.IndexFunc(rivals, func(r Prediction) bool {
			return r.Truth == p.Truth && (r.Time == p.Time || r.Answer == p.Answer && p.Truth == gesture.None && r.Time <= p.End && p.Time <= r.End)
		}); j >= 0 {
			own[i].Rival = rivals[j].Answer
			rivals = slices.Delete(rivals, j, j+1)
		}
	}
	for _, r := range rivals {
		own = append(own, Prediction{Kind: event, Time: r.Time, End: r.End, Truth: gesture.None, Answer: gesture.None, Rival: r.Answer})
	}
	return inOrder(own)
}

func inOrder(events []Prediction) []Prediction {
	slices.SortStableFunc(events, func(a, b Prediction) int { return cmp.Compare(a.Time, b.Time) })
	return events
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
