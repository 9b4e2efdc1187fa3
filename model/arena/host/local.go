package host

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"

	"unmask/model/arena"
	"unmask/model/arena/protocol"
)

// What the holder of a database can do without a server, whether or not one is running.

// WithLedger asks something of an existing database.
func WithLedger[T any](path string, ask func(*Ledger) (T, error)) (answer T, err error) {
	l, err := openLedger(path, false)
	if err != nil {
		return answer, err
	}
	defer l.Close()
	return ask(l)
}

// LocalLevels returns the levels of a database's open round, which it opens if there is none.
func LocalLevels(ctx context.Context, path string) (arena.Set, error) {
	l, err := openLedger(path, true)
	if err != nil {
		return nil, err
	}
	defer l.Close()
	_, set, err := l.resume(ctx, "")
	return set, err
}

// LocalReplay returns a round's levels, and the results and moves behind a line of its leaderboard.
func LocalReplay(ctx context.Context, path string, round int, e protocol.Entry) (set arena.Set, episodes []arena.Result, err error) {
	replay, err := WithLedger(path, func(l *Ledger) (protocol.Replay, error) {
		r, err := secretRound(l.db, round)
		if err == nil {
			set, err = r.Verify(ctx, r.Seed)
		}
		if err != nil || e.Replay == "" {
			return protocol.Replay{}, err
		}
		return l.Replay(e.Name, e.Replay)
	})
	return set, replay.Episodes, err
}

// EnterLocal puts a game of LocalLevels on the leaderboard. The holder can see
// the levels, so the name is marked in a way that no registered one can be.
func EnterLocal(path, name string, set arena.Set, episodes []arena.Result) error {
	l, err := openLedger(path, false)
	if err != nil {
		return err
	}
	defer l.Close()
	name, card := name+" (local)", "sc-"+rand.Text()
	return l.transact(func(tx *sql.Tx) error {
		round, err := secretRound(tx, Latest)
		if err != nil {
			return err
		}
		if arena.Commit(round.Seed, set) != round.Commitment {
			return errors.New("a new round has opened since these levels were loaded")
		}
		if _, err := tx.Exec(`INSERT OR IGNORE INTO keys VALUES (?, ?, '', ?)`, name, "no key: "+name, l.seconds()); err != nil {
			return err
		}
		if err := l.insertCard(tx, card, name, round.Number); err != nil {
			return err
		}
		if _, err := tx.Exec(`UPDATE scorecards SET game = ? WHERE id = ?`, "gs-"+rand.Text(), card); err != nil {
			return err
		}
		for _, r := range episodes {
			if err := insertResult(tx, card, r); err != nil {
				return err
			}
		}
		_, err = l.seal(tx, card)
		return err
	})
}

// LocalLeaderboard returns the standings of an existing database's latest round.
func LocalLeaderboard(path string) (protocol.Leaderboard, error) {
	return WithLedger(path, func(l *Ledger) (protocol.Leaderboard, error) { return l.Leaderboard(Latest) })
}
