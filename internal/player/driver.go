// Package player is the fifth step for a frame: it makes a move when the game asks for one. It knows
// no game, only what a prompt asks for. The terminal, video files, remote play and the server all
// use its Driver, so a gesture means the same in each.
package player

import (
	"slices"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/classify"
	"github.com/handplay/handplay/vision/detect"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/tuning"
)

// Feedback is what to show a player about one frame.
type Feedback struct {
	Reading  vision.Reading
	Gesture  string           // the steady gesture being held, or ""
	Pointing bool             // the playing hand points, whatever the game
	Cursor   *protocol.Cursor // where it points, in a game that is played by pointing
	Ready    bool             // true once, when a new gesture has been held while no match is in play
	// Players has each player's feedback, from left to right, if there are two. The fields above are
	// then those of the first, except for everyone's hands, and either one's cursor and Ready.
	Players []Feedback
}

// A Driver turns one camera's readings into the moves of the one or two people in front of it. It
// is for one goroutine at a time.
type Driver struct {
	play   func(gameplay.Input)
	tuning *tuning.Tuning
	zero   time.Time // when the match's clock read zero
	seats  []*seat   // from left to right; the second is idle for one player
	pair   *detect.Pair
	frames int
	offset time.Duration // from the match's clock to the readings'
}

// NewDriver returns a Driver that waits for a match, and then calls play with each input for it.
func NewDriver(play func(gameplay.Input)) *Driver {
	t := tuning.Default()
	d := &Driver{play: play, tuning: t, pair: detect.NewPair(t)}
	for range maxPlayers {
		d.seats = append(d.seats, &seat{tuning: t, detector: detect.New(t)})
	}
	return d
}

const maxPlayers = 2

// SetPrompts says when the match's clock read zero, and what the match wants now of each person in
// the picture, from left to right. With no prompt there is no match.
func (d *Driver) SetPrompts(zero time.Time, prompts ...gameplay.Prompt) {
	d.zero = zero
	for i, s := range d.seats {
		if i < len(prompts) {
			s.setPrompt(prompts[i])
		} else {
			s.setPrompt(gameplay.Prompt{})
		}
	}
	if !d.bothWatch(gameplay.WatchGesture) && !d.bothWatch(gameplay.WatchWindow) {
		d.pair.Forget()
	}
}

func (d *Driver) bothWatch(watch gameplay.Watch) bool {
	return d.seats[0].prompt.Ask.Watch == watch && d.seats[1].prompt.Ask.Watch == watch
}

// HandleReading takes the camera's next frame, and plays the inputs that it completes, if any.
func (d *Driver) HandleReading(reading vision.Reading, captured time.Time) Feedback {
	at, readings := captured.Sub(d.zero), reading.Each()
	d.frames, d.offset = d.frames+1, reading.Time-at
	each := make([]Feedback, len(readings))
	for n := range readings {
		i := (n + d.frames) % len(readings) // so that a tie within one frame favours neither side
		s, events := d.seats[i], d.seats[i].detector.Push(readings[i])
		each[i] = Feedback{
			Reading: readings[i], Gesture: events.Held, Pointing: events.Pointing,
			Cursor: s.cursor(readings[i]), Ready: s.isReady(events, captured),
		}
		if in, made := s.respond(events, &each[i], at); made {
			d.play(in)
		}
		d.handleGesture(i, events, reading.Time, at)
	}
	if d.bothWatch(gameplay.WatchGesture) {
		if verdict, ok := d.pair.Judge(reading.Time); ok {
			d.playVerdict(verdict, at)
		}
	}
	if d.throwsAreRead(at) {
		d.EndThrow()
	}
	return joinFeedback(each)
}

// handleGesture plays a new gesture, or leaves it for the pair to judge.
func (d *Driver) handleGesture(i int, events detect.Events, frameTime, at time.Duration) {
	switch s := d.seats[i]; {
	case d.bothWatch(gameplay.WatchGesture), d.bothWatch(gameplay.WatchWindow):
		d.pair.Push(i, events, frameTime)
	case s.prompt.Ask.Watch == gameplay.WatchGesture && events.Move.Label != "":
		d.play(s.input(gameplay.Move, events.Move.Label, at))
	}
}

func (d *Driver) playVerdict(v detect.Verdict, at time.Duration) {
	if v.Late >= 0 {
		in := d.seats[v.Late].input(gameplay.Move, gesture.None, at)
		in.Late = true
		d.play(in)
		return
	}
	for i, s := range d.seats {
		d.play(s.input(gameplay.Move, v.Moves[i], at))
	}
}

func joinFeedback(each []Feedback) Feedback {
	all := each[0]
	if len(each) > 1 {
		all.Reading = classify.Join([]vision.Reading{each[0].Reading, each[1].Reading})
		all.Players, all.Ready = each, each[0].Ready || each[1].Ready
		if all.Cursor == nil || each[1].Cursor != nil && each[1].Cursor.Target != "" {
			all.Cursor = each[1].Cursor
		}
	}
	return all
}

// awaited returns what is asked of a seat whose throw is awaited, if there is one.
func (d *Driver) awaited() (gameplay.Ask, bool) {
	for _, s := range d.seats {
		if s.throw != nil {
			return s.prompt.Ask, true
		}
	}
	return gameplay.Ask{}, false
}

// throwsAreRead reports whether the awaited throws can be played. Two players are watched a little
// longer, in case one changes a throw on seeing the other's.
func (d *Driver) throwsAreRead(at time.Duration) bool {
	ask, awaited := d.awaited()
	if !awaited || d.bothWatch(gameplay.WatchWindow) && at < ask.From.Duration()+d.tuning.Pair.ChangeWithin+d.tuning.Gesture.HoldFor {
		return false
	}
	return !slices.ContainsFunc(d.seats, func(s *seat) bool { return s.throw != nil && !s.thrown })
}

// NeedsFullRate reports whether every frame matters now, so that none may be skipped.
func (d *Driver) NeedsFullRate(now time.Time) bool {
	watch := d.seats[0].prompt.Ask.Watch
	ask, awaited := d.awaited()
	return watch == gameplay.WatchEyes || watch == gameplay.WatchFling ||
		awaited && now.Sub(d.zero) >= ask.From.Duration()-d.tuning.Throw.WindUp
}

// Timeout returns a channel that is ready when a live camera's frames for a throw are overdue. The
// caller must then call EndThrow. The channel is nil while no throw is awaited.
func (d *Driver) Timeout() <-chan time.Time {
	deadline, awaited := d.throwDeadline()
	if !awaited {
		return nil
	}
	return time.After(time.Until(d.zero.Add(deadline)))
}

func (d *Driver) throwDeadline() (_ time.Duration, awaited bool) {
	ask, awaited := d.awaited()
	return ask.To.Duration() + d.tuning.Throw.WaitForFrames, awaited
}

// EndThrow plays the awaited throws, as read from the frames so far.
func (d *Driver) EndThrow() {
	ask, _ := d.awaited()
	late := d.pair.LateOnBeat(ask.From.Duration() + d.offset)
	d.pair.Forget()
	var inputs []gameplay.Input
	for _, s := range d.seats {
		if s.throw != nil {
			inputs = append(inputs, s.endThrow())
		}
	}
	if late >= 0 && len(inputs) == maxPlayers && inputs[1-late].Move != gesture.None {
		d.playVerdict(detect.Verdict{Late: late}, ask.To.Duration())
		return
	}
	for _, in := range inputs {
		d.play(in)
	}
}
