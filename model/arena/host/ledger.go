package host

import (
	"cmp"
	"context"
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
	Now func() time.Time // the clock
	db  *sql.DB
}

// WithLedger asks something of an existing database, whether or not a server is using it.
func WithLedger[T any](path string, ask func(*Ledger) (T, error)) (answer T, err error) {
	l, err := openLedger(path, false)
	if err != nil {
		return answer, err
	}
	defer l.db.Close()
	return ask(l)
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
	l := &Ledger{time.Now, db}
	if err := l.prepare(create); err != nil {
		db.Close()
		return nil, fmt.Errorf("cannot use %s: %w", path, err)
	}
	return l, nil
}

func (l *Ledger) prepare(create bool) error {
	var id, version, tables int
	t := l.begin()
	t.one(nil, into(&id, &version, &tables), `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`)
	switch {
	case tables == 0 && create:
		t.exec(fmt.Sprintf("%s PRAGMA application_id = %d; PRAGMA user_version = %d", schema, applicationID, schemaVersion))
	case id != applicationID:
		t.fail(errors.New("it is not an arena database"))
	case version > schemaVersion:
		t.fail(fmt.Errorf("it has version %d, which needs a newer Unmask", version))
	}
	err := t.commit()
	if err == nil {
		_, err = l.db.Exec("PRAGMA journal_mode = WAL")
	}
	return err
}

// A transaction does nothing more after its first error, which commit returns. There is one at a time.
type transaction struct {
	tx  *sql.Tx
	now float64
	err error
}

// begin takes the database's write lock at once.
func (l *Ledger) begin() *transaction { return l.beginWith(nil) }

// beginReading takes no such lock, and so does not wait for another process that writes.
func (l *Ledger) beginReading() *transaction { return l.beginWith(&sql.TxOptions{ReadOnly: true}) }

func (l *Ledger) beginWith(options *sql.TxOptions) *transaction {
	tx, err := l.db.BeginTx(context.Background(), options)
	return &transaction{tx, float64(l.Now().UnixMicro()) / 1e6, err}
}

func (t *transaction) commit() error {
	if t.err == nil {
		return t.tx.Commit()
	}
	if t.tx != nil {
		_ = t.tx.Rollback() // the first error says more
	}
	return t.err
}

func (t *transaction) fail(err error) { t.err = cmp.Or(t.err, err) }

func (t *transaction) exec(statement string, args ...any) {
	if t.err == nil {
		_, t.err = t.tx.Exec(statement, args...)
	}
}

func into(fields ...any) []any { return fields }

// one scans a query's only row, and fails with missing if it has none.
func (t *transaction) one(missing error, fields []any, query string, args ...any) {
	if t.err == nil {
		t.err = t.tx.QueryRow(query, args...).Scan(fields...)
	}
	if errors.Is(t.err, sql.ErrNoRows) {
		t.err = missing
	}
}

// insert fails with refusal if the statement adds no row.
func (t *transaction) insert(refusal error, statement string, args ...any) {
	t.one(refusal, into(new(int)), statement+" RETURNING 1", args...)
}

// collect scans each row of a query into the fields of a new T.
func collect[T any](t *transaction, fields func(*T) []any, query string, args ...any) []T {
	var rows *sql.Rows
	if t.err == nil {
		rows, t.err = t.tx.Query(query, args...)
	}
	if t.err != nil {
		return nil
	}
	all := []T{}
	for rows.Next() {
		var item T
		t.fail(rows.Scan(fields(&item)...))
		all = append(all, item)
	}
	t.fail(rows.Err())
	return all
}
