package records

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strconv"

	sqlite3 "modernc.org/sqlite/lib"
)

// connect returns the database that is at the store's path now, with its schema up to date.
func (s *Store) connect(ctx context.Context, toWrite bool) (*sql.DB, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, fs.ErrClosed
	}
	if s.db != nil && s.moved() {
		s.orphans, _ = readJournalRows(ctx, s.db) // without them, only a restart would lose a room
		_ = s.disconnect(ctx)                     // the file is no longer this store's concern
		if s.Moved != nil {
			s.Moved(s.path)
		}
	}
	if s.db == nil {
		if err := s.openToWrite(ctx); err != nil {
			return nil, err
		}
	}
	// Writing to a damaged file could destroy what might still be rescued from it.
	if toWrite && !s.sound {
		err := check(ctx, s.db)
		if err == nil {
			err = replaceJournalRows(ctx, s.db, s.orphans)
		}
		if err != nil {
			_ = s.disconnect(ctx)
			return nil, err
		}
		s.sound, s.orphans = true, nil
	}
	return s.db, nil
}

func (s *Store) moved() bool {
	there, err := os.Stat(s.path)
	return errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(there, s.opened)
}

func (s *Store) disconnect(ctx context.Context) error {
	if s.db == nil {
		return nil
	}
	var err error
	if s.moved() {
		// SQLite would leave the write-ahead log behind, where it could be taken for the next file's.
		_, err = s.db.ExecContext(context.WithoutCancel(ctx), "PRAGMA wal_checkpoint(TRUNCATE)")
	}
	err = errors.Join(err, s.db.Close())
	s.db, s.sound = nil, false
	return err
}

func (s *Store) openToWrite(ctx context.Context) error {
	if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil {
		return fmt.Errorf("%w (set HANDPLAY_HOME to a folder that you can write to)", err)
	}
	db, err := s.open(url.Values{"_txlock": {"immediate"}, "_pragma": {
		"foreign_keys(on)",
		"secure_delete(on)", // A deleted name must not linger in a free page.
		"synchronous(normal)",
	}})
	if err != nil {
		return err
	}
	if err = migrate(ctx, db); err == nil {
		s.opened, err = os.Stat(s.path)
	}
	if err != nil {
		return errors.Join(err, db.Close())
	}
	s.db = db
	return nil
}

func (s *Store) open(settings url.Values) (*sql.DB, error) {
	path, err := filepath.Abs(s.path)
	if err != nil {
		return nil, err
	}
	settings.Add("_pragma", "busy_timeout("+strconv.FormatInt(s.lockWait.Milliseconds(), 10)+")")
	db, err := sql.Open("sqlite", (&url.URL{Scheme: "file", Path: path, RawQuery: settings.Encode()}).String())
	if err != nil {
		return nil, err
	}
	// SQLite has one writer anyway, and waiting for the connection honours a context.
	db.SetMaxOpenConns(1)
	return db, nil
}

// cannotWrite reports whether err is what a full or read-only folder gives.
func cannotWrite(err error) bool {
	switch primaryCode(err) {
	case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		return true
	}
	return false
}

// openReadOnly opens the records without writing anything. Even to read, SQLite makes two files
// beside a database that has a write-ahead log, unless it is told that nobody else has it open.
func (s *Store) openReadOnly(ctx context.Context) (*sql.DB, error) {
	settings := url.Values{"mode": {"ro"}, "immutable": {"1"}}
	if log, err := os.Stat(s.path + "-wal"); err == nil && log.Size() > 0 {
		settings = url.Values{"mode": {"ro"}, "vfs": {"unix-none"}, "_pragma": {"locking_mode(exclusive)"}}
	}
	db, err := s.open(settings)
	if err != nil {
		return nil, err
	}
	version, err := versionOf(ctx, db)
	if err == nil && version == len(migrations) {
		return db, nil
	}
	defer db.Close()
	if err != nil {
		return nil, err
	}
	return upgradedCopy(ctx, db)
}

// upgradedCopy copies a database of an older version into memory, and upgrades it there.
func upgradedCopy(ctx context.Context, old *sql.DB) (*sql.DB, error) {
	name := "file:/" + rand.Text() + "?vfs=memdb"
	db, err := sql.Open("sqlite", name)
	if err != nil {
		return nil, err
	}
	if err = db.PingContext(ctx); err == nil { // the copy lasts as long as a connection to it
		_, err = old.ExecContext(ctx, "VACUUM INTO ?", name)
	}
	if err == nil {
		err = migrate(ctx, db)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}
