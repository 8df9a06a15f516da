// Package journal keeps the rooms' journals of a single server in its records database, so that
// matches in play survive a restart or a kill. Trouble with the database never stops play.
package journal

import (
	"context"
	"encoding/json"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/handplay/handplay/internal/records"
	"github.com/handplay/handplay/web/internal/room"
)

const (
	// maxWait is how long a room waits for its entry to be written before it tells its players anyway.
	maxWait    = 250 * time.Millisecond
	retryEvery = 5 * time.Second
)

// A Writer writes the entries of all rooms, many to a transaction. It is safe for concurrent use.
type Writer struct {
	journals *records.Journals
	log      *slog.Logger
	wake     chan struct{}
	stop     chan struct{}
	running  sync.WaitGroup

	mu        sync.Mutex
	unclaimed map[string][][]byte // what the last run left, by room
	pending   map[string]records.JournalChange
	written   chan struct{} // closed when what is pending has been tried
	behind    bool          // the database is slow or failing, so rooms do not wait for it
}

// Open reads what the last run left, and starts to write.
func Open(store *records.Store, log *slog.Logger) (*Writer, error) {
	journals, err := store.OpenJournals()
	if err != nil {
		return nil, err
	}
	w := &Writer{
		journals: journals, log: log, wake: make(chan struct{}, 1), stop: make(chan struct{}),
		pending: map[string]records.JournalChange{}, written: make(chan struct{}),
	}
	if w.unclaimed, err = journals.Read(context.Background()); err != nil {
		log.Error("the matches that were in play cannot be read", "error", err)
	}
	w.running.Go(w.run)
	return w, nil
}

// Rooms returns the names of the rooms that the last run left open.
func (w *Writer) Rooms() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Collect(maps.Keys(w.unclaimed))
}

// For returns a room's journal.
func (w *Writer) For(name string) room.Journal { return &roomJournal{writer: w, name: name} }

// Close makes a last attempt at what is unwritten.
func (w *Writer) Close() error {
	close(w.stop)
	w.running.Wait()
	return w.journals.Close()
}

func (w *Writer) run() {
	wake, retry := w.wake, (<-chan time.Time)(nil)
	for stopped := false; !stopped; {
		select {
		case <-wake:
		case <-retry:
		case <-w.stop:
			stopped = true
		}
		err := w.flush()
		if err != nil && retry == nil {
			w.log.Error("matches in play cannot be saved for now, and would not survive a restart; play goes on", "error", err)
		}
		if wake, retry = w.wake, nil; err != nil {
			wake, retry = nil, time.After(retryEvery)
		}
	}
}

// flush writes what is pending. What it cannot write is pending again.
func (w *Writer) flush() (err error) {
	w.mu.Lock()
	batch, written := w.pending, w.written
	w.pending, w.written = map[string]records.JournalChange{}, make(chan struct{})
	w.mu.Unlock()
	defer close(written)
	if len(batch) > 0 {
		err = w.journals.Write(context.Background(), batch)
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	if w.behind = err != nil; w.behind {
		for name, earlier := range batch {
			w.pending[name] = merge(earlier, w.pending[name])
		}
	}
	return err
}

func merge(earlier, later records.JournalChange) records.JournalChange {
	if later.Wipe = later.Wipe || earlier.Wipe; later.Erase {
		return later
	}
	return records.JournalChange{Erase: earlier.Erase, Wipe: later.Wipe, Entries: append(earlier.Entries, later.Entries...)}
}

// write returns once a change is on disk or, if the database is in trouble, soon.
func (w *Writer) write(name string, change records.JournalChange) {
	w.mu.Lock()
	w.pending[name] = merge(w.pending[name], change)
	written, behind := w.written, w.behind
	w.mu.Unlock()
	select {
	case w.wake <- struct{}{}:
	default:
	}
	if behind {
		return
	}
	select {
	case <-written:
	case <-time.After(maxWait):
		w.mu.Lock()
		defer w.mu.Unlock()
		w.behind = true
	}
}

type roomJournal struct {
	writer *Writer
	name   string
	used   bool // the database holds entries of this room
	party  bool // they hold a list of guests, of which nothing may be left behind
}

func (j *roomJournal) Claim() ([]room.Entry, error) {
	w := j.writer
	w.mu.Lock()
	stored := w.unclaimed[j.name]
	delete(w.unclaimed, j.name)
	w.mu.Unlock()

	j.used = len(stored) > 0
	past := make([]room.Entry, len(stored))
	for i, data := range stored {
		if err := json.Unmarshal(data, &past[i]); err != nil {
			w.log.Error("a room's journal is damaged, and the room starts again", "error", err)
			return nil, j.Append(room.Entry{Fresh: true})
		}
		j.party = j.party || past[i].HasParty()
	}
	return past, nil
}

func (j *roomJournal) Append(e room.Entry) error {
	data, err := json.Marshal(e)
	if err == nil {
		// A first entry also clears away any of an earlier room that could not be read.
		j.writer.write(j.name, records.JournalChange{Erase: e.Fresh || !j.used, Entries: [][]byte{data}})
		j.used, j.party = true, j.party || e.HasParty()
	}
	return err
}

func (j *roomJournal) Erase() {
	if j.used {
		j.writer.write(j.name, records.JournalChange{Erase: true, Wipe: j.party})
	}
}
