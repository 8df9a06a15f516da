package detect

import (
	"github.com/handplay/handplay/vision/classify"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/tuning"
)

// A Change is the start or the end of one player's gesture.
type Change struct {
	Gesture
	Player int // from the left
	Ended  bool
}

// A Timeline reports when the gestures in a stream's readings start and end.
type Timeline struct {
	flingLabel string
	steadiers  []Steadier // for each player
	flings     []fling
}

// NewTimeline returns a Timeline for the readings that a query gives.
func NewTimeline(q gesture.Query) *Timeline {
	t, limits := &Timeline{flingLabel: q.Fling}, tuning.Default()
	for range max(q.Players, 1) {
		t.steadiers, t.flings = append(t.steadiers, Steadier{tuning: limits}), append(t.flings, fling{tuning: &limits.Fling})
	}
	return t
}

// Push takes the next reading. A fling starts and ends at once, beside the steady gesture.
func (t *Timeline) Push(r classify.Reading) (changes []Change) {
	for player, each := range r.Each() {
		began, ended := t.steadiers[player].Push(each)
		if ended != nil {
			changes = append(changes, Change{*ended, player, true})
		}
		if at, flung := t.flings[player].push(each); flung && t.flingLabel != "" {
			g := Gesture{t.flingLabel, at, each.Time}
			changes = append(changes, Change{g, player, false}, Change{g, player, true})
		}
		if began != nil {
			changes = append(changes, Change{*began, player, false})
		}
	}
	return changes
}

// Flush ends the gestures in progress, at the end of the input.
func (t *Timeline) Flush() (changes []Change) {
	for player := range t.steadiers {
		if last := t.steadiers[player].Flush(); last != nil {
			changes = append(changes, Change{*last, player, true})
		}
	}
	return changes
}
