package room

import (
	"errors"
	"time"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/records"
)

const (
	// resumeDelay is how long play waits once everyone is back, and cameraWait how long for a player
	// whose camera has not yet come back on.
	resumeDelay = 2 * time.Second
	cameraWait  = 8 * time.Second
	// maxInputs stops a match that is made to go on for ever. The longest staring match has a third.
	maxInputs = 200_000
)

func (r *room) phase() protocol.Phase {
	switch {
	case r.match == nil:
		return protocol.Waiting
	case r.match.Over():
		return protocol.Over
	case r.paused:
		return protocol.Paused
	}
	return protocol.Playing
}

func (r *room) ready(m *member) {
	switch r.phase() {
	case protocol.Paused:
		return
	case protocol.Playing:
		_ = r.play(gameplay.Input{Kind: gameplay.Resume}) // refused unless the match is idle
		return
	}
	if r.Party != nil && r.match != nil {
		r.seatNext()
		return
	}
	r.Players[m.seat].Ready, r.roomStale = true, true
	if r.lacksCamera(m) {
		r.refuse(m, protocol.Errorf(protocol.CameraNeeded, "%s starts when your camera is on", r.game.Name))
	}
	r.startIfReady(m)
}

func (r *room) lacksCamera(m *member) bool { return len(r.game.Buttons) == 0 && !m.camera }

// options returns those of a match that began now.
func (r *room) options() gameplay.Options {
	options := matchOptions(r.Settings, r.Opponent)
	options.Names = [2]string{r.Players[0].Name, r.Players[1].Name}
	for _, seat := range r.seats() {
		m := r.occupant(seat)
		options.Cameras[seat] = m != nil && m.camera
	}
	if options.SameScreen {
		options.Cameras[gameplay.Second] = options.Cameras[gameplay.First]
	}
	return options
}

func (r *room) startIfReady(m *member) {
	if r.Party != nil && (r.Party.Current == nil || r.match != nil) {
		return
	}
	for _, seat := range r.seats() {
		if occupant := r.occupant(seat); occupant == nil || !r.Players[seat].Ready || r.lacksCamera(occupant) {
			return
		}
	}
	match, err := gameplay.Start(r.game, r.options(), nil)
	if err != nil {
		r.refuse(m, protocol.Errorf(protocol.BadSettings, "%v", err))
		return
	}
	r.match, r.epoch, r.paused, r.shownViews = match, time.Now(), false, noRevision
	r.Matches++
	r.MatchID, r.Recorded, r.LateNames = records.NewID(), false, [2]string{}
	r.Practice = r.Players[0].Practice || r.Players[1].Practice
	r.Players[0].Ready, r.Players[1].Ready = false, false
}

func (r *room) setCamera(m *member, on bool) {
	if m.camera = on; m.seat == gameplay.Nobody {
		return
	}
	r.roomStale = true
	switch r.phase() {
	case protocol.Playing:
		r.syncCameras()
	case protocol.Waiting, protocol.Over:
		r.startIfReady(m)
	}
}

// syncCameras lets the match change its pace, and who deals their own cards.
func (r *room) syncCameras() {
	for seat, on := range r.options().Cameras {
		in := gameplay.Input{Kind: gameplay.CameraOff, Seat: gameplay.Seat(seat)}
		if on {
			in.Kind = gameplay.CameraOn
		}
		_ = r.play(in) // refused if the match knows already
	}
}

// press plays a move that a member names.
func (r *room) press(m *member, in gameplay.Input) {
	if len(r.game.Buttons) == 0 {
		r.refuse(m, protocol.Errorf(protocol.CameraNeeded, "%s is played with a camera only", r.game.Name))
		return
	}
	in.Kind = gameplay.Move
	if err := r.play(r.ownInput(m, in)); errors.Is(err, gameplay.ErrIllegal) {
		r.refuse(m, protocol.Errorf(protocol.BadMove, "%v", err))
	}
}

// ownInput makes an input the member's own. Only a shared screen may name a seat.
func (r *room) ownInput(m *member, in gameplay.Input) gameplay.Input {
	if r.Opponent != protocol.Local {
		in.Seat = m.seat
	}
	return in
}

func (r *room) play(in gameplay.Input) error {
	if r.match == nil {
		return gameplay.ErrNotNow
	}
	if len(r.match.Log()) >= maxInputs {
		in = gameplay.Input{Kind: gameplay.Stop}
	}
	in.At = r.now.Sub(r.epoch)
	return r.match.Play(in)
}

func (r *room) pause() {
	if r.phase() == protocol.Playing {
		r.paused = r.play(gameplay.Input{Kind: gameplay.Pause}) == nil
	}
}

// resumption returns when a paused match goes on, or a zero time while somebody is away.
func (r *room) resumption() time.Time {
	wait := resumeDelay
	for _, seat := range r.seats() {
		switch m := r.occupant(seat); {
		case m == nil:
			return time.Time{}
		case r.match.Options().Cameras[seat] && !m.camera:
			wait = cameraWait
		}
	}
	return r.returnedAt.Add(wait)
}

func (r *room) resume() {
	r.paused, r.now = false, time.Now()
	r.syncCameras()
	_ = r.play(gameplay.Input{Kind: gameplay.Resume}) // a paused match cannot refuse
}

// record reports a match that has just ended.
func (r *room) record() error {
	if r.phase() != protocol.Over || r.Recorded {
		return nil
	}
	if r.Party != nil {
		r.recordInParty()
		r.Recorded = true
		return r.save()
	}
	result := records.Of(r.MatchID, r.match.Match, time.Now())
	result.Practice = r.Practice
	for seat, name := range r.LateNames {
		if name != "" {
			result.Players[seat].Name = name
			result.Renamed++
		}
	}
	if err := r.manager.Record(result); err != nil {
		return err
	}
	r.Recorded = true
	return r.save()
}
