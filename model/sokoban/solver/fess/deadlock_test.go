package fess

import (
	"math/rand/v2"
	"testing"
)

func never() bool { return false }

// Forward, a position is lost if it cannot be solved; backward, if it cannot be reached from the start.
func TestNoDeadlockRuleCondemnsAPositionThatExhaustiveSearchCanFinish(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	condemned := map[string]int{}
	for i := range 40 {
		e := newExample(random, 3+i%2, true)
		r := newRoom(e.board)
		w := (&team{Limits: limits(1)}).newWorker(r)
		for _, s := range []*side{w.forward, w.backward} {
			way, met, good := "forward ", e.reachable, e.solvable
			if s.way == pull {
				way, met, good = "backward ", e.solvable, e.reachable
			}
			d := newDeadlocks(s.game, 1<<12) // with caches so small that they overflow
			d.subsets = newSubsets(s.game, usableCells(w.forward.game, w.backward.game), 2+i%2, never)
			for _, p := range sorted(met) {
				at, player := onRoom(r, p)
				boxes := at.boxes
				for side, step := range r.step {
					box := player - step
					if !boxes.has(box) {
						continue
					}
					frozen := d.freezes(at)
					verdicts := map[string]bool{
						"dead cell": s.live[box]>>side&1 == 0,
						"freeze":    frozen,
						"matching":  !frozen && d.unmatched(at),
						"subset":    d.subsetLost(at, box),
						"pattern":   d.corrals.patterns.match(boxes, player, box),
						"corral":    s.way == push && !frozen && d.corrals.lost(at, box),
					}
					_, finishes := good[p]
					for rule, lost := range verdicts {
						if lost && finishes {
							t.Fatalf("the %s%s rule condemns %+v of\n%v", way, rule, p, e.board)
						}
						if lost {
							condemned[way+rule]++
						}
					}
				}
			}
		}
	}
	if len(condemned) != 10 {
		t.Errorf("some rule never applied: %v", condemned)
	}
}

func TestAForcedCorralKeepsAShortestSolution(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	narrowed := 0
	for i := range 40 {
		e := newExample(random, 3+i%2, true)
		r := newRoom(e.board)
		f := newForcer(newGame(r, push))
		chosen := r.board()
		for p, left := range e.solvable {
			at, _ := onRoom(r, p)
			boxes, free, reach := at.boxes, at.free, at.reach
			chosen.set(boxes)
			f.narrow(chosen, at)
			if left == 0 || boxes.within(chosen) {
				continue
			}
			narrowed++
			advances := false
			for box := range chosen.all() {
				for _, step := range r.step {
					if reach.has(box+step) && free.has(box-step) {
						after, ok := e.solvable[naive{p.boxes ^ 1<<r.onBoard[box] ^ 1<<r.onBoard[box-step], r.onBoard[box]}]
						advances = advances || ok && after < left
					}
				}
			}
			if !advances {
				t.Fatalf("no forced push advances %+v of\n%v", p, e.board)
			}
		}
	}
	if narrowed < 1000 {
		t.Errorf("only %d positions had a forced corral", narrowed)
	}
}
