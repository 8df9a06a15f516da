package forecast

import (
	_ "embed"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"sync"
)

// A Network scores each move from its features, with one hidden layer. The scores are log odds. All
// moves share the weights, so it serves a game with any number of them.
type Network [24]unit

type unit struct {
	In        features
	Bias, Out float32
}

// weights is what ./fit makes of the recorded people in docs/games.md.
//
//go:embed people.json
var weights []byte

var trained = sync.OnceValue(func() *Network {
	n := new(Network)
	if err := json.Unmarshal(weights, n); err != nil {
		panic(err)
	}
	return n
})

func (u *unit) activation(f *features) float32 {
	sum := u.Bias
	for i, weight := range &u.In {
		sum += weight * f[i]
	}
	return max(sum, 0)
}

func (n *Network) odds(moves []features) (o Odds) {
	for move := range moves {
		var score float32
		for i := range n {
			score += n[i].Out * n[i].activation(&moves[move])
		}
		o[move] = exp(score)
	}
	return o.Normalised()
}

// step is one step of gradient descent on the cross-entropy of the move that was made.
func (n *Network) step(moves []features, made int, rate float32) {
	const decay = 3e-4
	gradient := n.odds(moves)
	gradient[made]--
	for i := range n {
		u, before := &n[i], n[i]
		for move := range moves {
			if active := before.activation(&moves[move]); active > 0 {
				change := rate * gradient[move] * before.Out
				u.Out, u.Bias = u.Out-rate*gradient[move]*active, u.Bias-change
				for j, feature := range &moves[move] {
					u.In[j] -= change * feature
				}
			}
		}
		u.Out *= 1 - rate*decay
		for j := range u.In {
			u.In[j] *= 1 - rate*decay
		}
	}
}

// Fit trains a network on people's moves in rock-paper-scissors.
func Fit(people [][]int) *Network {
	const (
		steps, rate = 600_000, 0.02
		// Most matches are short, so each of the first rounds is drawn several times as often.
		firstRounds, firstWeight = 20, 3
	)
	type example struct {
		moves []features
		made  int
	}
	var examples []example
	for _, moves := range people {
		p := NewPerson(3)
		for round, move := range moves {
			copies := 1
			if round < firstRounds {
				copies = firstWeight
			}
			examples = append(examples, slices.Repeat([]example{{slices.Clone(p.next), move}}, copies)...)
			p.Learn(move)
		}
	}
	n, rng := new(Network), rand.New(rand.NewPCG(1, 1))
	for i := range n {
		n[i].Out = 0.2 * float32(rng.NormFloat64())
		for j := range n[i].In {
			n[i].In[j] = 0.2 * float32(rng.NormFloat64())
		}
	}
	for step := range steps {
		e := examples[rng.IntN(len(examples))]
		n.step(e.moves, e.made, rate*(1-float32(step)/steps))
	}
	return n
}
