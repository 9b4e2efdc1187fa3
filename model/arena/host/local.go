package host

import (
	"context"
	"errors"

	"unmask/model/arena"
	"unmask/model/arena/protocol"
)

// What the holder of a database can do without a server, whether or not one is running.

// LocalLevels returns the levels of a database's open round, which it opens if there is none.
func LocalLevels(ctx context.Context, path string) (arena.Set, error) {
	l, err := openLedger(path, true)
	if err != nil {
		return nil, err
	}
	defer l.db.Close()
	_, set, err := l.resume(ctx, "")
	return set, err
}

// LocalLeaderboard returns the standings of an existing database's latest round.
func LocalLeaderboard(path string) (protocol.Leaderboard, error) {
	return WithLedger(path, func(l *Ledger) (protocol.Leaderboard, error) { return l.Leaderboard(Latest) })
}

// LocalReplay returns a round's levels, and the results and moves behind a line of its leaderboard.
func LocalReplay(ctx context.Context, path string, round int, e protocol.Entry) (set arena.Set, episodes []arena.Result, err error) {
	set, err = WithLedger(path, func(l *Ledger) (arena.Set, error) {
		var card string
		t := l.beginReading()
		r, seed := t.round(round)
		t.one(nil, into(&card), `SELECT id FROM scorecards WHERE game = ?`, e.Replay) // none if it was never started
		episodes = t.results(card)
		if err := t.commit(); err != nil {
			return nil, err
		}
		return r.Verify(ctx, seed)
	})
	return set, episodes, err
}

// EnterLocal puts a game of LocalLevels on the leaderboard. The holder can see
// the levels, so the name is marked in a way that no registered one can be.
func EnterLocal(path, name string, set arena.Set, episodes []arena.Result) error {
	name += " (local)"
	_, err := WithLedger(path, func(l *Ledger) (arena.Score, error) {
		t := l.begin()
		round, seed := t.round(Latest)
		if arena.Commit(seed, set) != round.Commitment {
			t.fail(errors.New("a new round has opened since these levels were loaded"))
		}
		t.exec(`INSERT OR IGNORE INTO keys VALUES (?, ?, '', ?)`, name, "no key: "+name, t.now)
		card := t.newCard(name, round.Number)
		t.newGame(card)
		for _, r := range episodes {
			t.record(card, r)
		}
		return t.seal(card), t.commit()
	})
	return err
}
