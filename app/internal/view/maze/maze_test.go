package maze

import (
	"image/gif"
	"image/png"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"unmask/app/internal/window"
	"unmask/app/internal/window/windowtest"
	"unmask/canvas"
	"unmask/model/maze"
)

var views = []window.Entry{
	windowtest.Blank,
	windowtest.View("Maze", New),
}

// openMazes shows the Maze view with a file of that text opened in it.
func openMazes(t *testing.T, text string) (*windowtest.Harness, *View) {
	h := windowtest.Open(t, views...)
	path := filepath.Join(t.TempDir(), "mine.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	h.Dropped(path)
	v := window.Find[*View](h.Shell)
	h.Until("the maze is solved", func() bool { return v.solution != nil })
	return h, v
}

func (v *View) drag(cells ...int) {
	v.pad.OnPress(cells[0], false)
	for _, cell := range cells[1:] {
		v.pad.OnDrag(cell)
	}
	v.pad.OnRelease(cells[len(cells)-1])
}

func TestMazeIsGeneratedSolvedAndExported(t *testing.T) {
	h := windowtest.Open(t, views...)
	v := window.Show[*View](h.Shell)
	h.Set("Size", "10")
	h.Set("Seed", "4")
	h.Tap("New maze")
	h.Settle()
	h.Sees("Seed 4, 10×10")
	h.Sees("Solved")
	if want, _ := maze.Scattered.Generate(t.Context(), 10, 4, 0); !v.maze.Equal(want.Maze) {
		t.Error("the maze is not the one that `maze generate` gives for that seed")
	}

	scene := func() canvas.MazeScene { return v.pad.Picture().(canvas.MazeScene) }
	v.scrubber.Pause()
	v.scrubber.Seek(1)
	if s := scene(); !slices.Contains(s.Masked, true) || s.Route != nil {
		t.Errorf("after one step: %+v", s)
	}
	h.Set("Show a true shortest path", true)
	v.scrubber.Seek(v.solution.Steps)
	if s := scene(); slices.Contains(s.Masked, true) || v.maze.Check(s.Answer).Status != maze.Shortest || v.maze.Check(s.Route).Status != maze.Shortest {
		t.Errorf("at the end: %+v", s)
	}

	if _, err := png.Decode(h.Exported("Export a picture…", "a.png")); err != nil {
		t.Error(err)
	}
	if film, err := gif.DecodeAll(h.Exported("Export an animation…", "a.gif")); err != nil || len(film.Image) != v.solution.Steps+1 {
		t.Errorf("the animation is not a frame for each step: %v", err)
	}
	if saved, err := maze.Read(h.Exported("Save the maze…", "a.txt")); err != nil || !saved[0].Equal(v.maze) || !v.maze.Same(saved[0].Answer, v.solution.Answer) {
		t.Errorf("saved %+v, %v", saved, err)
	}

	h.Set("Steps", "1")
	h.Tap("Solve again")
	h.Settle()
	h.Sees("Wrong answer")
	h.Set("Size", "500")
	h.Tap("New maze")
	if h.SettleProblem() == "" {
		t.Error("a size of 500 was not refused")
	}
}

func TestMazeEditsAreSolvedAgainAndUndone(t *testing.T) {
	h, v := openMazes(t, "S...\n....\n...G\n")
	is := func(want, verdict string) {
		t.Helper()
		h.Settle()
		h.Sees(verdict)
		if got := v.maze.Text(nil); got != want {
			t.Fatalf("got\n%swant\n%s", got, want)
		}
	}
	v.drag(1, 5, 9)
	is("S#..\n.#..\n.#.G\n", "No way through")
	v.drag(9)
	is("S#..\n.#..\n...G\n", "A shortest path, 6 cells")
	v.drag(11, 7, 3, 2, 1) // the goal stops at the wall
	is("S#G.\n.#..\n....\n", "A shortest path, 7 cells")
	h.Tap("Undo")
	h.Tap("Undo")
	h.Menu("Undo")
	is("S...\n....\n...G\n", "Solved")
	h.Menu("Redo")
	is("S#..\n.#..\n.#.G\n", "No way through")

	v.cursor = 2
	h.Press(fyne.KeySpace, fyne.KeyDown, fyne.KeyS, fyne.KeyLeft, fyne.KeyG)
	is(".##.\n.GS.\n.#..\n", "A shortest path, 2 cells")
}

func TestMazeFileIsBrowsedAndItsBadRowsNamed(t *testing.T) {
	h, v := openMazes(t, "question\nS  G\nS G\nS#  #   G\n")
	h.Sees("mine.csv, 1 of 2, 2×2")
	h.Sees("1 maze could not be read; the first, at line 3")
	h.Tap("The file's next maze")
	h.Settle()
	h.Sees("mine.csv, 2 of 2, 3×3")

	h.Menu("Copy the maze")
	copied := v.maze
	h.Menu("Empty room")
	h.Menu("Paste a maze")
	h.Settle()
	if !v.maze.Equal(copied) {
		t.Errorf("pasted\n%s", v.maze.Text(nil))
	}
	v.SolveWith(filepath.Join(t.TempDir(), "missing.safetensors"))
	if h.SettleProblem() == "" {
		t.Error("a missing model gave no error")
	}
	v.model.Choose(filepath.Join(t.TempDir(), "missing.safetensors"))
	h.SettleProblem()
	h.Sees("Not solved")
}

func TestRoughly(t *testing.T) {
	for n, want := range map[int64]string{1: "1", 99_999: "99,999", 16_000_000: "2×10⁷", 96e9: "1×10¹¹"} {
		if got := roughly(big.NewInt(n)); got != want {
			t.Errorf("%d: got %s", n, got)
		}
	}
}
