package arena

import (
	"errors"
	"fmt"
)

// maxPlacings bounds the memory of a search on a 10×10 board.
const maxPlacings = 2_000_000

var (
	errNoSolution = errors.New("the level has no solution")
	errTooLarge   = fmt.Errorf("the search for the shortest solution passed its limit of %d placings of the boxes", maxPlacings)
)

// fewestMoves finds the length of the shortest solution, on a board of any side.
func fewestMoves(p position) (int, error) {
	var w wave
	if p.side <= Size {
		if moves, ok := w.shortest(p, unlimited); ok {
			return moves, nil
		}
	} else if p.crates&^p.live() == 0 && !w.dead(p) {
		return meet(p)
	}
	return 0, errNoSolution
}

// meet searches from the start and from the goals until the two waves touch.
// Each goes half as deep as a lone one, which five crates in a large room need.
func meet(p position) (moves int, err error) {
	var out, back wave
	out.start(p.crates, p.player)
	back.start(p.goals, p.floor&^p.goals)
	out.advance()
	back.advance()
	live := p.live()
	for near, far := &out, &back; !near.touches(far); moves++ {
		if len(out.placings)+len(back.placings) > maxPlacings {
			return 0, errTooLarge
		}
		if len(far.front) < len(near.front) {
			near, far = far, near
		}
		for _, i := range near.front {
			if near == &back {
				back.pull(i, p.floor)
			} else if out.push(i, p, live) {
				return moves + 1, nil
			}
		}
		if !near.advance() {
			return 0, errNoSolution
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
