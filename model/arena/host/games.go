package host

import (
	"crypto/rand"
	"database/sql"
	"maps"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"unmask/model/arena"
	"unmask/model/arena/pixel"
	"unmask/model/arena/protocol"
)

var errNoGame = protocol.Refuse(http.StatusNotFound, "this key has no game with that id; it may have expired or been closed")

// A game lives in memory, and each episode goes to the ledger as it ends.
type game struct {
	id, card, name string
	parallel       bool
	touched        time.Time // guarded by the host's mutex
	over           atomic.Bool

	mu      sync.Mutex
	play    *arena.Game
	results []arena.Result
}

// Start begins a scorecard's game. With parallel above 1, its frames show that
// many episodes and each action has to name one.
func (h *Host) Start(name, card, gameName string, parallel int) (protocol.Frame, error) {
	if gameName != protocol.Standard {
		return protocol.Frame{}, protocol.Refuse(http.StatusNotFound, "the only game is %s", protocol.Standard)
	}
	play, err := arena.NewGame(h.set, parallel)
	if err != nil {
		return protocol.Frame{}, protocol.Refuse(http.StatusUnprocessableEntity, "%v", err)
	}
	g := &game{id: "gs-" + rand.Text(), card: card, name: name, parallel: parallel > 1, touched: h.now(), play: play}
	first := h.frame(g, nil, nil)
	err = h.transact(func(tx *sql.Tx) error {
		row, err := findOpenCard(tx, name, card)
		if err == nil && row.game != "" {
			err = protocol.Refuse(http.StatusConflict, "this scorecard's game was already started: open another scorecard")
		}
		if err == nil {
			err = h.admit(g)
		}
		if err == nil {
			_, err = tx.Exec(`UPDATE scorecards SET game = ? WHERE id = ?`, g.id, card)
		}
		return err
	})
	if err != nil {
		h.forget(g.id)
	}
	return first, err
}

// admit finds room for a game. Those that are over or idle take none.
func (h *Host) admit(g *game) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	maps.DeleteFunc(h.games, func(_ string, g *game) bool { return h.idle(g) })
	all, own := 0, 0
	for _, other := range h.games {
		if !other.over.Load() {
			all++
			if other.name == g.name {
				own++
			}
		}
	}
	switch {
	case own >= gamesPerKey:
		return protocol.Refuse(http.StatusTooManyRequests, "a key may play %d games at once: finish one or close its scorecard", gamesPerKey)
	case all >= maxGames:
		return protocol.Refuse(http.StatusServiceUnavailable, "the server is full, with %d games", maxGames)
	}
	h.games[g.id] = g
	return nil
}

func (h *Host) idle(g *game) bool { return h.now().Sub(g.touched) > idleLimit }

// live returns a game unless it has expired.
func (h *Host) live(id string) *game {
	h.mu.Lock()
	defer h.mu.Unlock()
	if g := h.games[id]; g != nil && !h.idle(g) {
		return g
	}
	return nil
}

func (h *Host) touch(g *game) {
	h.mu.Lock()
	defer h.mu.Unlock()
	g.touched = h.now()
}

func (h *Host) forget(id string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.games, id)
}

// Act applies one action.
func (h *Host) Act(name, id string, act protocol.Act) (none protocol.Frame, err error) {
	if act.Action == nil || *act.Action < 0 || *act.Action >= pixel.Actions {
		return none, protocol.Refuse(http.StatusUnprocessableEntity, "action must be 0 (up), 1 (down), 2 (left) or 3 (right)")
	}
	g := h.live(id)
	if g == nil || g.name != name {
		return none, errNoGame
	}
	h.touch(g)
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case h.live(id) == nil: // lost while this call waited
		return none, errNoGame
	case g.over.Load():
		return none, protocol.Refuse(http.StatusConflict, "the game is over")
	case act.Episode == nil && g.parallel:
		return none, protocol.Refuse(http.StatusBadRequest, "in a parallel game, each action must name its episode")
	case act.Episode == nil:
		act.Episode = new(g.play.Open()[0].Index())
	}
	action := pixel.Action(*act.Action)
	e, moved, err := g.play.Act(*act.Episode, action)
	if err != nil {
		return none, protocol.Refuse(http.StatusConflict, "%v", err)
	}
	if e.Over() {
		if err := h.record(g, e.Result()); err != nil {
			h.forget(id) // it must not run ahead of the ledger
			return none, err
		}
	}
	return h.frame(g, e, &protocol.Last{Action: action, Moved: moved, Solved: e.Solved(), Done: e.Over(), Episode: e.Index()}), nil
}

func (h *Host) record(g *game, r arena.Result) error {
	g.results = append(g.results, r)
	g.over.Store(len(g.results) == len(h.set))
	return h.transact(func(tx *sql.Tx) error {
		err := insertResult(tx, g.card, r)
		if err == nil && g.over.Load() {
			_, err = tx.Exec(`UPDATE scorecards SET finished = ? WHERE id = ?`, h.seconds(), g.card)
		}
		return err
	})
}
