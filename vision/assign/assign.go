// Package assign is the second step for a frame. It decides which hands, arms and face belong to
// which player, and which of a player's hands is playing.
package assign

import (
	"cmp"
	"slices"

	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/observation"
	"github.com/handplay/handplay/vision/posture"
	"github.com/handplay/handplay/vision/tuning"
)

// A Player is one person's part of an observation.
type Player struct {
	posture.Posture
	Face *observation.Face // nil if none was found
}

// An Assigner shares out the observations of one stream. Its players stand side by side, each in an
// equal part of the picture.
type Assigner struct {
	tuning  *tuning.Assign
	playing []int // for each player, the ID of the hand that was last the playing one
}

// New returns an Assigner for a number of players.
func New(players int, t *tuning.Tuning) *Assigner {
	return &Assigner{tuning: &t.Assign, playing: make([]int, players)}
}

// Assign returns each player's part of the next observation, from left to right in the picture.
func (a *Assigner) Assign(o *observation.Observation) []Player {
	players := make([]Player, len(a.playing))
	between := func(p, q hand.Point) *Player {
		i := int((p.X + q.X) / 2 / float32(o.Width) * float32(len(players)))
		return &players[min(max(i, 0), len(players)-1)]
	}
	for _, h := range o.Hands {
		p := between(h.Landmarks[hand.Wrist], h.Landmarks[hand.MiddleMCP])
		p.Hands = append(p.Hands, h)
	}
	for _, arms := range o.Arms {
		p := between(arms[0].Shoulder.Point, arms[1].Shoulder.Point)
		p.Arms = cmp.Or(p.Arms, &arms)
	}
	for _, face := range o.Faces {
		p := between(face.Eyes[0].Centre, face.Eyes[1].Centre)
		p.Face = cmp.Or(p.Face, &face)
	}
	for i, p := range players {
		slices.SortStableFunc(p.Hands, func(x, y hand.Hand) int {
			return cmp.Compare(a.priority(&y, a.playing[i], o.Height), a.priority(&x, a.playing[i], o.Height))
		})
		if len(p.Hands) > 0 {
			a.playing[i] = p.Hands[0].ID
		}
	}
	return players
}

// priority is highest for the hand that is most likely to be the playing one.
func (a *Assigner) priority(h *hand.Hand, playing, height int) float32 {
	low := min(max(2*h.Landmarks[hand.MiddleMCP].Y/float32(height)-1, 0), 1) // 0 in the upper half, 1 at the bottom
	priority := posture.PalmSize(&h.Landmarks) * h.Score * (1 + (a.tuning.Resting-1)*low)
	if h.ID == playing {
		priority *= a.tuning.Hysteresis
	}
	return priority
}
