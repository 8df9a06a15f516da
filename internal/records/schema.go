package records

import (
	"context"
	"database/sql"
	"fmt"
)

// applicationID marks a database as handplay's. It spells "hndp".
const applicationID = 0x686e6470

// migrations take the schema from each version to the next. Add to the end, and never edit one.
var migrations = []string{`
	CREATE TABLE matches (
		number   INTEGER PRIMARY KEY,
		id       TEXT NOT NULL UNIQUE,
		finished INTEGER NOT NULL, -- milliseconds since 1970
		game     TEXT NOT NULL,
		level    TEXT NOT NULL,    -- '' between people
		format   TEXT NOT NULL,
		ending   TEXT NOT NULL
	) STRICT;
	CREATE INDEX matches_by_time ON matches (finished);
	CREATE INDEX matches_by_game ON matches (game, level);

	CREATE TABLE players (
		match    INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
		seat     INTEGER NOT NULL,
		name     TEXT NOT NULL,
		name_key TEXT,             -- the name without its case; NULL for Kool A.I.
		result   TEXT NOT NULL,
		wins     INTEGER NOT NULL,
		losses   INTEGER NOT NULL,
		ties     INTEGER NOT NULL,
		points   INTEGER NOT NULL,
		PRIMARY KEY (match, seat)
	) STRICT, WITHOUT ROWID;
	CREATE INDEX players_by_name ON players (name_key);

	CREATE TABLE transcripts (
		match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
		json  TEXT NOT NULL
	) STRICT;
`, `
	ALTER TABLE matches ADD COLUMN practice INTEGER NOT NULL DEFAULT 0; -- 1 sets no high score

	CREATE TABLE journals (
		number INTEGER PRIMARY KEY,
		server INTEGER NOT NULL,   -- see Journals
		room   TEXT NOT NULL,
		entry  TEXT NOT NULL
	) STRICT;
	CREATE INDEX journals_by_room ON journals (server, room);
`}

// querier is a database or a transaction.
type querier interface {
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// versionOf returns the version of the schema, which is 0 for an empty file.
func versionOf(ctx context.Context, db querier) (int, error) {
	var id, version, tables int
	err := db.QueryRowContext(ctx, `
		SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&id, &version, &tables)
	switch {
	case err != nil:
		return 0, err
	case version < 0, id != applicationID && (id != 0 || version != 0 || tables != 0):
		return 0, ErrCorrupt
	case version > len(migrations):
		return 0, ErrNewer
	}
	return version, nil
}

// check reads the whole file for damage.
func check(ctx context.Context, db querier) error {
	var verdict string
	if err := db.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return ErrCorrupt
	}
	return nil
}

func migrate(ctx context.Context, db *sql.DB) error {
	version, err := versionOf(ctx, db)
	if err == nil && version < len(migrations) {
		err = transact(ctx, db, func(tx *sql.Tx) error { return upgrade(ctx, tx) })
	}
	if err != nil {
		return err
	}
	// A write-ahead log lets an export run beside a server. The switch fails if another program
	// is starting too, and the records work either way.
	_, _ = db.ExecContext(ctx, "PRAGMA journal_mode = WAL")
	return nil
}

func upgrade(ctx context.Context, tx *sql.Tx) error {
	// Another program may have got here first.
	version, err := versionOf(ctx, tx)
	if err != nil {
		return err
	}
	if err := check(ctx, tx); err != nil {
		return err
	}
	for _, step := range migrations[version:] {
		if _, err := tx.ExecContext(ctx, step); err != nil {
			return err
		}
	}
	_, err = tx.ExecContext(ctx, fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(migrations)))
	return err
}
