package cluster

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/handplay/handplay/web/internal/room"
)

// ownerHeader names the term that wrote an entry.
const ownerHeader = "Handplay-Term"

var errElsewhere = errors.New("another node owns the room")

func subjectOf(name string) string {
	return roomSubject + base64.RawURLEncoding.EncodeToString([]byte(name))
}

// ownerOf returns the term to ask for a room: the last to write to it if that still lasts, or else t.
func (t *term) ownerOf(name string) (string, error) {
	owner, _, err := t.lastWriter(subjectOf(name))
	return owner, err
}

func (t *term) lastWriter(subject string) (owner string, sequence uint64, err error) {
	last, err := t.rooms.GetLastMsgForSubject(t.ctx, subject)
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return t.id, 0, nil
	} else if err != nil {
		return "", 0, err
	}
	owner = last.Header.Get(ownerHeader)
	alive, err := t.alive(owner)
	if !alive {
		owner = t.id
	}
	return owner, last.Sequence, err
}

// A journal is one subject of the stream of rooms.
type journal struct {
	term    *term
	subject string
	last    uint64 // the stream's sequence number of the entry that the next must follow
}

func (t *term) journal(name string) room.Journal { return &journal{term: t, subject: subjectOf(name)} }

func (j *journal) Claim() ([]room.Entry, error) {
	t := j.term
	owner, last, err := t.lastWriter(j.subject)
	switch {
	case err != nil:
		return nil, err
	case owner != t.id:
		return nil, errElsewhere
	case last == 0:
		return nil, nil
	}
	// Writing comes first: it stops the old owner from writing, so that what is then read is all there is.
	j.last = last
	if err := j.Append(room.Entry{}); err != nil {
		return nil, err
	}
	var past []room.Entry
	for sequence := uint64(0); sequence < last; {
		m, err := t.rooms.GetMsg(t.ctx, sequence+1, jetstream.WithGetMsgSubject(j.subject))
		if err != nil {
			return nil, fmt.Errorf("reading a journal: %w", err)
		}
		var e room.Entry
		if err := json.Unmarshal(m.Data, &e); err != nil {
			t.node.log.Error("a room's journal is damaged, and the room starts again", "error", err)
			return nil, j.Append(room.Entry{Fresh: true})
		}
		past, sequence = append(past, e), m.Sequence
	}
	return past, nil
}

func (j *journal) Append(e room.Entry) error {
	m := nats.NewMsg(j.subject)
	m.Header.Set(ownerHeader, j.term.id)
	if e.Fresh {
		m.Header.Set(jetstream.MsgRollup, jetstream.MsgRollupSubject)
	}
	var err error
	if m.Data, err = json.Marshal(e); err != nil {
		return err
	}
	ack, err := j.term.node.js.PublishMsg(j.term.ctx, m, jetstream.WithExpectLastSequencePerSubject(j.last))
	if err != nil {
		if !isConflict(err) && j.term.ctx.Err() == nil && j.term.node.conn.IsConnected() {
			j.term.node.log.Warn("cannot write a room's journal", "error", err)
		}
		return err
	}
	j.last = ack.Sequence
	return nil
}

// Erase first empties the journal with a write, which unlike a purge can be made conditional.
func (j *journal) Erase() {
	if j.last != 0 && j.Append(room.Entry{Fresh: true}) == nil {
		// What a failure leaves is an empty journal, which ages out.
		_ = j.term.rooms.Purge(j.term.ctx, jetstream.WithPurgeSubject(j.subject), jetstream.WithPurgeSequence(j.last+1))
	}
}

// isConflict reports whether a write was refused because another came first.
func isConflict(err error) bool {
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	// A replicated stream answers with this while the write that came first is still on its way.
	const wrongLastSequenceInFlight jetstream.ErrorCode = 10164
	return ok && (refusal.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequence || refusal.ErrorCode == wrongLastSequenceInFlight)
}
