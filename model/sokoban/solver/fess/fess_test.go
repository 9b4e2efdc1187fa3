package fess

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"unmask/model/sokoban"
)

func limits(threads int) Limits {
	return Limits{Bytes: 1 << 28, Threads: threads, Stop: never, Progress: func(int) {}}
}

func solves(b sokoban.Board, moves string) bool {
	end, played, err := b.Replay(moves)
	return err == nil && end.Solved() && played == moves
}

func TestEveryStrategyAgreesWithExhaustiveSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	unsolvable := 0
	for i := range 120 {
		e := newExample(random, 2+i%3, i%4 == 0)
		_, want := e.solvable[e.start]
		if !want {
			unsolvable++
		}
		if got := Solve(e.board, limits(1+i%2)); got.Solved != want || got.Unsolvable == want || want && !solves(e.board, got.Solution) {
			t.Fatalf("got %+v for\n%v", got, e.board)
		}
		r := newRoom(e.board)
		w := (&team{Limits: limits(1)}).newWorker(r)
		for _, how := range strategies {
			got := w.run(w.begin(how, uint64(i), 20), 1<<30)
			if got == nil || got.solved != want || want && !solves(e.board, newReplayer(w.forward.game).spell(e.board, got.turns)) {
				t.Fatalf("%+v gives %+v for\n%v", how, got, e.board)
			}
		}
	}
	if unsolvable < 30 || unsolvable > 90 {
		t.Errorf("%d of the levels are unsolvable", unsolvable)
	}
}

func TestFloodAgreesWithTheBoards(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := sokoban.NewBoard(rapid.IntRange(3, widest+2).Draw(t, "width"), rapid.IntRange(3, 20).Draw(t, "height"))
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		floor := b.Cells(b.Free)
		for _, cell := range floor {
			if random.IntN(3) == 0 {
				b.Tiles[cell] = sokoban.Box
			}
		}
		b.Tiles[floor[random.IntN(len(floor))]] = sokoban.Player
		r := newRoom(b)
		free, reach := r.board(), r.board()
		free.setWithout(r.floor, r.start)
		r.flood(reach, free, r.player)
		want := b.Flood([]int{b.Player()}, b.Free)
		for cell := range r.floor.all() {
			if reach.has(cell) != want[r.onBoard[cell]] {
				t.Fatalf("cell %d differs in\n%v", r.onBoard[cell], b)
			}
		}
	})
}

// warehouse is beyond A*.
var warehouse = sokoban.MustParse(`
###################
#    #    ##   ...#
# $$   $$  #   ...#
#  $ # $       ...#
## ### ## ###  ...#
#  $   #    #######
# $ $ $  $ $  #
#          @  #
###############`)

func TestOnOneThreadASearchIsRepeatable(t *testing.T) {
	first := Solve(warehouse, limits(1))
	if again := Solve(warehouse, limits(1)); !solves(warehouse, first.Solution) || again != first {
		t.Errorf("got %+v and then %+v", first, again)
	}
}

func TestLimitsEndASearchWithNoVerdict(t *testing.T) {
	few, small, stopped := limits(1), limits(2), limits(2)
	few.Positions = 5
	small.Bytes = 250
	var calls atomic.Int64
	stopped.Stop = func() bool { return calls.Add(1) > 10 }
	for name, l := range map[string]Limits{"positions": few, "memory": small, "stop": stopped} {
		if got := Solve(warehouse, l); got.Solved || got.Unsolvable || got.Positions > 10 {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAPlanFillsADeadEndFromTheBack(t *testing.T) {
	r := newRoom(sokoban.MustParse(`
##########
#     ####
# $$$  ...#
#  @  ####
#######`))
	w := (&team{Limits: limits(1)}).newWorker(r)
	goals := slices.Collect(r.goals.all())
	p := w.begin(strategies[0], 0, 100).forward.judge.plan
	if len(p.stages) != 4 {
		t.Fatalf("%d stages", len(p.stages))
	}
	for i, s := range p.stages {
		if got := slices.Collect(s.boxes.all()); !slices.Equal(got, goals[3-i:]) {
			t.Errorf("stage %d has %v of %v", i, got, goals)
		}
	}
}

func TestMergingJoinsTheTurnsOfABox(t *testing.T) {
	b := sokoban.MustParse("#######\n#@$  .#\n# $  .#\n#######")
	r := newRoom(b)
	top, bottom := uint16(r.player+1), uint16(r.player+1+r.stride)
	var turns []turn
	for i := range uint16(3) {
		turns = append(turns, turn{top + i, top + i + 1, top + i}, turn{bottom + i, bottom + i + 1, bottom + i})
	}
	replayer := newReplayer(newGame(r, push))
	if turns = replayer.merge(turns, never); len(turns) != 2 || !solves(b, replayer.spell(b, turns)) {
		t.Errorf("got %v", turns)
	}
}
