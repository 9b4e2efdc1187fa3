package design

import (
	"slices"
	"strings"
	"testing"

	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/generate/style"
)

// small has depth 3, and space outside its walls.
var small = []string{
	"  ######",
	"###    #",
	"#  $ . #",
	"# $ #. #",
	"#@ $ . #",
	"#     ##",
	"####### ",
}

func changed(t *testing.T, o request.Request, check func(from sokoban.Board, l sample.Sample)) {
	t.Helper()
	from, err := sokoban.FromRows(o.From)
	if err != nil {
		t.Fatal(err)
	}
	for _, o.Draft = range request.Drafters() {
		for _, l := range run(t, o, 0, 2, 0) {
			checkSound(t, l)
			if l.Board.Width != from.Width || l.Board.Height != from.Height {
				t.Fatalf("the size has changed:\n%s", l.Board)
			}
			for cell, tile := range from.Tiles {
				if (slices.Contains(o.Locked, cell) || o.Change == request.Complete && tile != sokoban.Masked) && l.Board.Tiles[cell] != tile {
					t.Fatalf("locked cell %d has changed:\n%s", cell, l.Board)
				}
			}
			check(from, l)
		}
	}
}

func TestSketchIsCompleted(t *testing.T) {
	sketch := []string{
		"  ??????????",
		" ???????????",
		"???@ $??????",
		"????# ??.???",
		"????????????",
		"????????????",
		"????????????",
	}
	changed(t, request.Request{From: sketch, Boxes: 3, Depth: request.Depth{Min: 7}}, func(_ sokoban.Board, l sample.Sample) {
		if l.Depth < 7 || l.Board.Count().Boxes != 3 {
			t.Errorf("depth %d:\n%s", l.Depth, l.Board)
		}
	})
}

func TestAKeptBorderShutsInNoSpace(t *testing.T) {
	sketch := strings.Split(strings.ReplaceAll(sokoban.NewBoard(12, 11).String(), " ", "?"), "\n")
	changed(t, request.Request{From: sketch, Boxes: 2, Depth: request.Depth{Min: 3}}, func(_ sokoban.Board, l sample.Sample) {
		for cell, inside := range l.Board.Inside() {
			if !inside && l.Board.Tiles[cell] != sokoban.Wall {
				t.Fatalf("cell %d is out of reach:\n%s", cell, l.Board)
			}
		}
	})
}

func TestLockedPiecesMayBeDeeperThanTheRequest(t *testing.T) {
	deep := run(t, request.Request{Width: 8, Height: 8, Boxes: 3, Depth: request.Depth{Min: 10}}, 0, 1, 0)[0].Board.Compact()
	deep.Tiles[deep.Player()] = deep.Tiles[deep.Player()].Ground()
	for cell, tile := range deep.Tiles {
		if tile == sokoban.Floor {
			deep.Tiles[cell] = sokoban.Masked
		}
	}
	checkSound(t, run(t, request.Request{From: deep.Rows(), Boxes: 3, Depth: request.Depth{Min: 3}}, 0, 1, 0)[0])
}

func TestDeepenChangesFewCells(t *testing.T) {
	from, _ := sokoban.FromRows(small)
	for _, most := range []int{3, 8} {
		for _, l := range run(t, request.Request{From: small, Change: request.Deepen, Locked: []int{19, 21}, Changes: most, Budget: 60}, 0, 2, 0) {
			checkSound(t, l)
			differ := from.Cells(func(cell int) bool { return from.Tiles[cell] != l.Board.Tiles[cell] })
			if len(differ) > most || slices.Contains(differ, 19) || slices.Contains(differ, 21) {
				t.Errorf("cells %v differ:\n%s", differ, l.Board)
			}
			if l.Depth <= 3 || l.Board.Count().Boxes != 3 {
				t.Errorf("depth %d:\n%s", l.Depth, l.Board)
			}
		}
	}
}

func keepsWalls(t *testing.T, from sokoban.Board, l sample.Sample) {
	t.Helper()
	if !slices.EqualFunc(from.Tiles, l.Board.Tiles, func(a, b sokoban.Tile) bool { return (a == sokoban.Wall) == (b == sokoban.Wall) }) {
		t.Errorf("the walls have changed:\n%s", l.Board)
	}
}

func TestFurnishKeepsTheWalls(t *testing.T) {
	bare := strings.Split(strings.NewReplacer("$", " ", ".", " ", "@", " ").Replace(strings.Join(small, "\n")), "\n")
	changed(t, request.Request{From: bare, Change: request.Furnish, Boxes: 4, Budget: 40}, func(from sokoban.Board, l sample.Sample) {
		keepsWalls(t, from, l)
		if l.Board.Count().Boxes != 4 {
			t.Errorf("not four boxes:\n%s", l.Board)
		}
	})
}

func TestAnOpenHallGetsWallsAndItsGapIsClosed(t *testing.T) {
	hall := sokoban.NewBoard(11, 9)
	hall.Tiles[5] = sokoban.Floor
	l := run(t, request.Request{From: hall.Rows(), Change: request.Furnish, Boxes: 3, Budget: 40}, 0, 1, 0)[0]
	checkSound(t, l)
	lost := hall.Cells(func(cell int) bool { return hall.Tiles[cell] == sokoban.Wall && l.Board.Tiles[cell] != sokoban.Wall })
	if lost != nil || l.Board.Count().Walls < hall.Count().Walls+5 || l.Depth < 5 {
		t.Errorf("depth %d:\n%s", l.Depth, l.Board)
	}
}

func TestAFewPillarsLeaveAHallAHall(t *testing.T) {
	hall := sokoban.NewBoard(10, 10)
	for _, cell := range []int{43, 53, 46, 56} {
		hall.Tiles[cell] = sokoban.Wall
	}
	l := run(t, request.Request{From: hall.Rows(), Change: request.Furnish}, 0, 1, 0)[0]
	checkSound(t, l)
	if l.Board.Count().Walls <= hall.Count().Walls || l.Depth < 8 {
		t.Errorf("depth %d:\n%s", l.Depth, l.Board)
	}
}

func TestRoomTooOpenToSearchGetsALowerBound(t *testing.T) {
	sketch := sokoban.NewBoard(16, 16)
	l := run(t, request.Request{From: sketch.Rows(), Boxes: 8, Depth: request.Depth{Min: 6}, Budget: 3, Change: request.Furnish, OnGoals: new(8)}, 0, 1, 0)[0]
	checkSound(t, l)
	if !l.DepthExact && l.Depth > strings.Count(l.Board.String(), "$") {
		t.Errorf("depth %d is more than the loose boxes prove:\n%s", l.Depth, l.Board)
	}
}

func TestVariationsKeepTheBoxesAndDiffer(t *testing.T) {
	changed(t, request.Request{From: small, Change: request.Vary, Variation: 0.2, Locked: []int{28}}, func(from sokoban.Board, l sample.Sample) {
		if l.Board.Count().Boxes != 3 || l.Depth < 3 || l.Board.Compact().Equal(from.Compact()) {
			t.Errorf("depth %d:\n%s", l.Depth, l.Board)
		}
	})
}

func TestAVariationGetsTheSymmetryThatIsAskedFor(t *testing.T) {
	from := []string{"#######", "#     #", "# $$  #", "#@. . #", "#    ##", "#######"}
	b := run(t, request.Request{From: from, Variation: 0.2, Symmetry: style.Mirror}, 0, 1, 0)[0].Board
	if style.Of(b.Compact()).Symmetry != style.Mirror {
		t.Errorf("not mirrored:\n%s", b)
	}
}

func TestAPlayerMayBeLockedOnAGoal(t *testing.T) {
	changed(t, request.Request{From: []string{"######", "#+???#", "#????#", "#????#", "######"}, Boxes: 1, Budget: 20}, func(sokoban.Board, sample.Sample) {})
}
