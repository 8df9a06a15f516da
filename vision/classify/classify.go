// Package classify is the third step for a frame. It gives a label and a score to a player, and a
// label to each of their hands.
package classify

import (
	"github.com/handplay/handplay/vision/assign"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/observation"
	"github.com/handplay/handplay/vision/posture"
	"github.com/handplay/handplay/vision/tuning"
)

// A Model scores a posture that was found in a picture of the given size. It returns nil if it
// cannot read that posture.
type Model func(p posture.Posture, width, height int) (*observation.Scores, error)

// A Classifier labels one player through one stream of observations.
type Classifier struct {
	query   gesture.Query
	tuning  *tuning.Classify
	eyelids eyelids
}

// New returns a Classifier that answers a query.
func New(q gesture.Query, t *tuning.Tuning) *Classifier {
	return &Classifier{query: q, tuning: &t.Classify, eyelids: eyelids{tuning: &t.Eyes}}
}

// Classify labels the player's part of the next observation. If the query asks for both, a move
// comes before a blink.
func (c *Classifier) Classify(o *observation.Observation, p assign.Player, model Model) (Reading, error) {
	r := Reading{Time: o.Time, Hands: p.Hands, Arms: p.Arms, Width: o.Width, Height: o.Height, Repeated: o.Repeated, Part: p.Part}
	if !c.query.Wants(gesture.Hand | gesture.Arms) {
		r.Label, r.Score, r.Reason = c.eyelids.classify(o.Time, p.Face)
	} else if err := c.classifyHands(&r, o.Pictures, model); err != nil {
		return Reading{}, err
	} else if r.Label == gesture.None && p.Face != nil {
		if label, score, _ := c.eyelids.classify(o.Time, p.Face); label == gesture.Blink {
			r.Label, r.Score, r.Reason = label, score, ""
		}
	}
	if r.Label == gesture.None && o.Brightness < c.tuning.DarkLevel {
		r.Reason = TooDark
	}
	return r, nil
}

// classifyHands labels the player, whose label the playing hand shares, and each other hand alone.
func (c *Classifier) classifyHands(r *Reading, pictures []observation.Scores, model Model) (err error) {
	whole := posture.Posture{Hands: r.Hands, Arms: r.Arms}
	if !c.query.Wants(gesture.Arms) {
		whole = posture.Posture{Hands: r.Hands[:min(len(r.Hands), 1)]}
	}
	if pictures != nil {
		r.Label, r.Score = c.choose(&pictures[r.Part.Index])
	} else if r.Label, r.Score, err = c.Move(whole, r.Width, r.Height, model); err != nil {
		return err
	}
	if r.Label == gesture.None {
		r.Reason = c.explain(r)
	}
	for i := range r.Hands {
		if i == 0 {
			r.Hands[i].Label = r.Label
		} else if r.Hands[i].Label, _, err = c.Move(posture.Posture{Hands: r.Hands[i : i+1]}, r.Width, r.Height, model); err != nil {
			return err
		}
	}
	return nil
}

// Move names the move in a posture, or none. A move that needs a hand needs one that is certain enough.
func (c *Classifier) Move(p posture.Posture, width, height int, model Model) (label string, score float32, err error) {
	if len(p.Hands) == 0 && p.Arms == nil {
		return gesture.None, 1, nil
	}
	scores, err := model(p, width, height)
	if scores == nil || err != nil {
		return gesture.None, 1, err
	}
	if len(p.Hands) == 1 {
		scores = withShapes(scores, &p.Hands[0], c.tuning)
	}
	switch label, score = c.choose(scores); {
	case label == gesture.None || gesture.Needs(label) == gesture.Arms:
	case len(p.Hands) == 0:
		return gesture.None, 1, nil
	case score*p.Hands[0].Score < c.tuning.MinScore:
		return gesture.None, 1 - score, nil
	}
	return label, score, nil
}

// choose returns the best move that the query allows, if its score is high enough.
func (c *Classifier) choose(scores *observation.Scores) (move string, best float32) {
	total, discount := float32(0), c.tuning.OtherGameWeight
	if c.query.Wants(gesture.Arms) {
		discount = c.tuning.ArmsGameWeight
	}
	for i, label := range scores.Labels {
		value := scores.Values[i]
		if !c.query.Allows(label) {
			value *= discount
		} else if label != gesture.None && value > best {
			move, best = label, value
		}
		total += value
	}
	needed := c.tuning.MinDetection
	if !scores.Independent && best > 0 {
		best, needed = best/total, c.tuning.MinScore
	}
	if best < needed {
		return gesture.None, 1 - best
	}
	return move, best
}

// explain says why the hands show no move.
func (c *Classifier) explain(r *Reading) Reason {
	if len(r.Hands) == 0 {
		return NoHand
	}
	switch size := posture.PalmSize(&r.Hands[0].Landmarks) / float32(min(r.Width, r.Height)); {
	case size < c.tuning.FarPalm:
		return TooFar
	case size > c.tuning.NearPalm:
		return TooNear
	}
	return Unsure
}
