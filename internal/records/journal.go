package records

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// Journals are the entries from which one server rebuilds its open rooms after a restart.
//
// Several servers may share a data folder, so each takes the lowest number that no running server
// has, and owns the journals under that number. The system frees it however the server ends.
type Journals struct {
	store  *Store
	server int
	lock   *os.File
}

// A JournalChange adds entries to a room's journal.
type JournalChange struct {
	Erase   bool // what the journal held before
	Wipe    bool // also the copies of that in the write-ahead log
	Entries [][]byte
}

// OpenJournals takes a server number, until Close.
func (s *Store) OpenJournals() (*Journals, error) {
	dir := filepath.Dir(s.path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	for server := 0; ; server++ {
		lock, err := os.OpenFile(filepath.Join(dir, fmt.Sprintf(".server-%d.lock", server)), os.O_RDWR|os.O_CREATE, 0o600)
		if err != nil {
			return nil, err
		}
		if err = unix.Flock(int(lock.Fd()), unix.LOCK_EX|unix.LOCK_NB); err == nil {
			return &Journals{s, server, lock}, nil
		}
		if lock.Close(); !errors.Is(err, unix.EWOULDBLOCK) {
			return nil, fmt.Errorf("locking %s: %w", lock.Name(), err)
		}
	}
}

// Close frees the server number.
func (j *Journals) Close() error { return j.lock.Close() }

// Read returns each room's entries, oldest first.
func (j *Journals) Read(ctx context.Context) (map[string][][]byte, error) {
	byRoom := map[string][][]byte{}
	return byRoom, j.store.query(ctx, func(rows *sql.Rows) error {
		var row journalRow
		err := rows.Scan(&row.room, &row.entry)
		byRoom[row.room] = append(byRoom[row.room], []byte(row.entry))
		return j.store.explain(err)
	}, "SELECT room, entry FROM journals WHERE server = ? ORDER BY number", j.server)
}

// Write makes the changes to the rooms' journals, all or none.
func (j *Journals) Write(ctx context.Context, byRoom map[string]JournalChange) error {
	wipe := false
	err := j.store.write(ctx, func(tx *sql.Tx) error {
		var rows []journalRow
		for room, change := range byRoom {
			wipe = wipe || change.Wipe
			if change.Erase {
				if _, err := tx.ExecContext(ctx, "DELETE FROM journals WHERE server = ? AND room = ?", j.server, room); err != nil {
					return err
				}
			}
			for _, entry := range change.Entries {
				rows = append(rows, journalRow{j.server, room, string(entry)})
			}
		}
		return insertJournalRows(ctx, tx, rows)
	})
	if err == nil && wipe {
		_ = j.store.checkpoint(ctx, "TRUNCATE") // if a reader is in the way, later writes overwrite the log
	}
	return err
}

type journalRow struct {
	server      int
	room, entry string
}

func insertJournalRows(ctx context.Context, tx *sql.Tx, rows []journalRow) error {
	insert, err := tx.PrepareContext(ctx, "INSERT INTO journals (server, room, entry) VALUES (?, ?, ?)")
	if err != nil {
		return err
	}
	defer insert.Close()
	for _, row := range rows {
		if _, err := insert.ExecContext(ctx, row.server, row.room, row.entry); err != nil {
			return err
		}
	}
	return nil
}

func readJournalRows(ctx context.Context, db *sql.DB) (all []journalRow, err error) {
	rows, err := db.QueryContext(ctx, "SELECT server, room, entry FROM journals ORDER BY number")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var row journalRow
		if err := rows.Scan(&row.server, &row.room, &row.entry); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// replaceJournalRows puts the journals of a file that was moved away into the one that has taken its place.
func replaceJournalRows(ctx context.Context, db *sql.DB, rows []journalRow) error {
	if len(rows) == 0 {
		return nil
	}
	return transact(ctx, db, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, "DELETE FROM journals"); err != nil {
			return err
		}
		return insertJournalRows(ctx, tx, rows)
	})
}
