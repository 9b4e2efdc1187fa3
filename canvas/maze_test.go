package canvas

import (
	"image"
	"slices"
	"testing"

	"unmask/model/maze"
)

// Each kind of cell must look unlike every other, and stay within its tile.
func TestMazeCellsDiffer(t *testing.T) {
	m, _, err := maze.FromRows([]string{"S....", ".....", "....G"})
	if err != nil {
		t.Fatal(err)
	}
	const tile, cell = 20, 7
	only := []bool(m.Mark([]int{cell}))
	values := func(others, at float32) []float32 {
		v := slices.Repeat([]float32{others}, m.Cells())
		v[cell] = at
		return v
	}
	plain := framed(MazeScene{Maze: m}, tile, Light)
	within := image.Rect(2*tile, tile, 3*tile, 2*tile).Add(image.Pt(tile/4, tile/4))
	seen := map[string]string{string(plain.Pix): "open"}
	for name, scene := range map[string]MazeScene{
		"wall":     {Maze: m.WithWall(cell, true)},
		"path":     {Maze: m, Draft: maze.Draft{Answer: only}},
		"route":    {Maze: m, Route: only},
		"unlikely": {Maze: m, Draft: maze.Draft{Masked: only, Chance: values(0, 0.2)}},
		"likely":   {Maze: m, Draft: maze.Draft{Masked: only, Chance: values(0, 0.5)}},
		"guessed":  {Maze: m, Draft: maze.Draft{Confidence: values(1, 0.5)}},
		"fault":    {Maze: m, Faults: []int{cell}},
	} {
		img := framed(scene, tile, Light)
		if other, same := seen[string(img.Pix)]; same {
			t.Errorf("%s looks like %s", name, other)
		}
		seen[string(img.Pix)] = name
		if !changed(plain, img).In(within) {
			t.Errorf("%s changes %v, outside %v", name, changed(plain, img), within)
		}
	}
}
