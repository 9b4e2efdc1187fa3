package host

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	_ "modernc.org/sqlite" // pure Go, so that headless builds need no C
)

// The marks of a ledger in SQLite's file header.
const (
	applicationID = 0x556e4172 // "UnAr"
	schemaVersion = 1
)

// Times are seconds since 1970. A scorecard has at most one game, so they share a row.
const schema = `
CREATE TABLE rounds (
	number INTEGER PRIMARY KEY, seed TEXT NOT NULL UNIQUE,
	seed_hash TEXT NOT NULL, levels_hash TEXT NOT NULL, opened REAL NOT NULL, closed REAL);
CREATE TABLE keys (
	name TEXT PRIMARY KEY COLLATE NOCASE, hash TEXT NOT NULL UNIQUE,
	address TEXT NOT NULL, created REAL NOT NULL);
CREATE INDEX keys_by_address ON keys (address, created);
CREATE TABLE scorecards (
	id TEXT PRIMARY KEY, name TEXT NOT NULL REFERENCES keys, round INTEGER NOT NULL REFERENCES rounds,
	opened REAL NOT NULL, game TEXT UNIQUE, finished REAL, closed REAL, score TEXT);
CREATE INDEX scorecards_by_name ON scorecards (name, opened);
CREATE TABLE results (
	scorecard TEXT NOT NULL REFERENCES scorecards, level INTEGER NOT NULL,
	solved INTEGER NOT NULL, steps INTEGER NOT NULL, optimal INTEGER NOT NULL,
	deadlocked INTEGER NOT NULL, exact_deadlock INTEGER NOT NULL, actions TEXT NOT NULL,
	PRIMARY KEY (scorecard, level)) WITHOUT ROWID;`

// Ledger is an arena's database. Whatever a call has written is on disk when it
// returns, and several processes may hold the same ledger.
type Ledger struct {
	db  *sql.DB
	now func() time.Time
}

func openLedger(path string, create bool) (*Ledger, error) {
	flags := os.O_RDWR
	if create {
		flags |= os.O_CREATE
		_ = os.MkdirAll(filepath.Dir(path), 0o777) // opening the file reports the cause
	}
	// Made here, since it holds the secret seed and SQLite would let all users read it.
	f, err := os.OpenFile(path, flags, 0o600)
	if err != nil {
		return nil, fmt.Errorf("cannot open the arena's database: %w", err)
	}
	f.Close()
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	source := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"),
		RawQuery: "_txlock=immediate&_pragma=busy_timeout(10000)&_pragma=synchronous(full)&_pragma=foreign_keys(on)",
	}
	db, err := sql.Open("sqlite", source.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	l := &Ledger{db, time.Now}
	if err := l.prepare(create); err != nil {
		db.Close()
		return nil, fmt.Errorf("cannot use %s: %w", path, err)
	}
	return l, nil
}

func (l *Ledger) prepare(create bool) error {
	err := l.transact(func(tx *sql.Tx) error {
		var id, version, tables int
		err := tx.QueryRow(`SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
			FROM pragma_application_id, pragma_user_version`).Scan(&id, &version, &tables)
		switch {
		case err != nil:
		case tables == 0 && create:
			_, err = tx.Exec(fmt.Sprintf("%s PRAGMA application_id = %d; PRAGMA user_version = %d", schema, applicationID, schemaVersion))
		case id != applicationID:
			err = errors.New("it is not an arena database")
		case version > schemaVersion:
			err = fmt.Errorf("it has version %d, which needs a newer Unmask", version)
		}
		return err
	})
	if err == nil {
		_, err = l.db.Exec("PRAGMA journal_mode = WAL")
	}
	return err
}

// Close releases the database.
func (l *Ledger) Close() error { return l.db.Close() }

func (l *Ledger) transact(work func(*sql.Tx) error) error {
	tx, err := l.db.Begin()
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // the first error says more
		return err
	}
	return tx.Commit()
}

func (l *Ledger) seconds() float64 { return float64(l.now().UnixMicro()) / 1e6 }

// A querier is the database or a transaction.
type querier interface {
	Query(string, ...any) (*sql.Rows, error)
	QueryRow(string, ...any) *sql.Row
}

// collect runs a query, and scans each row into the fields of a new T.
func collect[T any](q querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := []T{}
	for rows.Next() {
		var item T
		if err := rows.Scan(fields(&item)...); err != nil {
			return nil, err
		}
		all = append(all, item)
	}
	return all, rows.Err()
}

// orElse gives "no rows" its meaning.
func orElse(err, missing error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return missing
	}
	return err
}
