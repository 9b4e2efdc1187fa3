package play

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"unmask/model/sokoban"
	"unmask/model/sokoban/solver"
)

// Patience is how long a search for advice may take.
const Patience = 30 * time.Second

var (
	// glance is a search short enough to run after every push.
	glance = solver.Budget{Nodes: 20_000, Time: time.Second}
	// parBudget is spent once on a level, while it is being played.
	parBudget = solver.Budget{Nodes: 300_000, Time: 5 * time.Second, Memory: 256 << 20}
)

// Outlook is what a short search says of a position.
type Outlook struct {
	solver.Result
	Stuck []int // the boxes to blame, where that is plain
}

// Look searches briefly.
func Look(ctx context.Context, b sokoban.Board) Outlook {
	o := Outlook{Result: solver.Solve(ctx, b, glance)}
	if o.Status == solver.Unsolvable {
		o.Stuck = solver.Stuck(b)
	}
	return o
}

// Guide advises on one level. It remembers every solution that it is told of or finds, so that
// advice along one costs no search, and never goes in circles. It is safe for concurrent use.
type Guide struct {
	start sokoban.Board

	mu        sync.Mutex
	known     []string // whole solutions
	indexed   int      // how many of them are in footholds
	footholds map[string][]foothold
}

// foothold is where the player stands for a push of a known solution, and its moves from there on.
type foothold struct {
	player int
	rest   string
}

// NewGuide returns a guide to a well-formed level, given any solutions with capitals for
// exactly their pushes. It does no work until it is asked.
func NewGuide(start sokoban.Board, known ...string) *Guide {
	return &Guide{start: start, known: known, footholds: map[string][]foothold{}}
}

func (g *Guide) learn(solution string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.known = append(g.known, solution)
}

// Par searches for a few seconds for the fewest moves.
func (g *Guide) Par(ctx context.Context) solver.Result {
	g.mu.Lock()
	known := g.known
	g.mu.Unlock()
	par := solver.FewestMoves(ctx, g.start, parBudget, known...)
	if par.Status == solver.Solved {
		g.learn(par.Solution)
	}
	return par
}

// Advice is the way on from a position. Its solution need not be the shortest.
type Advice struct {
	solver.Result
	// Undo, if there is no solution to give, is how many pushes back one is known; or 0.
	Undo int
}

// FirstPush is the solution up to its first push, and with it.
func (a Advice) FirstPush() string { return a.Solution[:strings.IndexAny(a.Solution, "LURD")+1] }

// Hint advises at once, after the moves played. Only where no solution of the level
// is known at all does it search for as long as Finish.
func (g *Guide) Hint(ctx context.Context, played string) Advice {
	a := g.advise(ctx, played, glance)
	if a.Status == solver.Unknown && a.Undo == 0 {
		return g.Finish(ctx, played)
	}
	return a
}

// Finish advises after the moves played, and searches for up to Patience.
func (g *Guide) Finish(ctx context.Context, played string) Advice {
	return g.advise(ctx, played, solver.Budget{Time: Patience})
}

func (g *Guide) advise(ctx context.Context, played string, budget solver.Budget) Advice {
	position, _, _ := g.start.Replay(played)
	if moves, ok := g.rejoin(position); ok {
		return Advice{Result: solver.Replayed(position, moves)}
	}
	a := Advice{Result: solver.SolveAny(ctx, position, budget)}
	if a.Status == solver.Solved {
		g.learn(played + a.Solution)
		return a
	}
	for i, earlier := range g.start.BeforePushes(played) {
		if _, ok := g.rejoin(earlier); ok {
			a.Undo = sokoban.CountPushes(played[i:])
		}
	}
	return a
}

// rejoin returns the shortest finish that begins with a walk to a push of a known solution.
func (g *Guide) rejoin(position sokoban.Board) (moves string, ok bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, solution := range g.known[g.indexed:] {
		for i, b := range g.start.BeforePushes(solution) {
			key := boxesOf(b)
			g.footholds[key] = append(g.footholds[key], foothold{b.Player(), solution[i:]})
		}
	}
	g.indexed = len(g.known)
	for _, f := range g.footholds[boxesOf(position)] {
		if walk, reaches := position.Walk(position.Player(), f.player); reaches && (!ok || len(walk)+len(f.rest) < len(moves)) {
			moves = walk + f.rest
			ok = true
		}
	}
	return moves, ok
}

func boxesOf(b sokoban.Board) string { return fmt.Sprint(b.Where(sokoban.Tile.HasBox)) }
