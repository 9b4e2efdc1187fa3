package host

import (
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"

	"unmask/model/arena"
)

// Local is the open round of a database, for its holder to play without a server.
type Local struct {
	*Ledger
	Set   arena.Set
	round int
}

// OpenLocal goes on with a database's open round, or else opens a new one.
func OpenLocal(ctx context.Context, path string) (*Local, error) {
	l, err := openLedger(path, true)
	if err != nil {
		return nil, err
	}
	local := &Local{Ledger: l}
	if local.round, local.Set, err = l.resume(ctx, ""); err != nil {
		l.Close()
		return nil, err
	}
	return local, nil
}

// Enter puts a game on the leaderboard. The holder can see the levels, so the
// name is marked as local, in a way that no registered name can be.
func (l *Local) Enter(name string, results []arena.Result) error {
	name, card := name+" (local)", "sc-"+rand.Text()
	return l.transact(func(tx *sql.Tx) error {
		if _, err := tx.Exec(`INSERT OR IGNORE INTO keys VALUES (?, ?, '', ?)`, name, "no key: "+name, l.seconds()); err != nil {
			return err
		}
		if err := l.insertCard(tx, card, name, l.round); err != nil {
			return err
		}
		if _, err := tx.Exec(`UPDATE scorecards SET game = ? WHERE id = ?`, "gs-"+rand.Text(), card); err != nil {
			return err
		}
		for _, r := range results {
			if err := insertResult(tx, card, r); err != nil {
				return fmt.Errorf("level %d: %w", r.Index+1, err)
			}
		}
		_, err := l.seal(tx, card)
		return err
	})
}
