package edit

import (
	"image"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/solver"
)

func anyCell(t *rapid.T, b sokoban.Board) int {
	return rapid.IntRange(0, len(b.Tiles)-1).Draw(t, "cell")
}

// anyBoard has one player, and the given tiles anywhere.
func anyBoard(t *rapid.T, tiles ...sokoban.Tile) sokoban.Board {
	b := sokoban.NewBoard(rapid.IntRange(2, 7).Draw(t, "width"), rapid.IntRange(2, 7).Draw(t, "height"))
	b.Tiles = rapid.SliceOfN(rapid.SampledFrom(tiles), len(b.Tiles), len(b.Tiles)).Draw(t, "tiles")
	b.Tiles[anyCell(t, b)] = sokoban.Player
	return b
}

func anySelection(t *rapid.T) *Editor {
	b := anyBoard(t, sokoban.Wall, sokoban.Floor, sokoban.Box, sokoban.Goal, sokoban.BoxOnGoal, sokoban.Masked)
	e := editing(level.Level{Board: b})
	click(e, Select, anyCell(t, b), anyCell(t, b))
	return e
}

func TestSelectionExamples(t *testing.T) {
	const before = "#$. #/#@  #/#   *"
	for name, c := range map[string]struct {
		do   func(*Editor)
		want string
	}{
		"move":   {func(e *Editor) { _ = e.Shift(sokoban.Right) }, "# $.#/# @ #/#   *"},
		"drag":   {func(e *Editor) { click(e, Select, 1, 2, 8) }, "#   #/#  $./#  @ "},
		"turn":   {func(e *Editor) { e.Transform(sokoban.RotateRight) }, "#@$ #/# . #/#   *"},
		"flip":   {func(e *Editor) { e.Transform(sokoban.FlipHorizontal) }, "#.$ #/# @ #/#   *"},
		"delete": {(*Editor).Delete, "#   #/#   #/#   *"},
		"copy":   {func(e *Editor) { e.Paste(sokoban.MustParse(e.Copy()), 14) }, "#$. #/#@ $./#    "},
		"grow":   {func(e *Editor) { e.Paste(sokoban.MustParse("$\n$\n$\n$"), 3) }, "#$.$#/#@ $#/#  $*/###$#"},
		"duplicate": {func(e *Editor) {
			e.Duplicate()
			click(e, Select, 1, 2, 3)
		}, "#$.$./#@   /#   *"},
	} {
		e := editor(strings.ReplaceAll(before, "/", "\n"))
		rows := func() string { return strings.Join(e.Board().Rows(), "/") }
		e.Select(7, 1)
		c.do(e)
		if rows() != c.want {
			t.Errorf("%s: got %q, want %q", name, rows(), c.want)
		}
		if !e.Undo() || rows() != before || e.Selection() != image.Rect(1, 0, 3, 2) || e.Undo() {
			t.Errorf("%s is not one step of undo", name)
		}
	}
}

func TestAFloatingSelectionDestroysNothingOnItsWay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := anySelection(t)
		before, home := e.Board(), e.Selection()
		if home == before.Rect() {
			return
		}
		for range 4 {
			for _, d := range rapid.SliceOfN(rapid.IntRange(0, 3), 0, 4).Draw(t, "moves") {
				e.rearrange(e.moved(offsets[d]))
			}
			e.Transform(sokoban.RotateRight)
		}
		now := e.Selection().Min
		click(e, Select, e.Board().Cell(now), e.Board().Cell(home.Min))
		if !e.Board().Equal(before) {
			t.Fatalf("four turns and a drag home made\n%v\nof\n%v", e.Board(), before)
		}
	})
}

func TestCutThenPasteChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := anySelection(t)
		before, corner, text := e.Board(), e.Selection().Min, e.Copy()
		e.Delete()
		e.Paste(sokoban.MustParse(text), before.Cell(corner))
		if !e.Board().Equal(before) {
			t.Fatalf("got\n%v\nfrom\n%v", e.Board(), before)
		}
	})
}

func TestSelectionsKeepLocksAndOnePlayerAndUndo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := anySelection(t)
		first := e.Board()
		locked := map[image.Point]sokoban.Tile{}
		for range 3 {
			click(e, Lock, anyCell(t, first))
		}
		for _, cell := range e.Locked() {
			locked[first.Point(cell)] = first.Tiles[cell]
		}
		t.Repeat(map[string]func(*rapid.T){
			"drag": func(t *rapid.T) {
				click(e, Select, anyCell(t, e.Board()), anyCell(t, e.Board()), anyCell(t, e.Board()))
			},
			"move":      func(t *rapid.T) { e.rearrange(e.moved(rapid.SampledFrom(offsets[:]).Draw(t, "by"))) },
			"turn":      func(t *rapid.T) { e.rearrange(e.transformed(sokoban.Symmetry(rapid.IntRange(0, 7).Draw(t, "s")))) },
			"paste":     func(t *rapid.T) { e.Paste(anyBoard(t, sokoban.Wall, sokoban.Box), anyCell(t, e.Board())) },
			"delete":    func(*rapid.T) { e.Delete() },
			"duplicate": func(*rapid.T) { e.Duplicate() },
			"": func(t *rapid.T) {
				b := e.Board()
				if slices.Contains(b.Tiles, hole) || b.Count().Players > 1 || len(e.Locked()) != len(locked) || !e.Selection().In(b.Rect()) {
					t.Fatalf("%v, with %v selected and %v locked", b.Tiles, e.Selection(), e.Locked())
				}
				for p, tile := range locked {
					if cell := b.Cell(p); b.Tiles[cell] != tile || !slices.Contains(e.Locked(), cell) {
						t.Fatalf("the locked cell at %v changed:\n%v", p, b)
					}
				}
			},
		})
		for e.Undo() {
		}
		if !e.Board().Equal(first) {
			t.Fatalf("undo reached\n%v", e.Board())
		}
	})
}

func TestCornersForStretching(t *testing.T) {
	e := editor("####\n####\n####")
	e.Select(1, 11)
	for cell, want := range map[int][2]int{11: {1, 11}, 0: {11, 1}, 9: {3, 9}} {
		if far, near := e.Corners(cell); [2]int{far, near} != want {
			t.Errorf("from %d: got %d and %d, want %v", cell, far, near, want)
		}
	}
}

func TestAMirrorKeepsABoardSymmetric(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := sokoban.NewBoard(rapid.IntRange(3, 8).Draw(t, "width"), rapid.IntRange(3, 8).Draw(t, "height"))
		e := editing(level.Level{Board: b})
		e.Mirror = rapid.SampledFrom(Mirrors[1:]).Draw(t, "mirror").Copies // the first is off
		for range 10 {
			e.Begin(rapid.SampledFrom([]Tool{Wall, Floor, Box, Goal, Erase, Lock}).Draw(t, "tool"), anyCell(t, b), rapid.Bool().Draw(t, "rectangle"))
			e.Extend(anyCell(t, b))
			e.End()
		}
		for _, s := range e.Mirror {
			if !e.Board().Transform(s).Equal(e.Board()) {
				t.Fatalf("symmetry %d is lost:\n%v", s, e.Board())
			}
		}
	})
	e := editor("     ")
	e.Mirror = []sokoban.Symmetry{sokoban.FlipHorizontal}
	click(e, Box, 0)
	click(e, Player, 1)
	if e.Board().String() != "$@  $" {
		t.Errorf("got %q", e.Board())
	}
}

// The oracle pushes a box forward from each square, where DeadSquares pulls from the goals.
func TestDeadSquaresAgreeWithPushingAndTheSolver(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := anyBoard(t, sokoban.Wall, sokoban.Floor, sokoban.Floor, sokoban.Floor)
		goal := anyCell(t, b)
		if goal == b.Player() {
			return
		}
		b.Tiles[goal] = sokoban.Goal
		for start, dead := range DeadSquares(b) {
			seen := map[int]bool{}
			var push func(box int)
			push = func(box int) {
				seen[box] = true
				for d := range sokoban.Direction(4) {
					if to := b.Neighbour(box, d); b.Free(to) && b.Free(b.Neighbour(box, d.Opposite())) && !seen[to] {
						push(to)
					}
				}
			}
			push(start)
			if dead != (b.Free(start) && !seen[goal]) {
				t.Fatalf("cell %d: dead is %v\n%v", start, dead, b)
			}
			if dead && start != b.Player() {
				withBox := b.Clone()
				withBox.Tiles[start] = sokoban.Box
				if status := solver.Solve(t.Context(), withBox, solver.Budget{}).Status; status != solver.Unsolvable {
					t.Fatalf("a box on a dead square, and the level is %s:\n%v", status, withBox)
				}
			}
		}
	})
}
