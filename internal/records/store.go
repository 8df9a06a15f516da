// Package records keeps finished matches in SQLite, and counts wins and high scores from them.
package records

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	fileName = "records.db"
	// lockWait is how long another program may hold the database before it counts as locked.
	lockWait = 5 * time.Second
)

// Why the records cannot be used. None of these changes the file.
var (
	ErrLocked  = errors.New("the records are locked by another program: close it and try again")
	ErrFull    = errors.New("there is no room for the records: free some disk space")
	ErrCorrupt = errors.New("the records are damaged, or this is some other file: it was left as it is, so move it away to start afresh")
	ErrNewer   = errors.New("the records were written by a newer handplay: upgrade, or move the file away")
)

// Store is the records in one data folder. It is safe for concurrent use, also by several programs.
type Store struct {
	// Moved, if set before the first use, is called when the open file is found to have been moved
	// or deleted. The store goes on with a new file in its place.
	Moved func(path string)

	path     string
	lockWait time.Duration

	mu      sync.Mutex
	db      *sql.DB
	opened  fs.FileInfo  // the file that db has open, which may no longer be at path
	orphans []journalRow // of a file that was moved away, for the next one
	sound   bool         // the whole file has been checked
	closed  bool
}

// Open returns the records in a data folder. It touches nothing: the file is opened on first use,
// and again after a failure, so that play goes on without records and finds them once they are repaired.
func Open(dir string) *Store {
	return &Store{path: filepath.Join(dir, fileName), lockWait: lockWait}
}

// Close releases the file.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	return s.explain(s.disconnect(context.Background()))
}

// exists spares a reader from making an empty database.
func (s *Store) exists() bool {
	_, err := os.Stat(s.path)
	return !errors.Is(err, fs.ErrNotExist)
}

// query calls each for every row, until it fails.
func (s *Store) query(ctx context.Context, each func(*sql.Rows) error, query string, args ...any) error {
	if !s.exists() {
		return nil
	}
	db, err := s.connect(ctx, false)
	if cannotWrite(err) {
		if db, err = s.openReadOnly(ctx); err == nil {
			defer db.Close()
		}
	}
	if err != nil {
		return s.explain(err)
	}
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return s.explain(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := each(rows); err != nil {
			return err
		}
	}
	return s.explain(rows.Err())
}

// write makes a change, wholly or not at all.
func (s *Store) write(ctx context.Context, change func(*sql.Tx) error) error {
	db, err := s.connect(ctx, true)
	if err != nil {
		return s.explain(err)
	}
	return s.explain(transact(ctx, db, change))
}

// checkpoint copies the write-ahead log into the file, in one of SQLite's modes.
func (s *Store) checkpoint(ctx context.Context, mode string) error {
	return s.query(ctx, func(*sql.Rows) error { return nil }, "PRAGMA wal_checkpoint("+mode+")")
}

// Check reads the whole file for damage, and returns how many matches it holds.
func (s *Store) Check(ctx context.Context) (matches int, err error) {
	err = s.query(ctx, func(rows *sql.Rows) error {
		var verdict string
		if err := rows.Scan(&verdict, &matches); err != nil || verdict != "ok" {
			return s.explain(cmp.Or(err, ErrCorrupt))
		}
		return nil
	}, "SELECT integrity_check, (SELECT count(*) FROM matches) FROM pragma_integrity_check(1)")
	return matches, err
}

func transact(ctx context.Context, db *sql.DB, change func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := change(tx); err != nil {
		_ = tx.Rollback() // After some errors SQLite has done so itself.
		return err
	}
	return tx.Commit()
}

// explain names the file, and turns SQLite's codes into what to do about them.
func (s *Store) explain(err error) error {
	if err == nil {
		return nil
	}
	switch primaryCode(err) {
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED:
		err = ErrLocked
	case sqlite3.SQLITE_FULL:
		err = ErrFull
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		err = ErrCorrupt
	case sqlite3.SQLITE_IOERR:
		err = fmt.Errorf("the records cannot be read or written: check that the disk has room (%w)", err)
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		err = fmt.Errorf("the records cannot be opened: check that you may write to the file and its folder (%w)", err)
	}
	return fmt.Errorf("%s: %w", s.path, err)
}

// primaryCode returns SQLite's kind of failure, or 0 for an error that is not SQLite's.
func primaryCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return 0
}
