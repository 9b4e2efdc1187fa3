package host

import (
	"net/http"
	"slices"
	"sync"
	"sync/atomic"

	"unmask/model/arena"
	"unmask/model/arena/pixel"
	"unmask/model/arena/protocol"
)

var errNoGame = protocol.Refuse(http.StatusNotFound, "this key has no game with that id; it may have expired or been closed")

// A game is one pass over the levels. It lives in memory, and each episode goes to the ledger as it ends.
type game struct {
	id, card, name string
	levels         arena.Set
	parallel       int
	expires        atomic.Int64 // in seconds since 1970
	over           atomic.Bool

	mu      sync.Mutex
	open    []*arena.Episode
	results []arena.Result
}

// Start begins a scorecard's game. With parallel above 1, its frames show that
// many episodes and each action has to name one.
func (h *Host) Start(name, card, gameName string, parallel int) (none protocol.Frame, err error) {
	if gameName != protocol.Standard {
		return none, protocol.Refuse(http.StatusNotFound, "the only game is %s", protocol.Standard)
	}
	if parallel < 1 || parallel > maxParallel {
		return none, protocol.Refuse(http.StatusUnprocessableEntity, "parallel must be from 1 to %d", maxParallel)
	}
	t := h.begin()
	if t.gameOf(name, card) != "" {
		t.fail(protocol.Refuse(http.StatusConflict, "this scorecard's game was already started: open another scorecard"))
	}
	t.fail(h.findRoom(name))
	g := &game{id: t.newGame(card), card: card, name: name, levels: h.Levels, parallel: parallel}
	g.refill()
	h.touch(g)
	if t.err == nil {
		h.games.Store(g.id, g) // within the transaction, so that no other Start takes the same room
	}
	if err := t.commit(); err != nil {
		h.games.Delete(g.id)
		return none, err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.frame(nil, nil), nil
}

// findRoom refuses one game too many. Those that are over or have expired take no room.
func (h *Host) findRoom(name string) error {
	all, own := 0, 0
	for id := range h.games.Range {
		if g := h.live(id); g == nil {
			h.games.Delete(id)
		} else if !g.over.Load() {
			all++
			if g.name == name {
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
	return nil
}

func (h *Host) touch(g *game) { g.expires.Store(h.Now().Add(idleLimit).Unix()) }

// live returns the game with an id, unless it has expired.
func (h *Host) live(id any) *game {
	if g, ok := h.games.Load(id); ok && h.Now().Unix() <= g.(*game).expires.Load() {
		return g.(*game)
	}
	return nil
}

// refill opens episodes. A tier opens only when the one before has finished.
func (g *game) refill() {
	for next := len(g.results) + len(g.open); next < len(g.levels) && len(g.open) < g.parallel; next++ {
		if len(g.open) > 0 && g.open[0].Crates() != g.levels[next].Crates() {
			break
		}
		g.open = append(g.open, g.levels.Start(next))
	}
	g.over.Store(len(g.open) == 0)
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
	i := slices.IndexFunc(g.open, func(e *arena.Episode) bool { return act.Episode == nil || e.Index == *act.Episode })
	switch {
	case h.live(id) == nil: // lost while this call waited
		return none, errNoGame
	case g.over.Load():
		return none, protocol.Refuse(http.StatusConflict, "the game is over")
	case act.Episode == nil && g.parallel > 1:
		return none, protocol.Refuse(http.StatusBadRequest, "in a parallel game, each action must name its episode")
	case i < 0:
		return none, protocol.Refuse(http.StatusConflict, "that episode is not open")
	}
	e := g.open[i]
	action := pixel.Action(*act.Action)
	moved, err := e.Act(action)
	if e.Over() {
		g.open = slices.Delete(g.open, i, i+1)
		err = h.end(g, e.Result())
	}
	if err != nil {
		h.games.Delete(id) // it must not run ahead of the ledger
		return none, err
	}
	return g.frame(e, &protocol.Last{Action: action, Moved: moved, Solved: e.Solved(), Done: e.Over(), Episode: e.Index}), nil
}

func (h *Host) end(g *game, r arena.Result) error {
	g.results = append(g.results, r)
	g.refill()
	t := h.begin()
	t.record(g.card, r)
	if g.over.Load() {
		t.exec(`UPDATE scorecards SET finished = ? WHERE id = ?`, t.now, g.card)
	}
	return t.commit()
}
