// Package host runs the arena for others: rounds, keys, scorecards and games,
// kept in SQLite. It refuses with a *protocol.Refusal, and knows nothing else of HTTP.
package host

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"unmask/model/arena"
	"unmask/model/arena/protocol"
	"unmask/model/files/userdir"
)

// The benchmark's limits. A day is the last 24 hours.
const (
	DefaultKeysPerDay = 5 // for each address
	cardsPerDay       = 24
	gamesPerKey       = 3
	maxGames          = 200
	maxParallel       = 32 // episodes open in a game
	idleLimit         = time.Hour
	day               = 24 * time.Hour
)

// DefaultPath is the database of the user's own arena.
func DefaultPath() string { return filepath.Join(userdir.Data(), "arena.db") }

// Host serves one round. Its methods may be called at once. Those that take a
// name act for the key that Identify gave that name to.
type Host struct {
	*Ledger
	Levels     arena.Set
	KeysPerDay int

	lock  *flock.Flock
	round int
	names sync.Map // by the hash of a key: saves a query for each action
	games sync.Map // by id
}

// Open goes on with a database's open round, or else opens a new one with the seed, or a random one.
func Open(ctx context.Context, path, seed string) (*Host, error) {
	l, err := openLedger(path, true)
	if err != nil {
		return nil, err
	}
	h := &Host{Ledger: l, KeysPerDay: DefaultKeysPerDay, lock: flock.New(path + ".lock")}
	locked, err := h.lock.TryLock()
	if err == nil && !locked {
		err = fmt.Errorf("another arena server is using %s", path)
	}
	if err == nil {
		h.round, h.Levels, err = l.resume(ctx, seed)
	}
	if err != nil {
		h.Close()
		return nil, err
	}
	return h, nil
}

// Close releases the database. Games in progress end, and their scorecards stay open.
func (h *Host) Close() error { return errors.Join(h.db.Close(), h.lock.Close()) }

// Spec describes the game.
func (h *Host) Spec() (map[string]any, error) {
	round, err := h.Round(h.round)
	return map[string]any{
		"games": map[string]any{protocol.Standard: map[string]any{
			"board":                 "8x8 with a wall border; the layouts are secret, and get harder",
			"episodes":              arena.Episodes,
			"crates_per_level":      "1-4",
			"max_steps_per_episode": "three times the shortest solution, and at least 30",
		}},
		"actions":     map[int]string{0: "up", 1: "down", 2: "left", 3: "right"},
		"observation": "the board and the goal, each 64x64 RGB: row-major bytes in base64",
		"protocol":    "POST /api/keys, /api/scorecards, /api/scorecards/ID/games/standard/start, /api/sessions/ID/act, /api/scorecards/ID/close",
		"rules":       "pixels only, no solver or written rules at play time; at most 20M parameters, and 500 ms and 256 dynamics calls an action",
		"note":        "a blocked move uses a step, and an unplayed episode is a failure",
		"round":       round,
	}, err
}
