package design

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"unmask/model/diffusion"
	"unmask/model/sokoban"
	"unmask/model/sokoban/depth"
	"unmask/model/sokoban/generate/design/roomnet"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/generate/style"
	"unmask/model/sokoban/solver"
)

func open(t testing.TB, threads int) *Designer {
	t.Helper()
	return openFor(t, request.Request{Model: DefaultModel}, request.Machine{Threads: threads})
}

func openFor(t testing.TB, r request.Request, m request.Machine) *Designer {
	t.Helper()
	d, err := Open(t.Context(), r, m)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.Close)
	return d
}

// run fails at a miss.
func run(t testing.TB, o request.Request, start, n, threads int) (levels []sample.Sample) {
	t.Helper()
	err := open(t, threads).Run(t.Context(), o, start, n, func(l sample.Sample) error {
		levels = append(levels, l)
		return l.Miss
	})
	if err != nil {
		t.Fatal(err)
	}
	return levels
}

// checkSound replays a level, and measures it afresh.
func checkSound(t *testing.T, l sample.Sample) {
	t.Helper()
	if end, _, err := l.Board.Replay(l.Result.Solution); l.Board.Validate() != nil || err != nil || !end.Solved() || !l.Board.Enclosed() {
		t.Fatalf("not an enclosed level that %q solves:\n%s", l.Result.Solution, l.Board)
	}
	if r := depth.Measure(t.Context(), l.Board, 1e6); l.DepthExact && (r.Turns != l.Depth || depth.Turns(l.Board, l.Result.Solution) != l.Depth) || r.Exact && r.Turns < l.Depth {
		t.Fatalf("depth %d, but it measures %d:\n%s", l.Depth, r.Turns, l.Board)
	}
}

// checkTrimmed looks for a wall that the floor does not touch, but for those in the midst of the level.
func checkTrimmed(t *testing.T, b sokoban.Board) {
	t.Helper()
	inside := b.Inside()
	for _, cell := range b.Cells(func(cell int) bool { return b.OnBorder(cell) && b.Tiles[cell] == sokoban.Wall }) {
		near := b.Cells(func(other int) bool {
			dy, dx := other/b.Width-cell/b.Width, other%b.Width-cell%b.Width
			return inside[other] && dy*dy <= 1 && dx*dx <= 1
		})
		if near == nil {
			t.Fatalf("wall %d is needless:\n%s", cell, b)
		}
	}
}

func TestLevelsKeepTheirRequest(t *testing.T) {
	none := 0
	for _, o := range []request.Request{
		{Width: 7, Height: 7, Boxes: 3, Depth: request.Depth{Min: 8}},
		{Width: 5, Height: 5, Boxes: 1},
		{Width: 5, Height: 16, Boxes: 2, Depth: request.Depth{Min: 3, Max: 4}},
		{Width: 16, Height: 16, Boxes: 1, Depth: request.Depth{Deepest: true}},
		{Width: 13, Height: 8, Boxes: 4, Depth: request.Depth{Min: 9, Max: 9}, OnGoals: &none},
		{Width: 9, Height: 9, Boxes: 6, Depth: request.Depth{Min: 2}},
		{Width: 8, Height: 7, Boxes: 3, Depth: request.Depth{Deepest: true}, Budget: 200},
		{Width: 9, Height: 8, Boxes: 6, Depth: request.Depth{Deepest: true}, Budget: 60},
	} {
		for _, o.Draft = range request.Drafters() {
			t.Run(fmt.Sprintf("%dx%d %d %s %s", o.Width, o.Height, o.Boxes, o.Depth, o.Draft), func(t *testing.T) {
				limit := o.Boxes / 3
				if o.OnGoals != nil {
					limit = *o.OnGoals
				}
				for _, l := range run(t, o, 0, 1, 0) {
					checkSound(t, l)
					checkTrimmed(t, l.Board)
					b := l.Board
					if b.Width > o.Width || b.Height > o.Height || b.Count().Boxes != o.Boxes || strings.Count(b.String(), "*") > limit ||
						!l.DepthExact || l.Depth < o.Depth.Min || o.Depth.Max > 0 && l.Depth > o.Depth.Max || o.Budget > 0 && l.Evaluations > o.Budget {
						t.Fatalf("depth %d after %d evaluations:\n%s", l.Depth, l.Evaluations, b)
					}
					unmasked := slices.Contains(l.Film[0].Board.Tiles, sokoban.Masked)
					if last := l.Film[len(l.Film)-1].Board; !unmasked || !last.Compact().Equal(b.Compact()) {
						t.Fatalf("the film runs from\n%s\nto\n%s", l.Film[0].Board, last)
					}
				}
			})
		}
	}
}

func TestLevelDependsOnlyOnRequestSeedAndIndex(t *testing.T) {
	o := request.Request{Seed: 4, Width: 10, Height: 8, Boxes: 3, Depth: request.Depth{Min: 4, Max: 7}, Budget: 20}
	all := run(t, o, 0, 6, 1)
	if got := run(t, o, 2, 4, 3); !reflect.DeepEqual(got, all[2:]) {
		t.Error("levels 2 to 5 change with the start or the threads")
	}
	again := request.Request{Seed: all[5].Origin.Seed}
	if json.Unmarshal(all[5].Origin.Settings, &again) != nil || !run(t, again, 5, 1, 1)[0].Board.Equal(all[5].Board) {
		t.Error("a level's origin does not make it again")
	}
	o.Seed++
	if run(t, o, 0, 1, 1)[0].Board.Equal(all[0].Board) {
		t.Error("the seed changes nothing")
	}
}

func TestSmallRoomsAndTheirSolutionsDiffer(t *testing.T) {
	const n = 10
	rooms, solutions := map[string]bool{}, map[string]bool{}
	r := request.Request{Width: 6, Height: 6, Boxes: 2, Depth: request.Depth{Min: 2}, Budget: 40}
	levels := run(t, r, 0, n, 0)
	for _, l := range levels {
		walls := l.Board.Compact()
		for cell, tile := range walls.Tiles {
			walls.Tiles[cell] = min(tile, sokoban.Floor)
		}
		rooms[walls.Key()] = true
		solutions[l.Result.Solution] = true
	}
	if len(rooms) < n || len(solutions) < n {
		t.Errorf("%d levels have %d rooms and %d solutions", n, len(rooms), len(solutions))
	}
	if last := run(t, r, n-1, 1, 1)[0]; !last.Board.Equal(levels[n-1].Board) {
		t.Error("the last level changes with the start")
	}
}

func TestARunEndsRatherThanRepeat(t *testing.T) {
	seen := map[string]bool{}
	// One box can be pushed to a goal in this corridor in three ways, but for mirroring.
	corridor := []string{"######", "#????#", "######", "######", "######"}
	err := open(t, 0).Run(t.Context(), request.Request{From: corridor, Change: request.Furnish, Boxes: 1}, 0, 50, func(l sample.Sample) error {
		if seen[l.Board.Key()] {
			t.Errorf("again:\n%s", l.Board)
		}
		seen[l.Board.Key()] = true
		return l.Miss
	})
	if !errors.Is(err, request.ErrNoMore) || len(seen) < 2 || len(seen) > 3 {
		t.Errorf("%d levels, and %v", len(seen), err)
	}
}

func TestStylesAreKept(t *testing.T) {
	ground := func(b sokoban.Board) sokoban.Board {
		b = b.Compact()
		for cell, tile := range b.Tiles {
			b.Tiles[cell] = tile.Ground()
		}
		return b
	}
	same := func(b sokoban.Board, turns ...sokoban.Symmetry) bool {
		return slices.ContainsFunc(turns, func(turn sokoban.Symmetry) bool { return b.Transform(turn).Equal(b) })
	}
	goalsTouching := func(b sokoban.Board) (group, pairs int) {
		goals := b.Cells(func(cell int) bool { return b.Tiles[cell] == sokoban.Goal })
		joined := b.Flood(goals[:1], func(cell int) bool { return b.Tiles[cell] == sokoban.Goal })
		for _, cell := range goals {
			if slices.Contains(goals, cell+1) || slices.Contains(goals, cell+b.Width) {
				pairs++
			}
		}
		return len(b.Cells(func(cell int) bool { return joined[cell] })), pairs
	}
	floor := func(b sokoban.Board) int { return len(b.Tiles) - b.Count().Walls }
	for _, c := range []struct {
		style.Style
		boxes int
		holds func(sokoban.Board) bool
	}{
		{style.Style{Symmetry: style.Mirror}, 3, func(b sokoban.Board) bool { return same(b, sokoban.FlipHorizontal, sokoban.FlipVertical) }},
		{style.Style{Symmetry: style.HalfTurn}, 3, func(b sokoban.Board) bool { return same(b, sokoban.RotateHalf) }},
		{style.Style{Symmetry: style.QuarterTurn}, 4, func(b sokoban.Board) bool { return same(b, sokoban.RotateRight) }},
		{style.Style{Symmetry: style.NoSymmetry}, 4, func(b sokoban.Board) bool { return !same(b, 1, 2, 3, 4, 5, 6, 7) }},
		{style.Style{Goals: style.Together}, 4, func(b sokoban.Board) bool { group, _ := goalsTouching(b); return group == 4 }},
		{style.Style{Goals: style.Apart}, 4, func(b sokoban.Board) bool { _, pairs := goalsTouching(b); return pairs == 0 }},
		{style.Style{Room: style.Tight}, 3, func(b sokoban.Board) bool { return floor(b) <= 26 }},
		{style.Style{Room: style.Roomy}, 3, func(b sokoban.Board) bool { return floor(b) >= 31 }},
	} {
		for _, l := range run(t, request.Request{Width: 10, Height: 8, Boxes: c.boxes, Depth: request.Depth{Min: 5}, Symmetry: c.Symmetry, Goals: c.Goals, Room: c.Room}, 0, 1, 0) {
			checkSound(t, l)
			if !c.holds(ground(l.Board)) {
				t.Errorf("not %+v:\n%s", c.Style, l.Board)
			}
		}
	}
}

func TestBoundsOnPushesAndMovesHold(t *testing.T) {
	for _, l := range run(t, request.Request{Width: 8, Height: 8, Boxes: 3, MinPushes: 20, MinMoves: 70, OnGoals: new(0)}, 0, 2, 0) {
		pushes := solver.Solve(t.Context(), l.Board, solver.Budget{}).Pushes
		moves := solver.FewestMoves(t.Context(), l.Board, solver.Budget{}).Moves
		if pushes < 20 || moves < 70 || strings.ContainsAny(l.Board.String(), "*+") {
			t.Errorf("%d pushes and %d moves:\n%s", pushes, moves, l.Board)
		}
	}
}

func TestOrderingDecidesTheReveals(t *testing.T) {
	film := run(t, request.Request{Boxes: 3, Depth: request.Depth{Min: 3}, Symmetry: style.NoSymmetry, Ordering: diffusion.Raster}, 0, 1, 1)[0].Film
	b := film[2].Board
	hidden := slices.Index(b.Tiles, sokoban.Masked)
	if shown := b.Cells(func(cell int) bool { return cell > hidden && !b.OnBorder(cell) && b.Tiles[cell] != sokoban.Masked }); hidden <= b.Width+1 || shown != nil {
		t.Errorf("not revealed as one reads:\n%s", b)
	}
}

// The fixtures are small models of each family, which learned from generated levels.
func TestStoredModelsGenerate(t *testing.T) {
	for name, learned := range map[string]int{"rooms-v1": 0, "levels-v1": 11} {
		d := openFor(t, request.Request{Model: "testdata/" + name + ".safetensors"}, request.Machine{})
		made := 0
		err := d.Run(t.Context(), request.Request{Width: 8, Height: 7, Boxes: 3, Depth: request.Depth{Min: 6}}, 0, 3, func(l sample.Sample) error {
			checkSound(t, l)
			made++
			return l.Miss
		})
		if err != nil || made != 3 || len(d.Learned().Examples) != learned {
			t.Errorf("%s learned from %d levels, made %d, and gave %v", name, len(d.Learned().Examples), made, err)
		}
	}
}

func TestLikeFollowsAPackAndCopiesNone(t *testing.T) {
	var pack []sokoban.Board
	for _, l := range run(t, request.Request{Width: 9, Height: 5, Boxes: 2, Depth: request.Depth{Min: 2}, Budget: 20}, 0, roomnet.MinLevels, 0) {
		pack = append(pack, l.Board)
	}
	// The small model learns in a moment.
	r := request.Request{Model: "testdata/rooms-v1.safetensors"}
	d := openFor(t, r, request.Machine{})
	r.Like = pack[1:]
	if _, err := Open(t.Context(), r, request.Machine{}); err == nil || !strings.Contains(err.Error(), "it takes 10 levels, and there are 9") {
		t.Errorf("too few levels give %v", err)
	}
	var progress []float64
	r.Like = pack
	lastLiked.Store(nil)
	like := openFor(t, r, request.Machine{Learning: func(done float64) { progress = append(progress, done) }})
	openFor(t, r, request.Machine{Learning: func(float64) { t.Error("the pack is learned again") }})
	if !slices.IsSorted(progress) || progress[len(progress)-1] != 1 || len(like.Learned().Examples) != len(pack) || like.hash == d.hash {
		t.Errorf("progress %v, and %d levels learned", progress, len(like.Learned().Examples))
	}
	err := like.Run(t.Context(), request.Request{Budget: 100}, 0, 4, func(l sample.Sample) error {
		checkSound(t, l)
		copied := slices.ContainsFunc(pack, func(b sokoban.Board) bool { return roomnet.WallsFingerprint(b) == roomnet.WallsFingerprint(l.Board) })
		if b := l.Board; copied || b.Width > 9 || b.Height > 5 || b.Count().Boxes != 2 || l.Depth > 2 {
			t.Errorf("depth %d, copied %v:\n%s", l.Depth, copied, b)
		}
		return l.Miss
	})
	if err != nil {
		t.Error(err)
	}
}

func TestATrainingLevelsRoomIsNotMade(t *testing.T) {
	r := request.Request{Width: 8, Height: 8, Boxes: 3, Depth: request.Depth{Min: 4}}
	first := run(t, r, 0, 1, 1)[0].Board
	d := open(t, 1)
	d.net.Learned.Prints = []uint32{roomnet.WallsFingerprint(first.Transform(sokoban.RotateRight))}
	err := d.Run(t.Context(), r, 0, 1, func(l sample.Sample) error {
		if roomnet.WallsFingerprint(l.Board) == roomnet.WallsFingerprint(first) {
			t.Errorf("made again:\n%s", l.Board)
		}
		return l.Miss
	})
	if err != nil {
		t.Error(err)
	}
}

func TestAMissSaysWhatItReached(t *testing.T) {
	for want, o := range map[string]request.Request{
		"the best reached was depth 2": {Width: 5, Height: 5, Boxes: 2, Depth: request.Depth{Min: 40}},
		"fewer boxes":                  {Width: 5, Height: 5, Boxes: 10},
	} {
		var first sample.Sample
		err := open(t, 0).Run(t.Context(), o, 0, 1000, func(l sample.Sample) error {
			first = l
			return cmp.Or(l.Miss, errors.New("a level came"))
		})
		if first.Miss == nil || !strings.Contains(err.Error(), want) || first.Evaluations > 10_000 {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestStopKeepsWhatWasMade(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	made := 0
	err := open(t, 0).Run(ctx, request.Request{Boxes: 3}, 0, 1000, func(sample.Sample) error {
		made++
		if made == 2 {
			stop()
		}
		return nil
	})
	if !errors.Is(err, context.Canceled) || made != 2 {
		t.Errorf("%d levels, and %v", made, err)
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	sketch := []string{"#####", "#???#", "#???#", "#???#", "#####"}
	for want, o := range map[string]request.Request{
		"width must be from 5 to 24":        {Width: 25, Height: 8},
		"boxes must be from 1 to 24":        {Boxes: 25},
		"at least 9 and at most 4":          {Depth: request.Depth{Min: 9, Max: 4}},
		"as shallow as 3":                   {Boxes: 6, Depth: request.Depth{Min: 1, Max: 3}},
		"one box has depth 1":               {Boxes: 1, Depth: request.Depth{Min: 2}},
		"unknown drafter":                   {Draft: "hand"},
		"needs a board":                     {Change: request.Deepen},
		"no cell to fill":                   {From: small},
		"cannot be locked":                  {From: sketch, Locked: []int{25}},
		"more than the size ordered":        {From: small, Change: request.Vary, Width: 5, Height: 5},
		"row 2, column 1 is not wal":        {From: []string{"#####", "$???#", "#???#", "#???#", "#####"}},
		"come in fours":                     {Boxes: 6, Symmetry: style.QuarterTurn},
		"unknown symmetry":                  {Symmetry: "spiral"},
		"box in row 2, column 2 can never":  {From: []string{"######", "#$???#", "#????#", "#????#", "######"}},
		"box in row 2, column 3 can never":  {From: []string{"######", "#?$$?#", "#????#", "#????#", "######"}},
		"box in row 2, column 4 can never":  {From: []string{"######", "#  $ #", "#????#", "#????#", "######"}},
		"reach the goal in row 2, column 2": {From: []string{"######", "#.?###", "##???#", "#????#", "######"}},
		"walls part the piece":              {From: []string{"#######", "#@?#??#", "#??#?.#", "#??#??#", "#######"}},
		"need 2 boxes":                      {From: []string{"#####", "#..?#", "#???#", "#???#", "#####"}, Boxes: 1},
	} {
		if _, err := resolve(t.Context(), o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
