package host

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http"

	"unmask/model/arena"
	"unmask/model/arena/protocol"
)

// Latest stands for the number of the newest round.
const Latest = 0

var errNoRound = protocol.Refuse(http.StatusNotFound, "there is no such round")

// secretRound has the seed even while the round is open.
func secretRound(q querier, number int) (r protocol.Round, err error) {
	err = q.QueryRow(`SELECT number, closed IS NULL, seed, seed_hash, levels_hash FROM rounds
		WHERE ? IN (number, 0) ORDER BY number DESC LIMIT 1`, number).Scan(&r.Number, &r.Open, &r.Seed, &r.SeedHash, &r.LevelsHash)
	return r, orElse(err, errNoRound)
}

// Round returns what anyone may know of a round.
func (l *Ledger) Round(number int) (protocol.Round, error) {
	r, err := secretRound(l.db, number)
	if r.Open {
		r.Seed = ""
	}
	return r, err
}

// resume returns the open round, or else opens one with the seed or a random one.
func (l *Ledger) resume(ctx context.Context, seed string) (number int, set arena.Set, err error) {
	latest, err := secretRound(l.db, Latest)
	switch {
	case err != nil && !errors.Is(err, errNoRound):
		return 0, nil, err
	case latest.Open && seed != "" && seed != latest.Seed:
		return 0, nil, fmt.Errorf("round %d is open with another seed: leave the seed out, close the round, or use another database", latest.Number)
	case latest.Open:
		set, err = latest.Verify(ctx, latest.Seed)
		return latest.Number, set, err
	}
	seed = cmp.Or(seed, arena.NewSeed())
	if set, err = arena.Ramp(ctx, seed); err != nil {
		return 0, nil, err
	}
	c := arena.Commit(seed, set)
	err = l.db.QueryRow(`INSERT OR IGNORE INTO rounds (seed, seed_hash, levels_hash, opened) VALUES (?, ?, ?, ?) RETURNING number`,
		seed, c.SeedHash, c.LevelsHash, l.seconds()).Scan(&number)
	return number, set, orElse(err, errors.New("that seed was revealed when an earlier round closed: use another"))
}

// CloseRound ends the latest round and reveals its seed. Open scorecards close
// as they stand, and a running server takes no further result.
func (l *Ledger) CloseRound() (protocol.Round, error) {
	err := l.transact(func(tx *sql.Tx) error {
		ids, err := collect(tx, func(id *string) []any { return []any{id} }, `SELECT id FROM scorecards WHERE closed IS NULL`)
		if err != nil {
			return err
		}
		for _, id := range ids {
			if _, err := l.seal(tx, id); err != nil {
				return err
			}
		}
		_, err = tx.Exec(`UPDATE rounds SET closed = ? WHERE closed IS NULL`, l.seconds())
		return err
	})
	if err != nil {
		return protocol.Round{}, err
	}
	return l.Round(Latest)
}
