package edit

import (
	"math/rand/v2"
	"slices"
	"testing"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

func editing(l level.Level) *Editor {
	e := new(Editor)
	e.Load(l, 0)
	return e
}

func editor(text string) *Editor { return editing(level.Level{Board: sokoban.MustParse(text)}) }

func click(e *Editor, tool Tool, cells ...int) {
	e.Begin(tool, cells[0], false)
	for _, cell := range cells[1:] {
		e.Extend(cell)
	}
	e.End()
}

func TestTools(t *testing.T) {
	const before = "# @$.*?"
	for _, c := range []struct {
		tool  Tool
		cells []int
		want  string
	}{
		{Wall, []int{1, 0, 3}, "##@#.*?"},
		{Wall, []int{0, 1, 2}, "  @$.*?"},
		{Floor, []int{5, 6}, "# @$.  "},
		{Box, []int{0, 4}, "$ @$**?"},
		{Box, []int{3, 0, 5}, "# @ ..?"},
		{Goal, []int{0, 2, 3}, ". +*.*?"},
		{Goal, []int{4, 5, 0}, "# @$ $?"},
		{Player, []int{3, 4}, "#  $+*?"},
		{Erase, []int{0, 1}, "??@$.*?"},
	} {
		e := editor(before)
		if click(e, c.tool, c.cells...); e.Board().String() != c.want {
			t.Errorf("tool %d on %v: got %q, want %q", c.tool, c.cells, e.Board(), c.want)
		}
		if !e.Undo() || e.Board().String() != before || e.Undo() || e.Changed() {
			t.Errorf("tool %d on %v is not one step of undo", c.tool, c.cells)
		}
	}
	e := editor("###\n###\n###")
	e.Begin(Erase, 0, true)
	e.Extend(8)
	if e.Extend(4); e.Board().String() != "??#\n??#\n###" {
		t.Errorf("a rectangle that shrank left\n%v", e.Board())
	}
}

func TestLocksHoldAndEverythingUndoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	e := editor("######\n#@$ .#\n#    #\n######")
	lockedTiles := func() (tiles []sokoban.Tile) {
		for _, cell := range e.Locked() {
			tiles = append(tiles, e.Board().Tiles[cell])
		}
		slices.Sort(tiles)
		return tiles
	}
	first := e.Board().String()
	for range 1000 {
		cell, want := r.IntN(len(e.Board().Tiles)), lockedTiles()
		switch r.IntN(12) {
		case 0:
			click(e, Lock, cell)
			continue
		case 1:
			e.Transform(sokoban.Symmetry(r.IntN(8)))
		case 2:
			_ = e.Resize(3+r.IntN(6), 3+r.IntN(6))
		case 3:
			_ = e.Shift(sokoban.Direction(r.IntN(4)))
		case 4:
			_ = e.Trim()
		case 5:
			e.MakeFloor(cell)
		case 6:
			e.Adopt(level.Level{Board: sokoban.NewBoard(e.Board().Width, e.Board().Height)})
		default:
			e.Begin(Tool(r.IntN(int(Lock))), cell, r.IntN(2) == 0)
			e.Extend(r.IntN(len(e.Board().Tiles)))
			e.End()
		}
		if !slices.Equal(lockedTiles(), want) {
			t.Fatalf("the locked tiles went from %v to %v", want, lockedTiles())
		}
	}
	last := e.Board().String()
	for e.Undo() {
	}
	undone := e.Board().String()
	for e.Redo() {
	}
	if undone != first || e.Board().String() != last {
		t.Errorf("undo reached\n%s\nand redo\n%v", undone, e.Board())
	}
}

func TestCheckLeavesLockedWallsAlone(t *testing.T) {
	e := editor("######\n#@$#.#\n######")
	for _, want := range [][]int{{9}, nil} {
		var last Finding
		Check(t.Context(), e.Level(), e.Locked(), func(f Finding) { last = f })
		if last.Searching || !slices.Equal(last.Fixing, want) {
			t.Errorf("got %+v, want %v", last, want)
		}
		click(e, Lock, 9)
	}
}

func TestAGeneratorsNoteGoesWithItsBoard(t *testing.T) {
	l := level.Level{Board: sokoban.MustParse("######\n#@$ .#\n######"), Comment: "Made with depth 1 and difficulty 3.\nFor Sunday."}
	l.Origin = &level.Origin{Note: "Made with depth 1 and difficulty 3."}
	for name, change := range map[string]func(*Editor){
		"a suggestion": func(e *Editor) { e.Adopt(level.Level{Board: sokoban.MustParse("######\n#@ $.#\n######")}) },
		"a stroke":     func(e *Editor) { click(e, Wall, 9) },
	} {
		e := editing(l)
		change(e)
		changed := e.Level().Comment
		e.Undo()
		if changed != "For Sunday." || e.Level().Comment != l.Comment {
			t.Errorf("%s leaves %q, and undo %q", name, changed, e.Level().Comment)
		}
	}
}
