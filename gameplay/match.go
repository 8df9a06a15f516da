package gameplay

import (
	"fmt"
	"slices"
	"time"
)

// Match is one match of a game, decided by its inputs alone. To play one, use a [Host].
// It is not safe for concurrent use.
type Match struct {
	game    *Game
	options Options // as the match began
	table   Table
	rules   Rules
	log     []Input
}

// newMatch returns a match that has not started.
func newMatch(g *Game, o Options, version int) (*Match, error) {
	if err := g.check(o); err != nil {
		return nil, err
	}
	o = g.withDefaults(o)
	m := &Match{game: g, options: o, table: Table{options: o, version: version, phase: Playing, winner: Nobody}}
	var err error
	if m.rules, err = g.NewRules(&m.table); err != nil {
		return nil, err
	}
	return m, nil
}

// NewMatch starts a match at time zero.
func NewMatch(g *Game, o Options) (*Match, error) { return startMatch(g, o, g.Version) }

func startMatch(g *Game, o Options, version int) (*Match, error) {
	m, err := newMatch(g, o, version)
	if err != nil {
		return nil, err
	}
	m.rules.Start()
	return m, nil
}

// Game returns the game that is being played.
func (m *Match) Game() *Game { return m.game }

// Options returns the match's options, with the defaults filled in and the cameras as they are now.
func (m *Match) Options() Options { return m.table.options }

// Now returns the latest time that the match has been told of.
func (m *Match) Now() time.Duration { return m.table.now }

// Over reports whether the match has ended.
func (m *Match) Over() bool { return m.table.phase == Over }

// Revision changes whenever the views are worth sending again.
func (m *Match) Revision() int { return m.table.revision }

// Log returns the inputs so far, secrets included. It only ever grows, and must not be modified.
func (m *Match) Log() []Input { return slices.Clip(m.log) }

// Deadline returns when Advance should next be called, if the match is waiting for a time.
func (m *Match) Deadline() (time.Duration, bool) {
	t := &m.table
	return t.alarm.at, t.alarm.fireAlarm != nil && t.draw.then == nil
}

// Advance moves the clock on. Whatever falls due happens at its own time, however late the call.
func (m *Match) Advance(now time.Duration) {
	if m.runClock(now) {
		m.log = append(m.log, Input{Kind: tick, At: m.table.now})
	}
}

// runClock reports whether an alarm rang.
func (m *Match) runClock(now time.Duration) (rang bool) {
	t := &m.table
	for at, ok := m.Deadline(); ok && at <= now; at, ok = m.Deadline() {
		t.now, rang = max(t.now, at), true
		m.fireAlarm()
	}
	// The clock stands still for a shuffle, and for good at the end.
	if t.draw.then == nil && !m.Over() {
		t.now = max(t.now, now)
	}
	return rang
}

func (m *Match) fireAlarm() {
	fireAlarm := m.table.alarm.fireAlarm
	m.table.alarm = alarm{}
	m.table.revision++
	fireAlarm()
}

// Play advances to the input's time and applies it. The error, if there is one, wraps
// [ErrOver], [ErrNotNow] or [ErrIllegal].
func (m *Match) Play(in Input) error {
	m.Advance(in.At)
	if in.Kind == tick {
		return nil
	}
	in = in.bounded(m.table.now)
	if err := m.apply(in); err != nil {
		return err
	}
	m.log = append(m.log, in)
	if in.Kind != Eyes {
		m.table.revision++
	}
	return nil
}

func (m *Match) apply(in Input) error {
	t := &m.table
	switch {
	case m.Over():
		return ErrOver
	case in.Seat != First && in.Seat != Second && slices.Contains([]Kind{Move, Eyes, Forfeit, CameraOn, CameraOff}, in.Kind):
		return fmt.Errorf("%w: only the two players can do that", ErrIllegal)
	case (t.draw.then != nil) != (in.Kind == shuffle):
		return ErrNotNow
	}
	switch in.Kind {
	case Move, Eyes:
		return m.move(in)
	case shuffle:
		return m.shuffle(in.Order)
	case Pause:
		if m.settle(); !m.Over() {
			t.Announce(Paused, Say("match.paused", "Paused"))
			t.NextTurn()
		}
	case Resume:
		if t.phase != Paused && t.phase != Idle {
			return ErrNotNow
		}
		m.rules.Start()
	case CameraOn, CameraOff:
		return m.setCamera(in.Seat, in.Kind == CameraOn)
	case Forfeit:
		t.end(in.Seat.Other(), Forfeited)
	case Stop:
		if m.settle(); !m.Over() {
			t.end(m.rules.Leader(), Stopped)
		}
	default:
		return fmt.Errorf("%w: there is no input %q", ErrIllegal, in.Kind)
	}
	return nil
}

func (m *Match) setCamera(seat Seat, on bool) error {
	t := &m.table
	if t.options.Cameras[seat] == on {
		return ErrNotNow
	}
	before := t.options.CurrentPace()
	if t.options.Cameras[seat] = on; t.options.CurrentPace() == before {
		return nil
	}
	if m.settle(); t.phase != Over && t.phase != Paused && t.phase != Revealing {
		m.rules.Start()
	}
	return nil
}

func (m *Match) move(in Input) error {
	switch m.table.phase {
	case Paused:
		return ErrNotNow
	case Idle: // a Host resumes first, so that the move is played too
		if in.Move == None {
			return ErrNotNow
		}
		m.rules.Start()
		return nil
	}
	// The seal goes in first, as this move may be the one that finishes the round.
	before := m.table.seal
	if in.Nonce != "" && m.table.options.IsBot(in.Seat) {
		m.table.seal = &Seal{Move: in.Move, Nonce: in.Nonce}
	}
	err := m.rules.Play(in)
	if err != nil {
		m.table.seal = before
	}
	return err
}

func (m *Match) shuffle(order []byte) error {
	d := m.table.draw
	valid := len(order) == d.size
	for i, n := range slices.Sorted(slices.Values(order)) {
		valid = valid && int(n) == i
	}
	if !valid {
		return fmt.Errorf("%w: not an order of %d things", ErrIllegal, d.size)
	}
	m.table.draw = draw{}
	d.then(order)
	return nil
}

// settle gives a verdict that was only being held for late inputs.
func (m *Match) settle() {
	if m.table.alarm.verdict {
		m.fireAlarm()
	}
}

// Rounds returns the finished rounds after the first skip, as a viewer saw them.
func (m *Match) Rounds(viewer Seat, skip int) []Round {
	var rounds []Round
	for i := max(skip, 0); i < m.table.Played(); i++ {
		rounds = append(rounds, m.table.round(viewer, i))
	}
	return rounds
}

// View returns what a seat may know now. [Nobody] is a spectator.
func (m *Match) View(viewer Seat) View {
	t := &m.table
	wins := PairFor(viewer, t.wins)
	v := View{
		Game: m.game.Name, Seat: viewer, Phase: t.phase, Message: t.message, Text: t.text,
		Names: PairFor(viewer, [2]string{t.options.Name(First), t.options.Name(Second)}),
		Round: t.Played() + 1,
		Score: Score{wins.You, wins.Opponent, t.Played() - wins.You - wins.Opponent},
		Now:   Instant(t.now), Deadline: Instant(t.alarm.at),
	}
	if t.Played() > 0 {
		v.Last = new(t.round(viewer, t.Played()-1))
		if t.phase == Revealing || t.phase == Over {
			v.Round--
		}
		if t.phase == Revealing && v.Message == "" {
			v.Message, v.Text = v.Last.Message, v.Last.Text
		}
	}
	if t.seal != nil {
		v.Commitment = t.seal.Hash()
	}
	m.rules.Show(&v)

	switch {
	case viewer == Nobody, t.phase == Paused, t.phase == Over:
		v.Ask = Ask{}
	case t.phase == Idle:
		v.Ask = Ask{Watch: WatchGesture, Buttons: m.game.Buttons}
	}
	v.Ask.Turn = t.turn
	if m.Over() {
		v.Result, v.Ending = resultFor(viewer, t.winner), t.ending
		v.Points = points(v.Score, v.Result)
		v.OpponentPoints = points(Score{v.Score.Losses, v.Score.Wins, v.Score.Ties}, resultFor(viewer.side().Other(), t.winner))
	}
	return v
}

// points scores a match for the high-score table. It goes by the share of rounds won, so that a
// long format cannot buy a place, and counts two more rounds than were played, so that one lucky
// throw cannot either.
func points(s Score, r Result) int {
	const forRounds, forWinning, doubt = 1000, 500, 2
	p := forRounds * (2*s.Wins + s.Ties) / (2 * (s.Wins + s.Losses + s.Ties + doubt))
	if r == Win {
		p += forWinning
	}
	return p
}
