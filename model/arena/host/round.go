package host

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"

	"unmask/model/arena"
	"unmask/model/arena/protocol"
)

// Latest stands for the number of the newest round.
const Latest = 0

var errNoRound = protocol.Refuse(http.StatusNotFound, "there is no such round")

// round returns what anyone may know of a round, and its seed, which is secret while it is open.
func (t *transaction) round(number int) (r protocol.Round, seed string) {
	t.one(errNoRound, into(&r.Number, &r.Open, &seed, &r.SeedHash, &r.LevelsHash),
		`SELECT number, closed IS NULL, seed, seed_hash, levels_hash FROM rounds WHERE ? IN (number, 0) ORDER BY number DESC LIMIT 1`, number)
	if !r.Open {
		r.Seed = seed
	}
	return r, seed
}

// Round returns what anyone may know of a round.
func (l *Ledger) Round(number int) (protocol.Round, error) {
	t := l.beginReading()
	r, _ := t.round(number)
	return r, t.commit()
}

// resume returns the open round, or else opens one with the seed or a random one.
func (l *Ledger) resume(ctx context.Context, seed string) (number int, set arena.Set, err error) {
	t := l.beginReading()
	latest, secret := t.round(Latest)
	switch err := t.commit(); {
	case err != nil && !errors.Is(err, errNoRound):
		return 0, nil, err
	case latest.Open && seed != "" && seed != secret:
		return 0, nil, fmt.Errorf("round %d is open with another seed: leave the seed out, close the round, or use another database", latest.Number)
	case latest.Open:
		set, err = latest.Verify(ctx, secret)
		return latest.Number, set, err
	}
	seed = cmp.Or(seed, rand.Text()) // 130 bits, too many to guess from their hash
	if set, err = arena.Ramp(ctx, seed); err != nil {
		return 0, nil, err
	}
	c := arena.Commit(seed, set)
	t = l.begin()
	t.one(errors.New("that seed was revealed when an earlier round closed: use another"), into(&number),
		`INSERT OR IGNORE INTO rounds (seed, seed_hash, levels_hash, opened) VALUES (?, ?, ?, ?) RETURNING number`, seed, c.SeedHash, c.LevelsHash, t.now)
	return number, set, t.commit()
}

// CloseRound ends the latest round and reveals its seed. Open scorecards close
// as they stand, and a running server takes no further result.
func (l *Ledger) CloseRound() (protocol.Round, error) {
	t := l.begin()
	for _, card := range collect(t, func(id *string) []any { return into(id) }, `SELECT id FROM scorecards WHERE closed IS NULL`) {
		t.seal(card)
	}
	t.exec(`UPDATE rounds SET closed = ? WHERE closed IS NULL`, t.now)
	r, _ := t.round(Latest)
	return r, t.commit()
}
