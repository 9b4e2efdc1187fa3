package arena

import (
	"context"
	"errors"
	"fmt"

	"unmask/model/arena/pixel"
	"unmask/model/sokoban/solver"
)

// Limits that only a 10×10 board reaches.
const (
	maxPlacings = 2_000_000 // in the search for a shortest solution
	proofNodes  = 200_000   // in the proof that there is none
)

var (
	errNoSolution = errors.New("the level has no solution")
	errTooLarge   = fmt.Errorf("the search for the shortest solution passed its limit of %d placings of the boxes", maxPlacings)
)

// A wave is a breadth-first search by moves. It keeps one entry per placing of
// the crates, with a set of player cells, so a step moves every player at once.
// The zero value is ready, and reuses its memory from one search to the next.
type wave struct {
	index         map[cells]int32
	placings      []placing
	front, coming []int32 // placings with cells in now, and in next
}

type placing struct {
	crates          cells
	seen, now, next cells // player cells: reached ever, at this depth, at the next
}

func (w *wave) start(crates, players cells) {
	if w.index == nil {
		w.index = map[cells]int32{}
	}
	clear(w.index)
	w.placings, w.coming = w.placings[:0], w.coming[:0]
	w.reach(w.find(crates), players)
	w.advance()
}

func (w *wave) find(crates cells) int32 {
	i, ok := w.index[crates]
	if !ok {
		i = int32(len(w.placings))
		w.index[crates] = i
		w.placings = append(w.placings, placing{crates: crates})
	}
	return i
}

func (w *wave) reach(i int32, players cells) {
	p := &w.placings[i]
	players &^= p.seen
	if players != 0 && p.next == 0 {
		w.coming = append(w.coming, i)
	}
	p.seen |= players
	p.next |= players
}

// advance makes the states that were reached since the last call the front.
func (w *wave) advance() {
	w.front, w.coming = w.coming, w.front[:0]
	for _, i := range w.front {
		p := &w.placings[i]
		p.now, p.next = p.next, 0
	}
}

// push goes one move further, keeping crates to the live cells, unless some move solves p.
func (w *wave) push(p position, live cells) (solved bool) {
	for _, i := range w.front {
		crates, players := w.placings[i].crates, w.placings[i].now
		w.reach(i, players.neighbours()&p.floor&^crates)
		for a := range pixel.Action(pixel.Actions) {
			for crate := range (players.ahead(a) & crates & (live &^ crates).behind(a)).each() {
				pushed := crates ^ crate ^ crate.ahead(a)
				if pushed == p.goals {
					return true
				}
				w.reach(w.find(pushed), crate)
			}
		}
	}
	w.advance()
	return false
}

// pull goes one move further back.
func (w *wave) pull(floor cells) {
	for _, i := range w.front {
		crates, players := w.placings[i].crates, w.placings[i].now
		free := floor &^ crates
		w.reach(i, players.neighbours()&free)
		for a := range pixel.Action(pixel.Actions) {
			for player := range (players & crates.behind(a) & free.ahead(a)).each() {
				w.reach(w.find(crates^player.ahead(a)^player), player.behind(a))
			}
		}
	}
	w.advance()
}

// forward returns the fewest moves that solve p, which is not solved yet, with its crates kept
// to the live cells. It returns 0 if that takes more than so many moves, or states to expand.
func (w *wave) forward(p position, live cells, maxMoves, maxStates int) int {
	if p.crates&^live != 0 {
		return 0
	}
	w.start(p.crates, p.player)
	for moves, states := 1, 0; len(w.front) > 0 && moves <= maxMoves && states <= maxStates; moves++ {
		for _, i := range w.front {
			states += w.placings[i].now.count()
		}
		if w.push(p, live) {
			return moves
		}
	}
	return 0
}

// fewestMoves searches from p and from the goals until the two waves touch.
// Each goes half as deep as a lone one, which five crates in a large room need.
func (p position) fewestMoves() (moves int, err error) {
	live := p.live()
	if p.crates&^live != 0 || p.side > Size && p.dead() {
		return 0, errNoSolution
	}
	var out, back wave
	out.start(p.crates, p.player)
	back.start(p.goals, p.floor&^p.goals)
	for near, far := &out, &back; !near.touches(far); moves++ {
		if len(far.front) < len(near.front) {
			near, far = far, near
		}
		switch {
		case len(near.front) == 0:
			return 0, errNoSolution
		case len(out.placings)+len(back.placings) > maxPlacings:
			return 0, errTooLarge
		case near == &back:
			back.pull(p.floor)
		case out.push(p, live):
			return moves + 1, nil
		}
	}
	return moves, nil
}

// touches reports whether the other wave has reached a state of the front.
func (w *wave) touches(other *wave) bool {
	for _, i := range w.front {
		if j, ok := other.index[w.placings[i].crates]; ok && other.placings[j].seen&w.placings[i].now != 0 {
			return true
		}
	}
	return false
}

// dead reports whether p is proved to have no solution. Up to 8×8 the proof is
// always found; a larger board may have too many states to go through.
func (p position) dead() bool {
	if p.side > Size {
		return solver.SolveAny(context.Background(), p.board(), solver.Budget{Nodes: proofNodes}).Status == solver.Unsolvable
	}
	_, err := p.fewestMoves()
	return errors.Is(err, errNoSolution)
}
