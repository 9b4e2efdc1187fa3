package mazenet

import (
	"context"
	"math/big"
	"time"

	"unmask/model/maze"
)

// Examined is a model's answer, beside what search knows of the maze.
type Examined struct {
	Result
	Took   time.Duration // by the model
	Route  maze.Answer   // a shortest one, or nil
	Routes *big.Int      // how many are that short
}

// Examine is Solve, followed by a search of the maze.
func (s *Solver) Examine(ctx context.Context, m maze.Maze, o Options) (Examined, error) {
	began := time.Now()
	result, err := s.Solve(ctx, m, o)
	e := Examined{Result: result, Took: time.Since(began), Routes: m.CountRoutes()}
	if route := m.Route(); route != nil {
		e.Route = m.Mark(route)
	}
	return e, err
}
