package gameplay

import (
	cryptorand "crypto/rand"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"time"
)

// Host runs a [Match] for people: it deals, flips coins and plays for Kool A.I., and the match
// logs all of that as inputs. It is not safe for concurrent use.
type Host struct {
	*Match
	chance *rand.Rand

	bot     Bot
	seen    []Round // the finished rounds, from the bot's side
	turn    int     // the turn that the bot last planned for
	planned *Input
}

// Seeded returns a source of chance that gives the same match every time.
func Seeded(seed uint64) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	return rand.New(rand.NewChaCha8(key))
}

// Start starts a match and hosts it. With a nil source, chance is unguessable.
func Start(g *Game, o Options, chance *rand.Rand) (*Host, error) {
	m, err := NewMatch(g, o)
	if err != nil {
		return nil, err
	}
	return NewHost(m, chance), nil
}

// NewHost takes over a match at any point, such as one from [Replay]. With a nil source, chance
// is unguessable.
func NewHost(m *Match, chance *rand.Rand) *Host {
	if chance == nil {
		var key [32]byte
		cryptorand.Read(key[:])
		chance = rand.New(rand.NewChaCha8(key))
	}
	h := &Host{Match: m, chance: chance, turn: -1}
	if level := m.Options().Level; level != "" {
		h.bot = m.game.NewBot(level, chance)
	}
	h.Advance(m.Now())
	return h
}

// Play advances to the input's time, applies it, and answers it if the answer takes no time.
// The error, if there is one, wraps [ErrOver], [ErrNotNow] or [ErrIllegal].
func (h *Host) Play(in Input) error {
	h.Advance(in.At)
	if h.Options().IsBot(in.Seat) && (in.Kind == Move || in.Kind == Eyes) {
		return fmt.Errorf("%w: that seat is %s's", ErrIllegal, BotName)
	}
	if h.table.phase == Idle && in.Kind == Move && in.Move != None {
		// Kool A.I. commits to its move in between.
		if err := h.Play(Input{Kind: Resume, At: in.At}); err != nil {
			return err
		}
	}
	err := h.Match.Play(in)
	h.Advance(in.At)
	return err
}

// Deadline returns when Advance should next be called, if anything is waiting for a time. Unlike
// View.Deadline it is a secret, for it tells when Kool A.I. will act.
func (h *Host) Deadline() (time.Duration, bool) {
	at, ok := h.Match.Deadline()
	if h.planned != nil && (!ok || h.planned.At < at) {
		return h.planned.At, true
	}
	return at, ok
}

// Advance moves the clock on. Whatever falls due happens at its own time, however late the call.
func (h *Host) Advance(now time.Duration) {
	now = max(now, h.Now())
	for {
		h.deal()
		h.plan()
		at, ok := h.Deadline()
		if !ok || at > now {
			break
		}
		if alarm, set := h.Match.Deadline(); set && alarm == at {
			h.Match.Advance(at)
			continue
		}
		in := *h.planned
		h.planned = nil
		_ = h.Match.Play(in) // Like a person's, a move that is refused is simply lost.
	}
	h.Match.Advance(now)
}

// View is [Match.View] with what Kool A.I. has to say at the end.
func (h *Host) View(viewer Seat) View {
	v := h.Match.View(viewer)
	if observer, ok := h.bot.(Observer); ok && h.Over() {
		v.HabitText = observer.Habit(h.Rounds(Second, 0))
		v.Habit = v.HabitText.String()
	}
	return v
}

func (h *Host) deal() {
	for h.table.draw.then != nil {
		order := make([]byte, h.table.draw.size)
		for i := range order {
			order[i] = byte(i)
		}
		// rand's Shuffle is Fisher and Yates's.
		h.chance.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		if err := h.Match.Play(Input{Kind: shuffle, At: h.Now(), Order: order}); err != nil {
			panic(fmt.Sprintf("gameplay: %s asked for an impossible shuffle: %v", h.game.Name, err))
		}
	}
}

func (h *Host) plan() {
	if h.bot == nil || h.turn == h.table.turn {
		return
	}
	h.turn, h.planned = h.table.turn, nil
	if phase := h.table.phase; phase == Over || phase == Paused || phase == Idle {
		return
	}
	h.seen = append(h.seen, h.Rounds(Second, len(h.seen))...)
	plan, ok := h.bot.Plan(h.Match.View(Second), h.seen)
	if !ok {
		return
	}
	h.planned = &Input{Kind: Move, Seat: Second, Move: plan.Move, At: h.Now() + max(plan.After, 0)}
	if plan.Sealed {
		h.planned.Nonce = fmt.Sprintf("%016x%016x", h.chance.Uint64(), h.chance.Uint64())
	}
}
