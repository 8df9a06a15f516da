package gameplay

import (
	"cmp"
	"fmt"
)

// transcriptVersion is the version of the JSON form of a [Transcript].
const transcriptVersion = 1

// Transcript is all that is needed to replay a match. It can be stored as JSON.
type Transcript struct {
	Version int    `json:"version"`
	Game    string `json:"game"`
	// Rules is the [Game.Version] that the match was played under.
	Rules   int     `json:"rules"`
	Options Options `json:"options"`
	Inputs  []Input `json:"inputs"`
}

// Transcript returns the match so far. Until the match is over it holds secrets.
func (m *Match) Transcript() Transcript {
	return Transcript{transcriptVersion, m.game.Name, m.table.version, m.options, m.Log()}
}

// Replay rebuilds a match, finished or not, from a transcript or any prefix of its inputs.
func Replay(g *Game, t Transcript) (*Match, error) {
	switch {
	case t.Version != transcriptVersion:
		return nil, fmt.Errorf("the transcript has version %d, and this program reads version %d", t.Version, transcriptVersion)
	case t.Game != g.Name:
		return nil, fmt.Errorf("the transcript is of %q, not of %s", t.Game, g.Name)
	case t.Rules > g.Version || t.Rules < cmp.Or(g.OldestVersion, g.Version):
		return nil, fmt.Errorf("the match was played under version %d of the rules of %s, and this program has version %d", t.Rules, g.Name, g.Version)
	}
	m, err := startMatch(g, t.Options, t.Rules)
	if err != nil {
		return nil, err
	}
	for i, in := range t.Inputs {
		if err := m.Play(in); err != nil {
			return nil, fmt.Errorf("input %d of the transcript (%s): %w", i+1, in.Kind, err)
		}
	}
	return m, nil
}
