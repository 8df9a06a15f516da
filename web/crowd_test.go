package web_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
)

// A crowd is pairs of players who throw at random, and come back by any node when they lose theirs.
type crowd struct {
	t       testing.TB
	join    protocol.Join
	players sync.WaitGroup

	mu      sync.Mutex
	doors   []*door
	allowed int                // the last round that may be thrown
	seen    [][]gameplay.Round // by player; the two of match i are 2i and 2i+1
}

// A door is a node as the players reach it.
type door struct {
	child
	dataDir  string
	deserted chan struct{} // closed when the players give up on it
}

func gather(t testing.TB, matches int, join protocol.Join, doors ...*door) *crowd {
	c := &crowd{t: t, join: join, doors: doors, seen: make([][]gameplay.Round, 2*matches)}
	t.Cleanup(c.players.Wait)
	for i := range c.seen {
		c.players.Go(func() {
			p := &fan{crowd: c, index: i, join: join, chance: rand.New(rand.NewPCG(uint64(i), 0))}
			p.join.Room, p.join.Name = fmt.Sprint("match-", i/2), fmt.Sprint(i)
			for try := i; t.Context().Err() == nil; try++ {
				p.visit(t.Context(), c.door(try))
				time.Sleep(100 * time.Millisecond)
			}
		})
	}
	return c
}

func (c *crowd) door(i int) *door {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.doors[i%len(c.doors)]
}

func (c *crowd) open(d *door) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.doors = append(c.doors, d)
}

// desert is a load balancer dropping a node, and its players timing out.
func (c *crowd) desert(d *door) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.doors = slices.DeleteFunc(c.doors, func(other *door) bool { return other == d })
	close(d.deserted)
}

func (c *crowd) allow(round int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.allowed = round
}

// await returns once at least a share of the players have seen a round finish.
func (c *crowd) await(round int, share float64) {
	c.t.Helper()
	eventually(c.t, fmt.Sprint("round ", round, " is over"), func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		there := 0
		for _, rounds := range c.seen {
			if len(rounds) >= round {
				there++
			}
		}
		return float64(there) >= share*float64(len(c.seen)) || c.t.Failed()
	})
	if c.t.Failed() {
		c.t.FailNow()
	}
}

// A fan is one player of a crowd.
type fan struct {
	*crowd
	index  int
	join   protocol.Join
	chance *rand.Rand
}

// visit plays by one node for as long as it can.
func (p *fan) visit(ctx context.Context, d *door) {
	conn, err := d.socket(protocol.PlayPath)
	if err != nil {
		return
	}
	// A deserted socket is left open, as one to a frozen machine would be.
	context.AfterFunc(ctx, func() { conn.Close() })
	messages := make(chan message, 64)
	go func() {
		defer close(messages)
		for _, data, err := conn.ReadMessage(); err == nil; _, data, err = conn.ReadMessage() {
			select {
			case messages <- decode(data):
			case <-d.deserted:
			case <-ctx.Done():
			}
		}
	}()
	_ = conn.WriteJSON(protocol.Request{Type: protocol.TypeJoin, Join: p.join}) // the reader finds any failure

	var view gameplay.View
	for answered, tick := -1, time.Tick(100*time.Millisecond); ; {
		select {
		case <-d.deserted:
			return
		case <-tick:
		case m, open := <-messages:
			if !open || !p.hear(conn, m) {
				conn.Close()
				return
			}
			if m.View != nil {
				view = m.game
			}
		}
		p.mu.Lock()
		allowed := view.Round <= p.allowed
		p.mu.Unlock()
		if moves := view.Ask.Buttons; allowed && len(moves) > 0 && view.Ask.Turn != answered {
			answered = view.Ask.Turn
			_ = conn.WriteJSON(protocol.Request{Type: protocol.TypeMove, Move: moves[p.chance.IntN(len(moves))]})
		}
	}
}

// hear checks a message against all that the player has seen, and reports whether to stay.
func (p *fan) hear(conn *websocket.Conn, m message) bool {
	switch {
	case m.Error != nil:
		if m.Error.Code != protocol.Unavailable {
			p.t.Errorf("player %d: %v", p.index, m.Error)
		}
		return false
	case m.Joined != nil:
		p.join = protocol.Join{Room: m.Joined.Room, Token: m.Joined.Token}
	case m.Room != nil && m.Room.Match == 0:
		if slices.ContainsFunc(m.Room.Players[:], func(o *protocol.Player) bool { return o != nil && o.Name == fmt.Sprint(p.index) && !o.Ready }) {
			_ = conn.WriteJSON(protocol.Request{Type: protocol.TypeReady})
		}
	case m.View != nil:
		p.note(m.game)
	}
	return true
}

func (p *fan) note(view gameplay.View) {
	p.mu.Lock()
	defer p.mu.Unlock()
	seen := p.seen[p.index]
	var last gameplay.Round
	if view.Last != nil {
		last = essence(*view.Last)
	}
	switch {
	case view.Ending == gameplay.Forfeited:
		p.t.Errorf("player %d: the match was forfeited", p.index)
	case last.Number == len(seen)+1:
		p.seen[p.index] = append(seen, last)
	case last.Number != len(seen) || len(seen) > 0 && !reflect.DeepEqual(last, seen[len(seen)-1]):
		p.t.Errorf("player %d saw %v and then %v", p.index, seen, last)
	}
}

func essence(r gameplay.Round) gameplay.Round {
	return gameplay.Round{Number: r.Number, You: r.You, Opponent: r.Opponent, Result: r.Result}
}
