// Package records keeps finished matches in SQLite, and counts wins and high scores from them.
package records

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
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
	path     string
	lockWait time.Duration

	mu     sync.Mutex
	db     *sql.DB
	sound  bool // the whole file has been checked
	closed bool
}

// Open returns the records in a data folder. It touches nothing: the file is opened on first use,
// and again after a failure, so that play goes on without records and finds them once they mend.
func Open(dir string) *Store {
	return &Store{path: filepath.Join(dir, fileName), lockWait: lockWait}
}

// Close releases the file.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	if s.db == nil {
		return nil
	}
	return s.explain(s.db.Close())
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

func (s *Store) connect(ctx context.Context, toWrite bool) (*sql.DB, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, fs.ErrClosed
	}
	if s.db == nil {
		db, err := s.open()
		if err != nil {
			return nil, err
		}
		if err := migrate(ctx, db); err != nil {
			return nil, errors.Join(err, db.Close())
		}
		s.db = db
	}
	// Writing to a damaged file could destroy what might still be rescued from it.
	if toWrite && !s.sound {
		if err := check(ctx, s.db); err != nil {
			// Let go of the file, so that moving it away is a mend.
			_ = s.db.Close()
			s.db = nil
			return nil, err
		}
		s.sound = true
	}
	return s.db, nil
}

func (s *Store) open() (*sql.DB, error) {
	path, err := filepath.Abs(s.path)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, fmt.Errorf("%w (set HANDPLAY_HOME to a folder that you can write to)", err)
	}
	settings := url.Values{"_txlock": {"immediate"}, "_pragma": {
		"busy_timeout(" + strconv.FormatInt(s.lockWait.Milliseconds(), 10) + ")",
		"foreign_keys(on)",
		"secure_delete(on)", // A deleted name must not linger in a free page.
		"synchronous(normal)",
	}}
	db, err := sql.Open("sqlite", (&url.URL{Scheme: "file", Path: path, RawQuery: settings.Encode()}).String())
	if err != nil {
		return nil, err
	}
	// SQLite has one writer anyway, and waiting for the connection honours a context.
	db.SetMaxOpenConns(1)
	return db, nil
}

// explain names the file, and turns SQLite's codes into what to do about them.
func (s *Store) explain(err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		const primaryCode = 0xff
		switch failure.Code() & primaryCode {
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
	}
	return fmt.Errorf("%s: %w", s.path, err)
}
