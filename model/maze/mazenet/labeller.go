package mazenet

import (
	"slices"

	"unmask/model/maze"
)

// phase is where a cell stands in the labeller's search. The first four are the
// maze.Directions: the cell has been reached, and that way leads to the goal.
type phase uint8

const (
	source       = phase(maze.Directions) + iota // the goal
	waiting                                      // not reached yet
	dropped                                      // a wall, or known to be off the path
	phaseColumns = 8                             // with padding
)

// A revealed path cell draws the route toward it from this many cells away.
const pull = 6

// cellState is what the labeller knows of one cell.
type cellState struct {
	phase  phase
	traced bool  // known to be on the path
	ahead  uint8 // steps from here to a revealed path cell, at most pull
}

// labeller makes the looped network's training labels, and plays no part in
// solving. It is a cellular automaton, so each round's labels hold only what the
// network could know by then:
//
//  1. A wave spreads from the goal, and each cell notes the way it came.
//  2. Behind the wave, a cell that no other leads through is dropped.
//  3. Once the wave is at the start, the path is traced back along the notes.
//  4. Once that is at the goal, whose state all cells read, the rest are dropped.
type labeller struct {
	maze        maze.Maze
	now, before []cellState
}

func newLabeller(m maze.Maze) *labeller {
	return &labeller{m, slices.Repeat([]cellState{{phase: waiting}}, m.Cells()), make([]cellState, m.Cells())}
}

// advance gives every cell a round.
func (t *labeller) advance(board []symbol) {
	t.now, t.before = t.before, t.now
	for cell, token := range board {
		t.now[cell] = t.next(cell, token)
	}
}

func (t *labeller) next(cell int, token symbol) cellState {
	l := t.before[cell]
	switch {
	case token == wallToken || token == openToken || t.before[t.maze.Goal].traced && !l.traced:
		l.phase = dropped
	case l.phase == waiting && cell == t.maze.Goal:
		l.phase = source
	case l.phase == waiting:
		return t.reach(cell, token)
	case l.phase != dropped:
		needed := t.maze.IsEnd(cell)
		l.traced = l.traced || cell == t.maze.Start
		for d, other := range t.maze.Beside(cell) {
			if other >= 0 {
				o := t.before[other]
				follows := o.phase == phase(maze.Direction(d).Opposite())
				l.traced = l.traced || follows && o.traced
				needed = needed || follows || o.phase == waiting
			}
		}
		if !needed {
			l.phase = dropped
		}
	}
	return l
}

// reach lets the wave into a waiting cell. Of the neighbours that it could come
// from, the one nearest to a revealed path cell wins, and then the first.
func (t *labeller) reach(cell int, token symbol) cellState {
	l := cellState{phase: waiting}
	for d, other := range t.maze.Beside(cell) {
		if other < 0 || t.before[other].phase > source {
			continue
		}
		if ahead := min(t.before[other].ahead+1, pull); l.phase == waiting || ahead < l.ahead {
			l = cellState{phase: phase(d), ahead: ahead}
		}
	}
	if token == pathToken {
		l.ahead = 0
	}
	return l
}

// settled reports whether the labeller knows yet if the cell is on the path.
func (l cellState) settled() bool { return l.traced || l.phase == dropped }

// chance is the probability of path that the network is taught to give. It is
// far from 0 and 1 until the cell is settled, so no threshold reveals a guess.
func (l cellState) chance() float32 {
	switch {
	case l.traced:
		return 1
	case l.settled():
		return 0
	case l.phase == waiting:
		return 0.2
	default:
		return 0.5
	}
}
